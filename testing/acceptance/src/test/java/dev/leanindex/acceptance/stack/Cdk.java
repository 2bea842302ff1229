package dev.leanindex.acceptance.stack;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.leanindex.acceptance.client.Project;
import dev.leanindex.infra.LeanindexApp;
import dev.leanindex.testkit.lambda.Jdks;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The project's CDK command line, with dummy keys and one endpoint for every AWS service.
 *
 * @param folder where it writes its cloud assembly
 */
record Cdk(URI endpoint, Path folder, Map<String, String> settings) {
  static final String REGION = "us-east-1";
  static final String KEY = "test";

  private static final Path PROGRAM = Project.file("node_modules/aws-cdk/bin/cdk");

  static boolean isInstalled() {
    return Files.exists(PROGRAM);
  }

  /** Bootstraps and deploys, and returns the stack's outputs. */
  JsonNode deploy() throws IOException, InterruptedException {
    Program bootstrap = run("bootstrap");
    assertThat(bootstrap.exitCode()).as(bootstrap.output()).isZero();
    Path outputs = folder.resolve("outputs.json");
    Program deploy = run("deploy", "--require-approval=never", "--outputs-file=" + outputs);
    assertThat(deploy.exitCode()).as(deploy.output()).isZero();
    return new ObjectMapper().readTree(outputs.toFile()).elements().next();
  }

  Program run(String... arguments) throws IOException, InterruptedException {
    // The app of cdk.json would run Maven, and rebuild the very classes under test.
    String app =
        "\"%s\" %s".formatted(Jdks.current().resolve("bin/java"), LeanindexApp.class.getName());
    List<String> command = new ArrayList<>(List.of("node", PROGRAM.toString()));
    command.addAll(List.of(arguments));
    command.addAll(List.of("--no-notices", "--app", app, "--output", folder.toString()));
    settings.forEach((key, value) -> command.addAll(List.of("-c", key + "=" + value)));
    return Program.run(command, variables());
  }

  private Map<String, String> variables() {
    Map<String, String> variables = new HashMap<>();
    variables.put("CLASSPATH", System.getProperty("java.class.path"));
    variables.put("AWS_ENDPOINT_URL", endpoint.toString());
    variables.put("AWS_ENDPOINT_URL_S3", endpoint.toString());
    variables.put("AWS_ACCESS_KEY_ID", KEY);
    variables.put("AWS_SECRET_ACCESS_KEY", KEY);
    variables.put("AWS_REGION", REGION);
    variables.put("AWS_CONFIG_FILE", folder.resolve("no-config").toString());
    variables.put("AWS_SHARED_CREDENTIALS_FILE", folder.resolve("no-credentials").toString());
    variables.put("AWS_EC2_METADATA_DISABLED", "true");
    variables.put("CDK_HOME", folder.resolve("home").toString());
    variables.put("CDK_S3_FORCE_PATH_STYLE", "true");
    variables.put("CDK_DISABLE_CLI_TELEMETRY", "true");
    variables.put("CDK_DISABLE_VERSION_CHECK", "true");
    return variables;
  }
}
