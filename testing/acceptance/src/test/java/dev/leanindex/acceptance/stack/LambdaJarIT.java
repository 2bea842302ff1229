package dev.leanindex.acceptance.stack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static net.javacrumbs.jsonunit.assertj.JsonAssertions.assertThatJson;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.leanindex.acceptance.client.LocalServices;
import dev.leanindex.acceptance.client.Project;
import dev.leanindex.acceptance.events.SampleEvent;
import dev.leanindex.acceptance.events.SampleEvents;
import dev.leanindex.cli.serve.LocalService;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.functions.internal.plan.FunctionSpec;
import dev.leanindex.functions.internal.plan.ServicePlan;
import dev.leanindex.functions.internal.sources.SettingNames;
import dev.leanindex.infra.LeanindexStack;
import dev.leanindex.infra.fixture.Template;
import dev.leanindex.infra.fixture.Template.Part;
import dev.leanindex.infra.fixture.Variant;
import dev.leanindex.testkit.lambda.Emulator;
import dev.leanindex.testkit.lambda.Invocation;
import dev.leanindex.testkit.lambda.Jdks;
import dev.leanindex.testkit.lambda.LambdaProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The built jar under AWS's runtime interface client, configured by the template. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "The client's native library is for Linux.")
@Tag("slow")
class LambdaJarIT {
  private static final Path JAR = Project.file("functions/target/leanindex-lambda.jar");
  private static final Map<String, String> UNDER_SAM = Map.of("AWS_SAM_LOCAL", "true");

  @TempDir static Path taskRoot;
  @TempDir static Path schoolRoot;
  private static Template school;
  private final Template template = Variant.DEFAULT.template();
  private final Map<String, LambdaProcess> running = new HashMap<>();
  private final Map<String, Emulator> emulators = new HashMap<>();

  @BeforeAll
  static void unpack() throws IOException {
    LambdaProcess.unpack(JAR, taskRoot);
  }

  @AfterEach
  void stop() throws IOException {
    for (Emulator emulator : emulators.values()) {
      emulator.close();
    }
    for (LambdaProcess process : running.values()) {
      process.close();
    }
  }

  @ParameterizedTest(name = "JDK {0}")
  @ValueSource(ints = {17, 25})
  void answersEveryEventAsSamWouldStartIt(int release) throws Exception {
    Optional<Path> jdk = Jdks.find(release);
    assumeTrue(jdk.isPresent(), "no JDK " + release + " is installed");
    runEveryEvent(jdk.orElseThrow(), false);
  }

  @Test
  void answersEveryEventUnderSnapStartWithContainerCredentialsOnly() throws Exception {
    runEveryEvent(Jdks.find(25).orElse(Jdks.current()), true);
  }

  @Test
  @EnabledIfEnvironmentVariable(named = "LAMBDA_EMULATOR", matches = ".+")
  void answersEveryEventUnderTheRuntimeInterfaceEmulator() throws Exception {
    try (LocalService service = sampleService()) {
      for (FunctionSpec spec : ServicePlan.functions(template.settings().catalog())) {
        String timeout = template.function(spec.name()).text("Timeout");
        emulators.put(
            spec.name(),
            function(spec.name(), service)
                .javaHome(Jdks.find(25).orElse(Jdks.current()))
                .environment(UNDER_SAM)
                .environment(Map.of("AWS_LAMBDA_FUNCTION_TIMEOUT", timeout))
                .startUnder(Path.of(System.getenv("LAMBDA_EMULATOR"))));
      }
      for (SampleEvent event : SampleEvents.inOrder()) {
        event.verify(
            service.client(),
            one -> emulators.get(one.function()).invoke(Files.readAllBytes(one.file())));
      }
    }
  }

  @Test
  void aBlankEndpointIsRefusedUnderSam() throws Exception {
    try (LambdaProcess writer = function("PostWriter").environment(UNDER_SAM).start()) {
      assertThatThrownBy(writer::awaitFirstPoll)
          .hasMessageContainingAll("LEANINDEX_ENDPOINT is blank", "--env-vars events/env.json");
    }
  }

  /** The SDK's own choice is AWS, or the AWS_ENDPOINT_URL that LocalStack sets. */
  @Test
  void aBlankEndpointIsLeftToTheSdkOnLambda() throws Exception {
    SampleEvent event = SampleEvents.inOrder().get(0);
    try (LocalService service = sampleService()) {
      String endpoint = service.endpoint().toString();
      running.put(
          event.function(),
          function(event.function())
              .environment(Map.of("AWS_ENDPOINT_URL", endpoint, "LEANINDEX_POSTS_TABLE", "posts"))
              .start());

      event.verify(service.client(), this::invoke);
    }
  }

  @Test
  void holdsNothingOfTheCdkTheCommandLineOrTheEngine() {
    assertThat(taskRoot.resolve("dev/leanindex").toFile().list())
        .containsExactlyInAnyOrder("functions", "indexes");
    assertThat(taskRoot.resolve("software/amazon/awscdk")).doesNotExist();
    assertThat(taskRoot.resolve("picocli")).doesNotExist();
  }

