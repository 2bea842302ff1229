package dev.leanindex.cli.audit;

import dev.leanindex.cli.connect.Target;
import dev.leanindex.cli.connect.TargetOptions;
import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.audit.Checkpoint;
import dev.leanindex.indexes.audit.Sweep;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.TypeConversionException;

/** The options that audit and repair share. */
final class SweepOptions {
  static final int STACK_READ_UNITS = 1_000;

  @Parameters(paramLabel = "TABLE", description = "A declared table, such as tickets.")
  String table = "";

  @Mixin final TargetOptions target = new TargetOptions();

  @Option(
      names = "--segments",
      paramLabel = "N",
      description =
          "Parts of the table to scan side by side, 1 to "
              + Checkpoint.MAX_SEGMENTS
              + ". Default: "
              + Sweep.DEFAULT_SEGMENTS
              + ". A resumed run keeps its own.")
  int segments = Sweep.DEFAULT_SEGMENTS;

  @Option(
      names = "--checkpoint",
      paramLabel = "FILE",
      description =
          "Where to keep the progress. Default: under .leanindex, where the same command finds it"
              + " again.")
  @Nullable Path checkpoint;

  @Option(names = "--restart", description = "Starts over, even if there is a checkpoint.")
  boolean restart;

  @Option(names = "--json", description = "Prints the result as one JSON object.")
  boolean json;

  @Option(
      names = "--max-read-units",
      paramLabel = "N",
      converter = Rate.class,
      description =
          "Read units a second. Default: " + STACK_READ_UNITS + " on a stack, else no limit.")
  @Nullable Double readUnits;

  static double limit(@Nullable Double given, Target target, int onStack) {
    if (given != null) {
      return given;
    }
    return target.stack().isPresent() ? onStack : Double.POSITIVE_INFINITY;
  }

  /** Reads a limit. */
  static final class Rate implements ITypeConverter<Double> {
    @Override
    public Double convert(String value) {
      if (!value.matches("[0-9]{1,9}(\\.[0-9]{1,2})?") || Double.parseDouble(value) == 0) {
        throw new TypeConversionException(
            Refusal.quote(value) + " is not a number above 0, such as 200");
      }
      return Double.valueOf(value);
    }
  }
}
