package dev.leanindex.infra;

import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.functions.internal.plan.ServicePlan;
import dev.leanindex.indexes.schema.PhysicalTable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import software.amazon.awscdk.Stack;
import software.amazon.awscdk.StackProps;
import software.amazon.awscdk.services.lambda.Code;
import software.constructs.Construct;

/** One stage of the service, as a stack such as {@code leanindex-prod}. */
public final class LeanindexStack extends Stack {

  /**
   * Adds the stack to an app.
   *
   * @param jar a Lambda jar, or null for ours. It must have been built with the settings' catalog,
   *     unless that comes from a file or from a class
   * @throws dev.leanindex.indexes.Refusal if the settings cannot be deployed
   */
  public LeanindexStack(Construct scope, Settings settings, @Nullable Path jar) {
    super(
        scope,
        settings.stackName(),
        StackProps.builder().description("leanindex, stage " + settings.stage()).build());
    Stage stage = new Stage(this, settings);
    List<LeanindexTable> tables = new ArrayList<>();
    for (PhysicalTable table : settings.catalog().tables()) {
      tables.add(
          LeanindexTable.Builder.create(this, stage.tableId(table) + "Data")
              .settings(settings)
              .name(table.name())
              .build());
    }
    LeanindexTable[] all = tables.toArray(LeanindexTable[]::new);

    Code code = LambdaJar.code(stage, jar);

    List<StackFunction> functions = new ArrayList<>();
    Optional<Gateway.Monitoring> gateway = Optional.empty();
    if (settings.gateway() != Settings.Gateway.NONE
        && !ServicePlan.routes(settings.catalog()).isEmpty()) {
      LeanindexApi api = LeanindexApi.Builder.create(this, "Api").tables(all).code(code).build();
      functions.addAll(api.made());
      gateway = api.gateway().monitoring();
    }
    LeanindexStreamHandler streams =
        LeanindexStreamHandler.Builder.create(this, "Keys").tables(all).code(code).build();
    functions.addAll(streams.made());
    LeanindexSweeps.Builder.create(this, "Sweeps").tables(all).code(code).build();

    ServiceMetrics metrics =
        new ServiceMetrics(
            stage,
            gateway,
            functions,
            tables.stream().map(LeanindexTable::described).toList(),
            streams.failureQueue());
    ServiceDashboard.add(stage, metrics, Alarms.add(stage, metrics));
    stage.requireRoom();
  }
}
