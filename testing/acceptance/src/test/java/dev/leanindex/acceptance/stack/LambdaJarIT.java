package dev.leanindex.acceptance.stack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.leanindex.acceptance.client.LocalServices;
import dev.leanindex.acceptance.client.Project;
import dev.leanindex.acceptance.events.SampleEvent;
import dev.leanindex.acceptance.events.SampleEvents;
import dev.leanindex.cli.serve.LocalService;
import dev.leanindex.functions.catalog.FunctionSpec;
import dev.leanindex.infra.fixture.Template;
import dev.leanindex.infra.fixture.Template.Part;
import dev.leanindex.infra.fixture.Variant;
import dev.leanindex.testkit.lambda.Invocation;
import dev.leanindex.testkit.lambda.Jdks;
import dev.leanindex.testkit.lambda.LambdaProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The built jar under AWS's runtime interface client, configured by the template. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "The client's native library is for Linux.")
@Tag("slow")
class LambdaJarIT {
  private static final Map<String, String> UNDER_SAM = Map.of("AWS_SAM_LOCAL", "true");

  @TempDir static Path taskRoot;
  private final Template template = Variant.DEFAULT.template();
  private final Map<String, LambdaProcess> running = new HashMap<>();

  @BeforeAll
  static void unpack() throws IOException {
    LambdaProcess.unpack(Project.file("functions/target/leanindex-lambda.jar"), taskRoot);
  }

  @AfterEach
  void stop() throws IOException {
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

  private static LocalService sampleService() throws Exception {
    return LocalServices.with(Map.of()).sampleData(true).stream(false).start();
  }

  private void runEveryEvent(Path jdk, boolean snapStart) throws Exception {
    try (LocalService service = sampleService()) {
      for (FunctionSpec spec : template.settings().catalog().functions()) {
        running.put(
            spec.name(),
            function(spec.name())
                .javaHome(jdk)
                .snapStart(snapStart)
                .environment(snapStart ? Map.of() : UNDER_SAM)
                .environment(samOverrides(spec.name()))
                .environment(Map.of(FunctionSpec.ENDPOINT_VARIABLE, service.endpoint().toString()))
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
    assertThat(overrides).containsKey(FunctionSpec.ENDPOINT_VARIABLE);
    return overrides;
  }
}
