package dev.leanindex.bench.lab;

import dev.leanindex.bench.results.Race;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.functions.internal.plan.FunctionSpec;
import dev.leanindex.functions.internal.plan.ServicePlan;
import dev.leanindex.functions.internal.sources.SettingNames;
import dev.leanindex.testkit.lambda.LambdaProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The built jars and the Node script, each as a function that is ready to start. */
public final class Contenders {
  /** Lambda's shares of 1,024 MB. MaxRAM gives the initial heap of a machine of that size. */
  private static final List<String> FLAGS =
      List.of(
          "-XX:MaxRAM=1024m",
          "-XX:MaxHeapSize=891290k",
          "-XX:MaxMetaspaceSize=104858k",
          "-XX:ReservedCodeCacheSize=52429k",
          "-XX:+UseSerialGC",
          "-Xshare:on",
          "-Djava.net.preferIPv4Stack=true");

  /** How Lambda initializes a function. */
  public enum Start {
    ON_DEMAND,
    SNAP_START
  }

  /** The SDK's synchronous HTTP clients. */
  public enum Transport {
    URL_CONNECTION("URLConnection", "urlconnection.UrlConnection"),
    APACHE_4("Apache 4", "apache.Apache"),
    APACHE_5("Apache 5", "apache5.Apache5"),
    CRT("CRT", "crt.AwsCrt");

    private final String label;
    private final String service;

    Transport(String label, String service) {
      this.label = label;
      this.service = "software.amazon.awssdk.http." + service + "SdkHttpService";
    }

    @Override
    public String toString() {
      return label;
    }
  }

  private final Path home;
  private final Path jdk;
  private final Path scratch;
  private final @Nullable Path baseline;
  private final Map<Path, Path> taskRoots = new HashMap<>();

  Contenders(Path home, Path jdk, Path scratch, @Nullable Path baseline) {
    this.home = home;
    this.jdk = jdk;
    this.scratch = scratch;
    this.baseline = baseline;
  }

  public boolean hasBaseline() {
    return baseline != null;
  }

  public Path lambdaJar() {
    return home.resolve("functions/target/leanindex-lambda.jar");
  }

  public LambdaProcess.Builder leanindex(String function, Settings settings, Start start)
      throws IOException {
    return leanindex(lambdaJar(), function, settings, start);
  }

  /** The reader of posts under this name, and the baseline's if there is one. */
  public Map<String, LambdaProcess.Builder> postReaders(String name, Settings settings, Start start)
      throws IOException {
    Map<String, LambdaProcess.Builder> readers = new LinkedHashMap<>();
    readers.put(name, leanindex("PostReader", settings, start));
    if (baseline != null) {
      readers.put(Race.earlier(name), leanindex(baseline, "PostReader", settings, start));
    }
    return readers;
  }

  private LambdaProcess.Builder leanindex(Path jar, String function, Settings settings, Start start)
      throws IOException {
    FunctionSpec spec = ServicePlan.function(settings.catalog(), function);
    Map<String, String> environment = new HashMap<>(spec.environment(settings));
    Optional<String> declaration = settings.catalog().origin().declaration();
    if (declaration.isPresent()) {
      Path json =
          Files.writeString(
              Files.createTempFile(scratch, "declaration", ".json"), declaration.get());
      environment.put(SettingNames.DECLARATION_VARIABLE, json.toString());
    }
    return java(spec.handler(), jar, start).environment(environment).timeout(spec.timeout());
  }

  public LambdaProcess.Builder typical(Start start) throws IOException {
    return java(
        "dev.leanindex.bench.typical.TypicalHandler",
        home.resolve("testing/bench/typical/target/typical.jar"),
        start);
  }

  public LambdaProcess.Builder floor(Transport transport, Start start) throws IOException {
    return floor("PostFloor", transport, start);
  }

  public LambdaProcess.Builder lessonFloor(Transport transport, Start start) throws IOException {
    return floor("LessonFloor", transport, start);
  }

  private LambdaProcess.Builder floor(String handler, Transport transport, Start start)
      throws IOException {
    return java(
        "dev.leanindex.bench.floor." + handler,
        home.resolve("testing/bench/floor/target/floor.jar"),
        start,
        "-Dsoftware.amazon.awssdk.http.service.impl=" + transport.service);
  }

  public LambdaProcess.Builder electroDb() {
    return LambdaProcess.builder("electrodb", home.resolve("testing/bench"))
        .program(List.of("node", "src/main/js/electrodb.js"));
  }

  private LambdaProcess.Builder java(String handler, Path jar, Start start, String... more)
      throws IOException {
    // By path, since the jars of two releases have the same name.
    Path taskRoot = taskRoots.get(jar);
    if (taskRoot == null) {
      taskRoot = LambdaProcess.unpack(jar, Files.createTempDirectory(scratch, "task"));
      taskRoots.put(jar, taskRoot);
    }
    List<String> flags = new ArrayList<>(FLAGS);
    // The java25 runtime uses both compilers under SnapStart, and otherwise only the first.
    if (start == Start.ON_DEMAND) {
      flags.add("-XX:TieredStopAtLevel=1");
    }
    flags.addAll(List.of(more));
    return LambdaProcess.builder(handler, taskRoot)
        .javaHome(jdk)
        .jvmFlags(flags)
        .snapStart(start == Start.SNAP_START);
  }
}
