package dev.leanindex.acceptance.stack;

import static org.assertj.core.api.Assertions.fail;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromS;

import com.fasterxml.jackson.databind.JsonNode;
import dev.leanindex.acceptance.client.Api;
import dev.leanindex.acceptance.client.Credentials;
import dev.leanindex.acceptance.client.Target;
import dev.leanindex.acceptance.http.BlackBoxSuite;
import dev.leanindex.functions.internal.runtime.DynamoClients;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.testcontainers.localstack.LocalStackContainer;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;

@Tag("localstack")
@EnabledIfSystemProperty(
    named = "leanindex.localstack",
    matches = "true",
    disabledReason = "Needs Docker: mvn verify -Plocalstack")
class LocalStackIT {
  /** The last image that needs no token. */
  private static final String IMAGE = "localstack/localstack:4.14.0";

  private static final String STAGE = "localstack";
  private static final AwsCredentialsProvider KEYS =
      StaticCredentialsProvider.create(AwsBasicCredentials.create(Cdk.KEY, Cdk.KEY));

  @Test
  void theDeployedStackPassesTheSuite(@TempDir Path folder) throws Exception {
    requireTools();
    try (LocalStackContainer localStack = new LocalStackContainer(IMAGE)) {
      localStack
          .withEnv("LAMBDA_RUNTIME_ENVIRONMENT_TIMEOUT", "120")
          .withEnv("CFN_IGNORE_UNSUPPORTED_RESOURCE_TYPES", "1")
          .withStartupTimeout(Duration.ofMinutes(3))
          .start();
      URI endpoint = localStack.getEndpoint();
      JsonNode outputs = new Cdk(endpoint, folder, settings()).deploy();

      // LocalStack's path form of the URL needs no DNS name.
      String apiId = outputs.get("ApiUrl").asText().replaceAll("^https://|\\..*", "");
      Target target =
          Target.shared(
              "%s/_aws/execute-api/%s/%s".formatted(endpoint, apiId, STAGE),
              Credentials.sigV4(KEYS, Cdk.REGION));
      BlackBoxSuite.assertPasses(target);
      anotherWritersTicketJoinsTheQueue(target, endpoint, outputs.get("TicketTableName").asText());
    }
  }

  private static Map<String, String> settings() {
    String architecture = System.getProperty("os.arch").equals("aarch64") ? "arm64" : "x86_64";
    return Map.of(
        "stage", STAGE, "gateway", "rest", "snapStart", "false", "architecture", architecture);
  }

  /** The suite leaves a shared target's tables alone, so it never needs the stream handler. */
  private static void anotherWritersTicketJoinsTheQueue(Target target, URI endpoint, String table) {
    try (Api api = new Api(target);
        DynamoDbClient dynamo =
            DynamoClients.builder()
                .endpointOverride(endpoint)
                .region(Region.of(Cdk.REGION))
                .credentialsProvider(KEYS)
                .build()) {
      var ticket =
          Map.of(
              "ticketId", fromS(api.expand("@direct")),
              "openedAt", fromS("2026-01-01T00:00:00.000Z"));
      dynamo.putItem(put -> put.tableName(table).item(ticket));
      api.assertListed("/tickets?open=true", "@direct");
    }
  }

  private static void requireTools() throws InterruptedException {
    if (!dockerAnswers()) {
      fail("-Plocalstack needs Docker, and `docker version` fails. Plain `mvn verify` needs none.");
    }
    if (!Cdk.isInstalled()) {
      fail("-Plocalstack needs the CDK command line. Run `npm ci` first.");
    }
  }

  private static boolean dockerAnswers() throws InterruptedException {
    try {
      return Program.run(List.of("docker", "version"), Map.of()).exitCode() == 0;
    } catch (IOException notInstalled) {
      return false;
    }
  }
}
