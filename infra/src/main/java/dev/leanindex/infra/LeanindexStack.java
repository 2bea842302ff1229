package dev.leanindex.infra;

import static org.apiguardian.api.API.Status.STABLE;

import dev.leanindex.functions.catalog.FunctionSpec;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.functions.json.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apiguardian.api.API;
import software.amazon.awscdk.Stack;
import software.amazon.awscdk.StackProps;
import software.amazon.awscdk.services.lambda.Code;
import software.amazon.awscdk.services.sqs.Queue;
import software.constructs.Construct;

/** One stage of the service, as the stack {@code leanindex-STAGE}. */
@API(status = STABLE)
public final class LeanindexStack extends Stack {

  /**
   * Adds the stack to an app.
   *
   * @param jar the Lambda jar, which must have been built with the settings' catalog
   * @throws dev.leanindex.indexes.Refusal if the settings cannot be deployed
   */
  public LeanindexStack(Construct scope, Settings settings, Path jar) {
    super(
        scope,
        "leanindex-" + settings.stage(),
        StackProps.builder().description("leanindex, stage " + settings.stage()).build());
    Stage stage = new Stage(this, settings);
    List<StackTable> tables =
        settings.catalog().tables().stream().map(one -> StackTable.of(stage, one)).toList();
    Queue failures = StreamSources.failureQueue(stage);

    Code code = Code.fromAsset(jar.toString());
    List<StackFunction> functions = new ArrayList<>();
    for (FunctionSpec spec : settings.catalog().functions()) {
      List<StackTable> used =
          tables.stream()
              .filter(table -> spec.resources().stream().anyMatch(table::holds))
              .toList();
      StackFunction function =
          StackFunction.of(stage, spec, used, code, Permissions.of(spec, used, failures));
      if (spec.handlesStreams()) {
        used.forEach(table -> StreamSources.connect(stage, table, function, failures));
      }
      functions.add(function);
    }

    Gateway gateway =
        switch (settings.gateway()) {
          case HTTP -> HttpGateway.of(stage, functions);
          case REST -> RestGateway.of(stage, functions);
        };
    if (settings.jwtIssuer().isEmpty()) {
      CallerPolicies.add(stage, gateway);
    }

    ServiceMetrics metrics = new ServiceMetrics(stage, gateway, functions, tables, failures);
    ServiceDashboard.add(stage, metrics, Alarms.add(stage, metrics));

    stage.output("ApiUrl", gateway.url());
    stage.output("Settings", Json.text(settings.given()));
  }
}
