package dev.leanindex.operations.transfer;

import static org.apiguardian.api.API.Status.STABLE;

import dev.leanindex.functions.catalog.Resource;
import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.calls.JobCalls;
import dev.leanindex.indexes.calls.JobRetry;
import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.indexes.write.Writer;
import dev.leanindex.operations.Failures;
import dev.leanindex.operations.JobOptions;
import dev.leanindex.operations.OperationFailure;
import dev.leanindex.operations.Progress;
import dev.leanindex.operations.connect.Target;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import org.apiguardian.api.API;
import software.amazon.awssdk.core.exception.SdkException;

/**
 * Loads JSON Lines or CSV into a table, validated as by the API. It checks the whole file before it
 * writes, and running it twice is safe.
 */
@API(status = STABLE)
public final class ImportJob {
  private final Resource resource;
  private JobOptions options = JobOptions.DEFAULT;
  private ReadOptions readOptions = new ReadOptions();
  private boolean overwrite;

  private ImportJob(Resource resource) {
    this.resource = resource;
  }

  public static ImportJob into(Resource resource) {
    return new ImportJob(resource);
  }

  public ImportJob options(JobOptions options) {
    this.options = options;
    return this;
  }

  public ImportJob readOptions(ReadOptions readOptions) {
    this.readOptions = readOptions;
    return this;
  }

  /** Whether a row replaces the fields of an item that exists. By default it is skipped. */
  public ImportJob overwrite(boolean overwrite) {
    this.overwrite = overwrite;
    return this;
  }

  public ImportReport run(Target target, Path file) throws IOException {
    try (InputFile input = InputFile.open(file, readOptions.encoding())) {
      return run(target, file, input);
    }
  }

  /** Reads the stream to its end, and leaves it open. */
  public ImportReport run(Target target, InputStream in) throws IOException {
    try (InputFile input = InputFile.copyOf(in, readOptions.encoding())) {
      return run(target, input.path(), input);
    }
  }

  private ImportReport run(Target target, Path name, InputFile input) throws IOException {
    ImportNotes notes = new ImportNotes();
    ReadOptions.ParsedFile file;
    long rows;
    try {
      file = readOptions.parse(name, input, resource.table(), notes);
      rows = ImportPrecheck.check(file.rows(), file.values());
    } catch (OperationFailure | Refusal e) {
      throw new OperationFailure("nothing was imported: " + e.getMessage(), e);
    }
    List<String> leftOut = file.values().columns().leftOut();
    if (!leftOut.isEmpty()) {
      String columns = String.join(", ", leftOut.stream().map(Refusal::quote).toList());
      options.log(Failures.oneLine("Columns that match no field are left out: " + columns + "."));
    }
    notes.all().forEach(options::log);

    ImportTally tally = new ImportTally(options, rows);
    write(target, file, tally);
    return tally.report(leftOut, notes.all());
  }

  private void write(Target target, ReadOptions.ParsedFile file, ImportTally tally)
      throws IOException {
    DeployedTable table = target.settings().table(resource);
    target.require(table);
    Writer writer = new Writer(target.client(), table, options.clock());
    JobCalls calls = options.calls(JobRetry.TRANSFER, spent -> {});
    Progress progress = Progress.start(options, tally::progress);
    try (progress) {
      new RowWriter(writer, calls, file.values(), overwrite, tally).load(file.rows());
    } catch (Refusal | SdkException e) {
      // That refusal's own advice, to look before writing again, does not hold for an import.
      boolean replyLost =
          e instanceof Refusal refusal && refusal.reason() == Refusal.Reason.OUTCOME_UNKNOWN;
      throw new OperationFailure(
          "the import into %s at %s stopped (%s), and running it again is safe: %s"
              .formatted(
                  table.name(),
                  target.name(),
                  tally.counts(),
                  replyLost ? "DynamoDB did not answer." : Failures.describe(e)),
          e);
    }
  }
}
