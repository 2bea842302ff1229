package dev.leanindex.cli;

import dev.leanindex.init.internal.Draft;
import dev.leanindex.operations.OperationFailure;
import dev.leanindex.operations.internal.connect.Connection;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code leanindex init}. */
@Command(
    name = "init",
    description = {
      "Drafts a declaration from a live table or a NoSQL Workbench model.",
      "It writes nothing to DynamoDB, and says what its sample cost."
    })
final class InitCommand extends Subcommand {
  @Option(names = "--table", paramLabel = "NAME", description = "A table, by its name in DynamoDB.")
  private @Nullable String table;

  @Option(
      names = "--model",
      paramLabel = "FILE",
      description = "A data model that NoSQL Workbench exported as JSON.")
  private @Nullable Path model;

  @Option(
      names = "--sample",
      paramLabel = "N",
      description = "The most items to scan from the table. Default: " + Draft.DEFAULT_SAMPLE + ".")
  private @Nullable Integer sample;

  @Option(
      names = "--max-read-units",
      paramLabel = "N",
      converter = ScanOptions.Rate.class,
      description = "Read units a second. Default: no limit.")
  private double readUnits = Double.POSITIVE_INFINITY;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Where to write the draft. Default: standard output.")
  private @Nullable Path output;

  @Option(names = "--force", description = "Overwrites that file if it exists.")
  private boolean force;

  @Mixin private final TargetOptions target = new TargetOptions();

  @Override
  public Integer call() throws IOException {
    Path file = output == null || output.toString().equals("-") ? null : output;
    if (file != null) {
      Draft.requireWritable(file, force);
    }
    Draft draft = draft();
    draft.notes().forEach(this::tell);
    if (file == null) {
      shell().out().print(draft.yaml());
    } else {
      draft.writeTo(file, force);
      tell("Wrote " + file + ". Review it, and then run check and audit.");
    }
    return ExitCode.OK;
  }

  private Draft draft() throws IOException {
    if (table != null && model == null) {
      try (Connection opened = target.openUndeclared(shell())) {
        int items = Objects.requireNonNullElse(sample, Draft.DEFAULT_SAMPLE);
        return Draft.ofTable(
            opened, table, items, shell().jobOptions().withReadUnitsPerSecond(readUnits));
      }
    }
    if (table != null || model == null) {
      throw new OperationFailure("give either --table NAME or --model FILE");
    }
    if (sample != null) {
      throw new OperationFailure("--sample goes with --table; a model is read whole");
    }
    return Draft.ofModel(model);
  }
}