  @Test
  void isUnder15MegabytesAndHoldsNoYamlParser() throws IOException {
    assertThat(Files.size(JAR)).isLessThan(15_000_000);
    try (JarFile jar = new JarFile(JAR.toFile())) {
      assertThat(jar.stream().map(JarEntry::getName).filter(name -> name.endsWith(".class")))
          .isNotEmpty()
          .noneMatch(name -> name.toLowerCase(Locale.ROOT).contains("yaml"));
    }
  }

  @ParameterizedTest(name = "primed: {0}")
  @ValueSource(booleans = {false, true})
  void theCodeOfADeclaredStackCreatesAndListsAnEntity(boolean snapStart) throws Exception {
    Settings settings = Variant.SCHOOL.settings();
    if (school == null) {
      school =
          Template.synthesize(settings, (app, empty) -> new LeanindexStack(app, settings, null));
      LambdaProcess.unpack(school.code(school.function("SchoolReader")), schoolRoot);
    }
    try (LocalService service = LocalService.builder(settings).stream(false).start()) {
      for (FunctionSpec spec : ServicePlan.functions(settings.catalog())) {
        running.put(
            spec.name(),
            LambdaProcess.builder(school.function(spec.name()).text("Handler"), schoolRoot)
                .snapStart(snapStart)
                .environment(school.environment(spec.name()))
                .environment(
                    Map.of(
                        "LEANINDEX_SCHOOL_TABLE",
                        "school",
                        SettingNames.ENDPOINT_VARIABLE,
                        service.endpoint().toString()))
                .start());
      }
      running.get("SparseKeyKeeper").awaitFirstPoll();
      String lesson =
          """
          {"courseId": "java", "number": 7, "teacherId": "ada", "room": "12",
           "startsAt": "2026-09-01T18:00:00.000Z", "materials": [{"pages": 3}]}""";
      ObjectNode create = ofLessons("create-post").put("body", lesson);
      // A lesson has no id for the key to make.
      create.withObject("headers").remove("Idempotency-Key");
      create.withObject("multiValueHeaders").remove("Idempotency-Key");
      ObjectNode list = ofLessons("list-posts");
      list.putObject("queryStringParameters").put("teacherId", "ada");
      list.putObject("multiValueQueryStringParameters").putArray("teacherId").add("ada");

      assertThatJson(body("SchoolWriter", create, 201)).isEqualTo(lesson);
      assertThatJson(body("SchoolReader", list, 200)).node("data").isEqualTo("[" + lesson + "]");
    }
  }

  private static ObjectNode ofLessons(String sample) throws IOException {
    String event = Files.readString(Project.file("events/" + sample + ".json"));
    return (ObjectNode) SampleEvent.JSON.readTree(event.replace("/posts", "/lessons"));
  }

  private String body(String function, JsonNode event, int status) throws Exception {
    String answer = running.get(function).invoke(SampleEvent.JSON.writeValueAsBytes(event)).body();
    JsonNode envelope = SampleEvent.JSON.readTree(answer);
    assertThat(envelope.path("statusCode").asInt()).as(answer).isEqualTo(status);
    return envelope.required("body").asText();
  }

  private static LocalService sampleService() throws Exception {
    return LocalServices.with(Map.of()).sampleData(true).stream(false).start();
  }

  private void runEveryEvent(Path jdk, boolean snapStart) throws Exception {
    try (LocalService service = sampleService()) {
      for (FunctionSpec spec : ServicePlan.functions(template.settings().catalog())) {
        running.put(
            spec.name(),
            function(spec.name(), service)
                .javaHome(jdk)
                .snapStart(snapStart)
                .environment(snapStart ? Map.of() : UNDER_SAM)
                .start());
      }
      for (LambdaProcess process : running.values()) {
        process.awaitFirstPoll();
        assertThat(process.credentialRequests()).as("credentials asked for at start-up").isZero();
      }

      for (SampleEvent event : SampleEvents.inOrder()) {
        event.verify(service.client(), this::invoke);
      }

      for (LambdaProcess process : running.values()) {
        assertThat(process.credentialRequests()).isEqualTo(snapStart ? 1 : 0);
      }
    }
  }

  private byte[] invoke(SampleEvent event) throws Exception {
    Invocation invocation = running.get(event.function()).invoke(Files.readAllBytes(event.file()));
    assertThat(invocation.failed()).as("%s: %s", event, invocation.body()).isFalse();
    return invocation.body().getBytes(UTF_8);
  }

  private LambdaProcess.Builder function(String name, LocalService service) throws IOException {
    return function(name)
        .environment(samOverrides(name))
        .environment(Map.of(SettingNames.ENDPOINT_VARIABLE, service.endpoint().toString()));
  }

  private LambdaProcess.Builder function(String name) {
    Part function = template.function(name);
    return LambdaProcess.builder(function.text("Handler"), taskRoot)
        .timeout(Duration.ofSeconds(Long.parseLong(function.text("Timeout"))))
        .environment(template.environment(name));
  }

  /** As SAM applies {@code events/env.json}: only to variables that the template declares. */
  private Map<String, String> samOverrides(String function) throws IOException {
    JsonNode file = SampleEvent.JSON.readTree(Project.file("events/env.json").toFile());
    Map<String, String> overrides = new HashMap<>();
    file.required("Parameters").forEachEntry((name, value) -> overrides.put(name, value.asText()));
    overrides.keySet().retainAll(template.environment(function).keySet());
    assertThat(overrides).containsKey(SettingNames.ENDPOINT_VARIABLE);
    return overrides;
  }
}
