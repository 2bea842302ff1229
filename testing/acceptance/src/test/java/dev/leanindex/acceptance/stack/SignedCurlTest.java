package dev.leanindex.acceptance.stack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import dev.leanindex.acceptance.client.LocalServices;
import dev.leanindex.acceptance.client.Project;
import dev.leanindex.cli.serve.LocalService;
import dev.leanindex.local.internal.web.LoopbackServer;
import dev.leanindex.local.internal.web.Replies;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.signer.params.Aws4SignerParams;
import software.amazon.awssdk.http.SdkHttpFullRequest;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.regions.Region;

/** Runs the signed calls of {@code docs/start/deploy.md} just as they stand there. */
@DisabledOnOs(OS.WINDOWS)
class SignedCurlTest {
  private static final AwsBasicCredentials KEYS = AwsBasicCredentials.create("key-id", "se/cr+et");
  private static final Region REGION = Region.EU_WEST_1;

  private record Signed(String byCurl, String bySdk, String token) {}

  @BeforeAll
  static void needsCurl() throws Exception {
    Program help = Program.run(List.of("sh", "-c", "curl --help all"), Map.of());
    assumeTrue(help.output().contains("--fail-with-body"), "needs curl 7.76 or later");
  }

  @ParameterizedTest
  @CsvSource({"'', ''", "/prod, IQoJ/b3+Jp=="})
  void curlSignsAsTheSdkDoes(String stage, String token) throws Exception {
    List<Signed> requests = new CopyOnWriteArrayList<>();
    try (LoopbackServer gateway = LoopbackServer.listen(0)) {
      gateway.mount(
          path -> true,
          exchange -> {
            Headers headers = exchange.getRequestHeaders();
            requests.add(
                new Signed(
                    headers.getFirst("Authorization"),
                    signatureOfSdk(gateway, exchange),
                    headers.getFirst("X-Amz-Security-Token")));
            Replies.message(exchange, 200, "Seen");
          });
      runExamples(gateway.origin() + stage, token);
    }

    assertThat(requests)
        .hasSize(examples().split("\nsigned ", -1).length - 1)
        .isNotEmpty()
        .allSatisfy(
            request -> {
              assertThat(request.byCurl).isEqualTo(request.bySdk);
              assertThat(request.token).isEqualTo(token.isEmpty() ? null : token);
            });
  }

  @Test
  void theServiceAcceptsEveryExample() throws Exception {
    try (LocalService service = LocalServices.with(Map.of()).start()) {
      assertThat(runExamples(service.url().toString(), ""))
          .contains("\"title\":\"Hello\"", "\"status\":\"resolved\"");
    }
  }

  private static String runExamples(String api, String token) throws Exception {
    Program shell =
        Program.run(
            List.of("sh", "-ec", examples()),
            Map.of(
                "API",
                api,
                "REGION",
                REGION.id(),
                "AWS_ACCESS_KEY_ID",
                KEYS.accessKeyId(),
                "AWS_SECRET_ACCESS_KEY",
                KEYS.secretAccessKey(),
                "AWS_SESSION_TOKEN",
                token,
                "no_proxy",
                "*"));
    assertThat(shell.exitCode()).as(shell.output()).isZero();
    return shell.output();
  }

  private static String examples() throws IOException {
    return Arrays.stream(Files.readString(Project.file("docs/start/deploy.md")).split("```(sh)?"))
        .filter(block -> block.contains("--aws-sigv4"))
        .findFirst()
        .orElseThrow();
  }

  /** The newer signer always adds a header of its own, so it cannot repeat another's signature. */
  @SuppressWarnings("deprecation")
  private static String signatureOfSdk(LoopbackServer server, HttpExchange exchange)
      throws IOException {
    Headers sent = exchange.getRequestHeaders();
    byte[] body = exchange.getRequestBody().readAllBytes();
    var request =
        SdkHttpFullRequest.builder()
            .method(SdkHttpMethod.fromValue(exchange.getRequestMethod()))
            .uri(server.origin().resolve(exchange.getRequestURI()))
            .contentStreamProvider(() -> new ByteArrayInputStream(body));
    String names = sent.getFirst("Authorization").replaceAll(".*SignedHeaders=([^,]+).*", "$1");
    for (String name : names.split(";")) {
      request.putHeader(name, sent.getFirst(name));
    }
    Instant time =
        DateTimeFormatter.ofPattern("yyyyMMdd'T'HHmmssX")
            .parse(sent.getFirst("X-Amz-Date"), Instant::from);
    return software.amazon.awssdk.auth.signer.Aws4Signer.create()
        .sign(
            request.build(),
            Aws4SignerParams.builder()
                .awsCredentials(KEYS)
                .signingName("execute-api")
                .signingRegion(REGION)
                .signingClockOverride(Clock.fixed(time, ZoneOffset.UTC))
                .build())
        .firstMatchingHeader("Authorization")
        .orElseThrow();
  }
}
