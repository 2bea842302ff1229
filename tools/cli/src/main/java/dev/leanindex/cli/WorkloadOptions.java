package dev.leanindex.cli;

import dev.leanindex.operations.cost.Workload;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options that describe a workload. */
@SuppressWarnings("UnusedVariable") // They are read by their names, through the spec.
final class WorkloadOptions {

  @Option(names = "--items", paramLabel = "N", description = "Items in the table. Default: 1M.")
  private @Nullable String items;

  @Option(names = "--item-kb", paramLabel = "KB", description = "The size of an item. Default: 5.")
  private @Nullable String itemKb;

  @Option(
      names = "--include-kb",
      paramLabel = "KB",
      description = "The size of an INCLUDE row: the keys and what a list shows. Default: 1.")
  private @Nullable String includeKb;

  @Option(
      names = "--key-bytes",
      paramLabel = "BYTES",
      description = "The size of a keys-only row. Default: 100.")
  private @Nullable String keyBytes;

  @Option(
      names = "--indexes",
      paramLabel = "N",
      description = "Indexes that hold an item; a sparse one counts as a fraction. Default: 1.")
  private @Nullable String indexes;

  @Option(names = "--page-size", paramLabel = "N", description = "Items on a page. Default: 20.")
  private @Nullable String pageSize;

  @Option(names = "--reads", paramLabel = "N", description = "Pages read a month. Default: 1M.")
  private @Nullable String reads;

  @Option(
      names = "--whole-pages",
      paramLabel = "PERCENT",
      description = "The share of pages that need a field which INCLUDE lacks. Default: 0.")
  private @Nullable String wholePages;

  @Option(names = "--consistent", description = "Pages are read with consistent=true.")
  private boolean consistent;

  @Option(
      names = "--writes",
      paramLabel = "N",
      description = "Writes a month that reach every index, such as creates. Default: 1M.")
  private @Nullable String writes;

  @Option(
      names = "--edits",
      paramLabel = "N",
      description = "Updates a month of an included field, which change no key. Default: 0.")
  private @Nullable String edits;

  @Option(
      names = "--read-price",
      paramLabel = "USD",
      description = "For a million read units. Default: 0.125.")
  private @Nullable String readPrice;

  @Option(
      names = "--write-price",
      paramLabel = "USD",
      description = "For a million write units. Default: 0.625.")
  private @Nullable String writePrice;

  @Option(
      names = "--storage-price",
      paramLabel = "USD",
      description = "For a GB-month. Default: 0.25.")
  private @Nullable String storagePrice;

  @SuppressWarnings("NullAway.Init")
  @Spec
  private CommandSpec spec;

  Workload chosen() {
    Map<String, String> given = new HashMap<>();
    for (OptionSpec option : spec.options()) {
      Object value = option.getValue();
      if (value != null) {
        given.put(option.longestName().substring("--".length()), value.toString());
      }
    }
    return Workload.of(given);
  }
}
