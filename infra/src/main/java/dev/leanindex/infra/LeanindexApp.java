package dev.leanindex.infra;

import static org.apiguardian.api.API.Status.STABLE;

import dev.leanindex.functions.catalog.Catalog;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.indexes.Refusal;
import java.nio.file.Path;
import java.util.Map;
import org.apiguardian.api.API;
import software.amazon.awscdk.App;

/** What the CDK command line runs. Its one argument is the Lambda jar. */
@API(status = STABLE)
public final class LeanindexApp {
  private LeanindexApp() {}

  public static void main(String[] args) {
    App app = new App();
    try {
      new LeanindexStack(app, settings(app), Path.of(args[0]));
    } catch (Refusal wrongSetting) {
      System.err.println("leanindex: " + wrongSetting.getMessage());
      System.exit(1);
    }
    app.synth();
  }

  @SuppressWarnings("unchecked")
  static Settings settings(App app) {
    Map<String, ?> context = (Map<String, ?>) app.getNode().getAllContext();
    // Going on would deploy posts and tickets to someone who asked for their own tables.
    if (!Settings.flatten(context).getOrDefault(Settings.DECLARATION, "").isBlank()) {
      throw Refusal.invalid(
          "cdk deploys the built-in tables only. Leave the declaration out with -c declaration=.");
    }
    return Settings.fromContext(Catalog.standard(), context);
  }
}
