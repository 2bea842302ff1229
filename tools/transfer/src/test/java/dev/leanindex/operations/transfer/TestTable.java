package dev.leanindex.operations.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.leanindex.functions.catalog.Catalog;
import dev.leanindex.functions.catalog.Resource;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.indexes.internal.items.ItemValues;
import dev.leanindex.indexes.schema.Deployment;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.Table;
import dev.leanindex.indexes.schema.TimeForm;
import dev.leanindex.operations.JobOptions;
import dev.leanindex.operations.OperationFailure;
import dev.leanindex.operations.connect.Target;
import dev.leanindex.testkit.Captured;
import dev.leanindex.testkit.TestEngine;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** An entity on an empty table of a test's own, and the jobs on it. */
final class TestTable {
  /** A table with what posts and tickets lack: a composite key and numbers. */
  private static final Resource LEDGER =
      Resource.of(
              "Entry",
              Table.keyedBy("ledger", Field.keyText("account"), Field.number("seq"))
                  .fields(
                      Field.number("amount"),
                      Field.text("memo").storedAs("m"),
                      Field.time("at", TimeForm.EPOCH_SECONDS))
                  .build())
          .build();

  private static final Catalog CATALOG = Catalog.standard().with(LEDGER);
  private static final Clock CLOCK =
      Clock.fixed(Instant.parse("2026-06-23T09:14:00Z"), ZoneOffset.UTC);

  final Resource resource;
  final Target target;
  private final JobOptions options;

  /** One of posts, tickets and ledger. */
  TestTable(String entity) {
    this(CATALOG.resource(entity), create(CATALOG, entity), CLOCK);
  }

  TestTable(Resource resource, Target target, Clock clock) {
    this.resource = resource;
    this.target = target;
    options = JobOptions.DEFAULT.withClock(clock);
  }

  /** The target has the engine's shared client, and so stays open. */
  static Target create(Catalog catalog, String table) {
    Deployment declared = Deployment.of(catalog.table(table), table);
    String name = TestEngine.shared().createTable(declared.createTableRequest());
    return Target.of(
        "the test engine",
        TestEngine.shared().client(),
        Settings.of(catalog, Map.of(table + "Table", name)));
  }

  String name() {
    return target.settings().table(resource).name();
  }

  Loaded load(Object source) {
    return load(source, new ReadOptions());
  }

  Loaded load(Object source, ReadOptions read) {
    return run(source, ImportJob.into(resource).readOptions(read));
  }

  Loaded overwrite(Object source) {
    return overwrite(source, new ReadOptions());
  }

  Loaded overwrite(Object source, ReadOptions read) {
    return run(source, ImportJob.into(resource).readOptions(read).overwrite(true));
  }

  /** The source is a path, or the text or the bytes of a stream. */
  Loaded run(Object source, ImportJob job) {
    Captured log = new Captured();
    job.options(options.withLog(log::println));
    try {
      if (source instanceof Path path) {
        return new Loaded(job.run(target, path), log.text());
      }
      byte[] bytes = source instanceof String text ? text.getBytes(UTF_8) : (byte[]) source;
      return new Loaded(job.run(target, new ByteArrayInputStream(bytes)), log.text());
    } catch (OperationFailure e) {
      return new Loaded(null, log.text() + e.getMessage());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  record Exported(String text, ExportReport report) {}

  Exported export() {
    return export(ExportJob::jsonLines);
  }

  Exported export(Function<Resource, ExportJob> format) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try {
      ExportReport report = format.apply(resource).options(options).run(target, out);
      return new Exported(out.toString(UTF_8), report);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** In the format that the file's name stands for. */
  ExportReport export(Path file) throws IOException {
    String name = file.toString();
    ExportJob job =
        name.endsWith("sv")
            ? ExportJob.csv(resource, name.endsWith(".tsv") ? '\t' : ',')
            : ExportJob.jsonLines(resource);
    return job.options(options).run(target, file);
  }

  /** Writes as another writer would. */
  void put(Map<String, AttributeValue> item) {
    TestEngine.shared().client().putItem(put -> put.tableName(name()).item(item));
  }

  /** The named fields of each item, joined by bars, with a hyphen for a missing one. */
  List<String> items(String... fields) {
    return TestEngine.shared()
        .client()
        .scanPaginator(scan -> scan.tableName(name()))
        .items()
        .stream()
        .map(stored -> ItemValues.of(resource.table(), stored).values())
        .map(
            item ->
                Stream.of(fields)
                    .map(field -> item.getOrDefault(field, "-").toString())
                    .collect(Collectors.joining("|")))
        .sorted()
        .toList();
  }

  int count(String index) {
    return TestEngine.shared()
        .client()
        .scan(scan -> scan.tableName(name()).indexName(index))
        .count();
  }
}
