package dev.leanindex.bench.lab;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.leanindex.functions.catalog.Catalog;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.testkit.TestEngine;
import dev.leanindex.testkit.lambda.Jdks;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;

/** One engine, and whatever else a run shares. All that it started ends with the JVM. */
public final class Lab {
  public static final ObjectMapper JSON = new ObjectMapper();

  private final Path home;
  private final Path jdk = Jdks.find(25).orElse(Jdks.current());
  private final Path scratch = Files.createTempDirectory("leanindex-bench");
  private final TestEngine engine = TestEngine.shared();
  private final Contenders contenders;
  private final Launcher launcher;
  private final TicketArchive archive;
  private @Nullable PostPages posts;
  private @Nullable LessonPages lessons;

  public Lab(Path home, @Nullable Path baseline) throws IOException {
    this.home = home;
    contenders = new Contenders(home, jdk, scratch, baseline);
    launcher = new Launcher(home, jdk, scratch);
    archive = new TicketArchive(engine, launcher, scratch);
    Runtime.getRuntime().addShutdownHook(new Thread(this::cleanUp));
  }

  public static Settings settings(Map<String, String> values) {
    return Settings.of(Catalog.standard(), values);
  }

  public URI endpoint() {
    return engine.endpoint();
  }

  public TlsLink tls() throws IOException, InterruptedException {
    return new TlsLink(home, jdk, scratch, endpoint());
  }

  public DynamoDbClient client() {
    return engine.client();
  }

  public Contenders contenders() {
    return contenders;
  }

  public Launcher launcher() {
    return launcher;
  }

  public TicketArchive archive() {
    return archive;
  }

  public Events events() {
    return new Events(home.resolve("events"));
  }

  public PostPages posts() {
    if (posts == null) {
      posts = new PostPages(client());
    }
    return posts;
  }

  public LessonPages lessons() throws IOException {
    if (lessons == null) {
      lessons = new LessonPages(client(), home.resolve("examples/school/leanindex.yaml"));
    }
    return lessons;
  }

  /** Makes a table of so many posts. */
  public TaggedPosts taggedPosts(int size) throws IOException {
    return TaggedPosts.fill(client(), home.resolve("examples/blog/leanindex.yaml"), size);
  }

  public String machine() throws IOException {
    Process node = new ProcessBuilder("node", "--version").start();
    return "Measured on %d cores of %s, with JDK %s and Node %s."
        .formatted(
            Runtime.getRuntime().availableProcessors(),
            Facts.find(Path.of("/proc/cpuinfo"), "model name")
                .orElse(System.getProperty("os.arch")),
            Facts.find(jdk.resolve("release"), "JAVA_VERSION").orElseThrow(),
            node.inputReader(StandardCharsets.UTF_8).readLine().substring(1));
  }

  private void cleanUp() {
    List<ProcessHandle> children = ProcessHandle.current().children().toList();
    children.forEach(ProcessHandle::destroy);
    children.forEach(child -> child.onExit().join());
    try (Stream<Path> files = Files.walk(scratch)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
