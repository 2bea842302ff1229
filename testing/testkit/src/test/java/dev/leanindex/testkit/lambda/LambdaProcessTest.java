package dev.leanindex.testkit.lambda;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@EnabledOnOs(OS.LINUX)
class LambdaProcessTest {
  private static final Path CLASSES = Path.of("target/test-classes");

  public static final class Greeter {
    public String greet(String name) {
      if (name.isEmpty()) {
        throw new IllegalArgumentException("nobody");
      }
      return System.getProperty("greeting") + " " + name + " from " + ProcessHandle.current().pid();
    }
  }

  @Test
  void answersAndFailuresComeBackWithTheirTimes() throws Exception {
    try (LambdaProcess lambda =
        LambdaProcess.builder(Greeter.class.getName() + "::greet", CLASSES)
            .jvmFlags(List.of("-Dgreeting=hello"))
            .start()) {
      Invocation failure = lambda.invoke("\"\"".getBytes(UTF_8));
      Invocation answer = lambda.invoke("\"Zoë\"".getBytes(UTF_8));

      assertThat(failure.failed()).isTrue();
      assertThat(failure.body()).contains("nobody");
      assertThat(answer.failed()).isFalse();
      assertThat(answer.body()).isEqualTo("\"hello Zoë from " + lambda.pid() + "\"");
      assertThat(
              List.of(
                  lambda.startedNanos(),
                  lambda.awaitFirstPoll(),
                  failure.deliveredNanos(),
                  failure.answeredNanos(),
                  answer.deliveredNanos()))
          .isSorted();
    }
  }

  @Test
  void anotherProgramIsToldWhereTheApiIs() throws Exception {
    String poll =
        "fetch(`http://${process.env.AWS_LAMBDA_RUNTIME_API}/2018-06-01/runtime/invocation/next`)";
    try (LambdaProcess lambda =
        LambdaProcess.builder("none", CLASSES).program(List.of("node", "-e", poll)).start()) {
      assertThat(lambda.awaitFirstPoll()).isGreaterThan(lambda.startedNanos());
    }
  }

  @Test
  void aJvmThatDiesIsReportedWithItsOutput() throws Exception {
    try (LambdaProcess lambda =
        LambdaProcess.builder("none", CLASSES).jvmFlags(List.of("-XX:+NoSuchFlag")).start()) {
      assertThatThrownBy(lambda::awaitFirstPoll).hasMessageContainingAll("has ended", "NoSuchFlag");
    }
  }
}
