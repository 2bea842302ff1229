package dev.leanindex.operations.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apiguardian.api.API.Status.STABLE;

import dev.leanindex.functions.catalog.Resource;
import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.audit.LimitedScan;
import dev.leanindex.indexes.audit.TableScan;
import dev.leanindex.indexes.calls.JobCalls;
import dev.leanindex.indexes.calls.JobRetry;
import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.indexes.schema.Key;
import dev.leanindex.indexes.schema.Table;
import dev.leanindex.operations.AtomicFile;
import dev.leanindex.operations.Failures;
import dev.leanindex.operations.JobOptions;
import dev.leanindex.operations.OperationFailure;
import dev.leanindex.operations.Progress;
import dev.leanindex.operations.connect.Target;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.DoubleAdder;
import org.apiguardian.api.API;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** Writes an entity's items, or all of a table's, to a file or a stream, from consistent reads. */
@API(status = STABLE)
public final class ExportJob {
  private static final int PAGE_ITEMS = 1_000;

  private final Resource resource;
  private final ItemText text;
  private final boolean wholeTable;
  private JobOptions options = JobOptions.DEFAULT;

  private ExportJob(Resource resource, ItemText text, boolean wholeTable) {
    this.resource = resource;
    this.text = text;
    this.wholeTable = wholeTable;
  }

  /** As the API shows the items. An import restores them exactly. */
  public static ExportJob jsonLines(Resource resource) {
    return new ExportJob(resource, new ItemText.Plain(resource.table()), false);
  }

  public static ExportJob csv(Resource resource, char delimiter) {
    return new ExportJob(resource, new ItemText.Csv(resource.table(), delimiter), false);
  }

  /** Every item of the entity's table, as it is stored, in the form of DynamoDB's export to S3. */
  public static ExportJob dynamoDbJson(Resource resource) {
    return new ExportJob(resource, new ItemText.Typed(), true);
  }

  /** The same of this entity's items alone. */
  public static ExportJob dynamoDbJsonOfEntity(Resource resource) {
    return new ExportJob(resource, new ItemText.Typed(), false);
  }

  public ExportJob options(JobOptions options) {
    this.options = options;
    return this;
  }

  /** Replaces the file only once the export is complete. A name in .gz is compressed. */
  public ExportReport run(Target target, Path file) throws IOException {
    TableScan scan = scan(target);
    // Without the mark, Excel reads a CSV file in the system's old encoding.
    String mark = text instanceof ItemText.Csv ? "\uFEFF" : "";
    AtomicFile.Content<ExportReport> content =
        out -> write(target, scan, mark + text.header(), out);
    boolean gzip = file.toString().toLowerCase(Locale.ROOT).endsWith(".gz");
    return AtomicFile.write(file, gzip ? content.gzipped() : content);
  }

  /** Leaves the stream open. */
  public ExportReport run(Target target, OutputStream out) throws IOException {
    return write(target, scan(target), text.header(), out);
  }

  private boolean takes(Map<String, AttributeValue> stored) {
    Table entity = resource.table();
    return wholeTable
        || (entity.owns(stored) && !entity.physical().isExpired(stored, options.clock().instant()));
  }

  private TableScan scan(Target target) {
    DeployedTable table = target.settings().table(resource);
    target.require(table);
    return TableScan.of(target.client(), table).consistent();
  }

  private ExportReport write(Target target, TableScan scan, String header, OutputStream out)
      throws IOException {
    AtomicLong exported = new AtomicLong();
    DoubleAdder readUnits = new DoubleAdder();
    ExportWarnings warnings = new ExportWarnings(resource.table());
    JobCalls calls =
        target.limit(options).calls(JobRetry.TRANSFER, spent -> readUnits.add(spent.readUnits()));
    LimitedScan pages = new LimitedScan(scan, calls, PAGE_ITEMS, 1);
    Progress progress = Progress.start(options, () -> exported + " items so far");
    try (progress) {
      StringBuilder lines = new StringBuilder(header);
      Key after = null;
      do {
        TableScan.Page page = pages.page(after);
        List<Map<String, AttributeValue>> own = page.items().stream().filter(this::takes).toList();
        own.forEach(stored -> lines.append(text.line(stored, warnings)));
        out.write(lines.toString().getBytes(UTF_8));
        if (out instanceof PrintStream silentOnFailure && silentOnFailure.checkError()) {
          throw new OperationFailure("the export is incomplete: standard output is closed or full");
        }
        lines.setLength(0);
        exported.addAndGet(own.size());
        after = page.next();
      } while (after != null);
    } catch (Refusal | SdkException e) {
      throw new OperationFailure(Failures.describe(e), e);
    }
    return new ExportReport(exported.get(), readUnits.sum(), warnings.all());
  }
}
