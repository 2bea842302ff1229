package dev.leanindex.cli;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.leanindex.operations.cost.CostComparison;
import dev.leanindex.operations.cost.SampleScope;
import dev.leanindex.operations.cost.SampledItems;
import dev.leanindex.operations.cost.SideTableCost;
import dev.leanindex.operations.cost.TableSample;
import dev.leanindex.operations.cost.Workload;
import dev.leanindex.operations.internal.connect.Connection;
import dev.leanindex.operations.internal.cost.CostJson;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code leanindex cost}. */
@Command(
    name = "cost",
    description = "Compares keys-only, INCLUDE and ALL projections for a workload.",
    footer = "%nCounts may be written 2500000, 2,500,000 or 2.5M.")
final class CostCommand extends Subcommand {
  private static final List<String> SAMPLE_OPTIONS =
      List.of("--sample", "--index", "--endpoint", "--stack", "--aws");

  @Parameters(
      arity = "0..1",
      paramLabel = "TABLE",
      description =
          "Takes the count, the sizes and the indexes from a sample of this table, entity or collection.")
  private @Nullable String table;

  @Mixin private final WorkloadOptions workloadOptions = new WorkloadOptions();

  @Option(
      names = "--sample",
      paramLabel = "N",
      description = "The most items to read from TABLE. Default: 1000.")
  private @Nullable String sampleSize;

  @Option(
      names = "--index",
      paramLabel = "NAME",
      description = "Prices this index of TABLE alone. Default: all of them.")
  private @Nullable String index;

  @Option(names = "--json", description = "Prints the result as one JSON object.")
  private boolean json;

  @Mixin private final TargetOptions targetOptions = new TargetOptions();

  @Override
  public Integer call() throws IOException {
    Workload workload = workloadOptions.chosen();
    if (table == null) {
      refuseSampleOptions();
      CostComparison comparison = workload.compare();
      printAll(json ? List.of(CostJson.of(comparison)) : CostText.lines(comparison));
    } else {
      price(SampleScope.of(targetOptions.catalog(shell()), table, index), workload);
    }
    return ExitCode.OK;
  }

  private void price(SampleScope scope, Workload workload) throws IOException {
    SampledItems items = sample(scope);
    ObjectNode result = JsonNodeFactory.instance.objectNode();
    List<String> lines = new ArrayList<>();
    if (scope.hasProjection()) {
      TableSample sample = items.of(scope);
      CostComparison comparison = workload.compare(sample);
      tell(sample.describe());
      sample.caveats(workload).forEach(json ? this::tell : this::print);
      result.setAll(CostJson.of(comparison, sample));
      lines.addAll(CostText.lines(comparison, sample));
    }
    SideTableCost side = items.sideTable(scope, workload).orElse(null);
    if (side != null) {
      CostJson.add(result, side);
      lines.addAll(lines.isEmpty() ? List.of() : List.of(""));
      lines.addAll(side.remarks());
    }
    printAll(json ? List.of(result) : lines);
  }

  private SampledItems sample(SampleScope scope) throws IOException {
    int most = SampledItems.size(sampleSize);
    try (Connection target = targetOptions.open(shell())) {
      tell("Sampling " + scope.table() + " in " + target.name() + " ...");
      return SampledItems.take(target, scope.table(), most);
    }
  }

  private void refuseSampleOptions() throws IOException {
    for (String option : SAMPLE_OPTIONS) {
      if (isGiven(option)) {
        throw wrongUsage(option + " needs a TABLE to sample");
      }
    }
    if (isGiven("--context")) {
      List<String> tables = SampleScope.tables(targetOptions.catalog(shell()));
      tell(
          "Nothing was sampled. For figures of your own, name "
              + String.join(" or ", tables)
              + ".");
    }
  }

  private void printAll(List<?> lines) {
    lines.forEach(this::print);
  }
}
