package dev.leanindex.acceptance.releases;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.leanindex.acceptance.releases.recorder.Programs;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarOutputStream;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The CDK apps of the last release synthesize. .ci/examples does the same for today's. */
@Tag("slow")
class ExampleAppsIT {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Pattern MAIN_CLASS = Pattern.compile("mainClass>([\\w.]+)<");

  @Test
  void eachGivesAStackWithItsTableAndRoutes(@TempDir Path scratch) throws Exception {
    Examples examples = Examples.of(Release.last(), scratch);
    assertThat(examples.files("cdk.json")).isNotEmpty();

    for (Path cdkJson : examples.files("cdk.json")) {
      Path assembly = synthesize(cdkJson.getParent(), examples.classes());

      assertThat(Programs.files(assembly, ".template.json"))
          .singleElement()
          .extracting(template -> contentOf(template.toFile()))
          .asString()
          .contains("AWS::DynamoDB::Table", "AWS::ApiGateway");
    }
  }

  /** Runs the class that the project's POM names, as the CDK would through Maven. */
  private static Path synthesize(Path project, Path classes)
      throws IOException, InterruptedException {
    String pom = Files.readString(project.resolve("pom.xml"));
    String app = MAIN_CLASS.matcher(pom).results().findFirst().orElseThrow().group(1);
    // In place of the jar that Maven would build for the example's own function.
    Path target = Files.createDirectory(project.resolve("target"));
    new JarOutputStream(
            Files.newOutputStream(target.resolve(project.getFileName() + "-lambda.jar")))
        .close();

    Path assembly = project.resolve("cdk.out");
    var command =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-cp",
            classes + File.pathSeparator + System.getProperty("java.class.path"),
            app);
    var context = JSON.readTree(project.resolve("cdk.json").toFile()).get("context");
    command.environment().put("CDK_CONTEXT_JSON", context.toString());
    command.environment().put("CDK_OUTDIR", assembly.toString());
    Process process = command.directory(project.toFile()).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return assembly;
  }
}
