package dev.leanindex.cli.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.leanindex.cli.Commands;
import dev.leanindex.cli.Main;
import dev.leanindex.cli.internal.Shell;
import dev.leanindex.functions.catalog.Catalog;
import dev.leanindex.functions.catalog.Resource;
import dev.leanindex.indexes.internal.items.ItemValues;
import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.testkit.Captured;
import dev.leanindex.testkit.TestEngine;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An empty table of a test's own, and the commands on it. */
final class TestTable {

  private static final Catalog CATALOG = Catalog.standard();
  private static final Clock CLOCK =
      Clock.fixed(Instant.parse("2026-06-23T09:14:00Z"), ZoneOffset.UTC);

  private final Resource resource;
  private final String name;
  private final Path folder;

  TestTable(String declaredName, Path folder) {
    this.folder = folder;
    resource = CATALOG.resource(declaredName);
    name =
        TestEngine.shared()
            .createTable(DeployedTable.of(resource.table(), declaredName).createTableRequest());
  }

  /** Imports the text from standard input. */
  Commands.Result load(String text, String... options) {
    return load(text.getBytes(UTF_8), options);
  }

  Commands.Result load(byte[] content, String... options) {
    return run(content, List.of("import", resource.name(), "-"), options);
  }

  Commands.Result export(String... options) {
    return run(new byte[0], List.of("export", resource.name()), options);
  }

  /** The named fields of each item, joined by bars, with a hyphen for a missing one. */
  List<String> items(String... fields) {
    return TestEngine.shared().client().scanPaginator(scan -> scan.tableName(name)).items().stream()
        .map(stored -> ItemValues.of(resource.table(), stored).values())
        .map(
            item ->
                Stream.of(fields)
                    .map(field -> item.getOrDefault(field, "-").toString())
                    .collect(Collectors.joining("|")))
        .sorted()
        .toList();
  }

  private Commands.Result run(byte[] input, List<String> command, String... options) {
    List<String> args = new ArrayList<>(command);
    args.addAll(List.of(options));
    args.add("--endpoint=" + TestEngine.shared().endpoint());
    args.add("--context=" + resource.name() + "Table=" + name);
    Captured out = new Captured();
    Captured err = new Captured();
    Shell shell =
        new Shell(CATALOG, CLOCK, folder, folder, new ByteArrayInputStream(input), out, err);
    int exitCode = Main.run(shell, args.toArray(String[]::new));
    // Every import begins so, as InvokeDeclaredTest shows.
    String log = err.text().replaceFirst("\\AAbout to change .*\\R", "");
    return new Commands.Result(exitCode, out.text(), log);
  }
}
