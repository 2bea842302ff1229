package dev.leanindex.acceptance.stack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.leanindex.acceptance.client.Project;
import dev.leanindex.local.internal.web.LoopbackServer;
import dev.leanindex.local.internal.web.Replies;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The real CDK command line with the real jar, where AWS refuses every call. */
@Tag("slow")
class CdkCommandIT {
  @TempDir Path folder;

  @Test
  void synthNeedsNoAccountAndShowsSamTheJar() throws Exception {
    Program synth = synth(Map.of("stage", "trial", "listingIndex", "all"));

    assertThat(synth.exitCode()).as(synth.output()).isZero();
    assertThat(synth.output())
        .contains("cdk.json has no stage 'trial'", "It has: dev, prod.")
        .doesNotContain("feature flag");
    JsonNode template =
        new ObjectMapper().readTree(folder.resolve("leanindex-trial.template.json").toFile());
    assertThat(template.at("/Outputs/Settings/Value").asText())
        .contains("\"listingIndex\":\"all\"");
    List<String> assets = template.findValuesAsText("aws:asset:path");
    assertThat(assets).isNotEmpty().containsOnly(assets.get(0));
    assertThat(folder.resolve(assets.get(0)))
        .hasSameBinaryContentAs(Project.file("functions/target/leanindex-lambda.jar"));
  }

  @Test
  void aWrongSettingFailsWithOneMessage() throws Exception {
    Program synth = synth(Map.of("gateway", "soap"));

    assertThat(synth.exitCode()).isNotZero();
    assertThat(synth.output())
        .containsOnlyOnce(
            "leanindex: The setting gateway must be one of http, rest, none, not 'soap'.")
        .doesNotContain("Exception", "\tat ");
  }

  @Test
  void aShardCountThatCdkJsonLacksIsRefused() throws Exception {
    Program synth = synth(Map.of("ticketShards", "4"));

    assertThat(synth.exitCode()).isNotZero();
    assertThat(synth.output())
        .containsOnlyOnce("cdk.json under context.stages.prod, put \"ticketShards\": 4")
        .doesNotContain("Exception", "\tat ");
  }

  private Program synth(Map<String, String> settings) throws Exception {
    assumeTrue(Cdk.isInstalled(), "needs npm ci");
    try (LoopbackServer aws = LoopbackServer.listen(0)) {
      aws.mount(path -> true, exchange -> Replies.message(exchange, 403, "No account"));
      return new Cdk(aws.origin(), folder, settings).run("synth", "--quiet");
    }
  }
}
