package dev.leanindex.operations.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.leanindex.functions.catalog.Catalog;
import dev.leanindex.operations.connect.Target;
import dev.leanindex.operations.declaration.DeclarationFile;
import dev.leanindex.testkit.TestEngine;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** An empty table of a declaration file, and the jobs on it. The name shop is the whole table's. */
final class DeclaredTable {
  /** Every type of field, in two entities that share a partition. */
  static final String SHOP =
      """
      tables:
        shop:
          key: [PK, SK]
          typeAttribute: kind
          ttl: expires
          indexes:
            GSI1: {key: [GSI1PK, GSI1SK]}
          entities:
            customers:
              key: ["C#{customerId}", PROFILE]
              fields:
                customerId: {type: id, stored: false}
                name: text
            visits:
              key: ["C#{customerId}", "VISIT#{at}"]
              fields:
                customerId: {type: keyText, stored: false}
                at: {type: time, stored: false}
            orders:
              key: ["C#{customerId}", "ORDER#{day}#{line:4}"]
              fields:
                customerId: {type: keyText, stored: false}
                day: {type: date, stored: false}
                line: {type: number, stored: false}
                seller: {type: keyText, stored: false, required: true}
                placedAt: {type: time, form: local, required: true}
                total: {type: number, form: text, attribute: Total}
                weight: number
                gift: flag
                tags: {type: set, of: keyText}
                sizes: {type: set, of: number}
                seals: {type: set, of: binary}
                stops: {type: list, of: time}
                parcels: {type: list, of: map}
                address: map
                extra: any
                label: binary
              indexes:
                GSI1: {key: ["SELLER#{seller}", "{placedAt}"]}
      """;

  private final Catalog catalog;
  private final Target target;

  DeclaredTable(String yaml, Path folder) throws IOException {
    catalog =
        DeclarationFile.read(
            Files.writeString(Files.createTempFile(folder, "shop", ".yaml"), yaml));
    target = TestTable.create(catalog, "shop");
  }

  TestTable entity(String name) {
    return new TestTable(
        name.equals("shop") ? catalog.resources().get(0) : catalog.resource(name),
        target,
        Clock.systemUTC());
  }

  Loaded load(String subject, Object source) {
    return load(subject, source, new ReadOptions());
  }

  Loaded load(String subject, Object source, ReadOptions read) {
    return entity(subject).run(source, job(subject, read));
  }

  Loaded overwrite(String subject, Object source) {
    return overwrite(subject, source, new ReadOptions());
  }

  Loaded overwrite(String subject, Object source, ReadOptions read) {
    return entity(subject).run(source, job(subject, read).overwrite(true));
  }

  ImportJob job(String subject, ReadOptions read) {
    return ImportJob.into(entity(subject).resource)
        .readOptions(subject.equals("shop") ? read.format(Format.DYNAMODB) : read);
  }

  TestTable.Exported export(String subject) {
    return entity(subject)
        .export(subject.equals("shop") ? ExportJob::dynamoDbJson : ExportJob::jsonLines);
  }

  /** As they are stored, but for the token that each write of ours replaces. */
  List<Map<String, AttributeValue>> items() {
    return TestEngine.shared()
        .client()
        .scanPaginator(scan -> scan.tableName(entity("shop").name()))
        .items()
        .stream()
        .<Map<String, AttributeValue>>map(HashMap::new)
        .peek(item -> item.remove("leanindexToken"))
        .toList();
  }

  static String json(String line) {
    return line.replace('\'', '"') + "\n";
  }

  static byte[] gzip(String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }
}
