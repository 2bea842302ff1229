package dev.leanindex.cli.transfer;

import dev.leanindex.cli.Commands;
import dev.leanindex.indexes.schema.Deployment;
import dev.leanindex.indexes.schema.PhysicalTable;
import dev.leanindex.operations.declaration.DeclarationFile;
import dev.leanindex.testkit.TestEngine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** An empty table of a declaration file, and the commands on it. */
final class DeclaredTable {
  /** Three entities that share a partition. */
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
              key: ["C#{customerId}", "ORDER#{orderId}"]
              fields: {customerId: keyText, orderId: id, weight: number, parcels: list}
              indexes:
                GSI1: {key: ["ORDER#{orderId}", ORDER]}
      """;

  private final Commands commands;
  private final Path declaration;
  private final String name;

  DeclaredTable(String yaml, Path folder) throws IOException {
    commands = new Commands(folder);
    declaration = Files.writeString(Files.createTempFile(folder, "shop", ".yaml"), yaml);
    PhysicalTable table = DeclarationFile.read(declaration).table("shop");
    name = TestEngine.shared().createTable(Deployment.of(table, "shop").createTableRequest());
  }

  /** Imports the text from standard input. */
  Commands.Result load(String subject, String text, String... options) {
    return run(text, List.of("import", subject, "-"), options);
  }

  Commands.Result load(String subject, Path file, String... options) {
    return run("", List.of("import", subject, file.toString()), options);
  }

  Commands.Result export(String subject, String... options) {
    return run("", List.of("export", subject), options);
  }

  Commands.Result audit(String... options) {
    return run("", List.of("audit", "shop"), options);
  }

  Commands.Result invoke(String function, String event) {
    return run(event, List.of("invoke", function, "--event=-", "--json"));
  }

  /** As they are stored, but for the token that each write of ours replaces. */
  List<Map<String, AttributeValue>> items() {
    return TestEngine.shared().client().scanPaginator(scan -> scan.tableName(name)).items().stream()
        .<Map<String, AttributeValue>>map(HashMap::new)
        .peek(item -> item.remove("leanindexToken"))
        .toList();
  }

  private Commands.Result run(String input, List<String> command, String... options) {
    List<String> args = new ArrayList<>(command);
    args.addAll(List.of(options));
    args.add("--endpoint=" + TestEngine.shared().endpoint());
    args.add("--context=declaration=" + declaration);
    args.add("--context=shopTable=" + name);
    return commands.pipe(input, args.toArray(String[]::new));
  }

  static String json(String line) {
    return line.replace('\'', '"') + "\n";
  }
}
