package dev.leanindex.dist;

import static dev.leanindex.dist.UnpackedArchive.output;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/**
 * A copy of the checkout for the CDK. In the checkout, the app would rebuild the classes under
 * test.
 */
record Clone(Path path) {
  private static final Path CHECKOUT = Path.of("../..").toAbsolutePath().normalize();
  private static final Path MODULES = CHECKOUT.resolve("node_modules");

  static Clone in(Path root) throws Exception {
    assumeTrue(Files.exists(MODULES.resolve(".bin/cdk")), "the last step needs npm ci");
    Path clone = Files.createDirectory(root.resolve("clone"));
    String copy =
        "tar -c --exclude=target --exclude=node_modules --exclude=.git --exclude=.leanindex -f - . | tar -x -f - -C \"$0\"";
    output(new ProcessBuilder("sh", "-c", copy, clone.toString()).directory(CHECKOUT.toFile()));
    Files.createSymbolicLink(clone.resolve("node_modules"), MODULES);
    return new Clone(clone);
  }

  /** Runs a script that must succeed, with the CDK on the path and no way to AWS. */
  void run(String script, Path folder) throws Exception {
    ProcessBuilder shell = new ProcessBuilder("sh", "-ec", script).directory(folder.toFile());
    Map<String, String> variables = shell.environment();
    variables.keySet().removeIf(name -> name.startsWith("AWS_"));
    variables.merge(
        "PATH",
        MODULES.resolve(".bin").toString(),
        (rest, first) -> first + File.pathSeparator + rest);
    variables.put("CLONE", path.toString());
    // The CDK asks STS for the account even to synthesize. This port refuses at once.
    variables.put("AWS_ENDPOINT_URL", "http://127.0.0.1:9");
    variables.put("AWS_ACCESS_KEY_ID", "dummy");
    variables.put("AWS_SECRET_ACCESS_KEY", "dummy");
    variables.put("AWS_REGION", "us-east-1");
    variables.put("AWS_EC2_METADATA_DISABLED", "true");
    variables.put("CDK_HOME", path.resolveSibling("cdk").toString());
    variables.put("CDK_DISABLE_CLI_TELEMETRY", "true");
    variables.put("CDK_DISABLE_VERSION_CHECK", "true");
    variables.put("CDK_NOTICES", "false");
    output(shell);
  }
}
