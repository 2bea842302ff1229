package dev.leanindex.console;

import dev.leanindex.functions.catalog.Resource;
import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.Index;
import dev.leanindex.indexes.schema.IndexKey;
import dev.leanindex.operations.connect.Target;
import java.util.List;

/**
 * The target and its declarations, from which the page builds its pickers.
 *
 * @param fromFile whether the tables are the user's own, even if they have the names of ours
 */
record Overview(
    String target, String apiPath, boolean writable, boolean fromFile, List<TableInfo> tables) {

  record TableInfo(
      String name, List<FieldInfo> fields, List<SelectorInfo> selectors, List<IndexInfo> indexes) {}

  record FieldInfo(
      String name, Field.Kind kind, boolean key, boolean listed, List<String> choices) {}

  /** A flag selector takes no value but true. */
  record SelectorInfo(String name, boolean flag) {}

  record IndexInfo(
      String name, String partition, String sort, String projection, boolean deployed) {}

  static Overview of(Target target, String apiPath, boolean writable) {
    return new Overview(
        target.name(),
        apiPath,
        writable,
        target.settings().catalog().declaration().isPresent(),
        target.settings().catalog().resources().stream()
            .map(resource -> table(resource, target.settings().table(resource)))
            .toList());
  }

  private static TableInfo table(Resource resource, DeployedTable deployed) {
    return new TableInfo(
        resource.name(),
        resource.table().fields().stream().map(field -> field(resource, field)).toList(),
        resource.table().selectors().values().stream()
            .map(alike -> alike.get(0))
            .map(index -> new SelectorInfo(index.selector(), index.partition().source().isEmpty()))
            .toList(),
        resource.table().indexes().stream().map(index -> index(deployed, index)).toList());
  }

  private static FieldInfo field(Resource resource, Field field) {
    return new FieldInfo(
        field.name(),
        field.kind(),
        resource.table().keyFields().contains(field),
        resource.listFields().contains(field),
        field.choices());
  }

  private static IndexInfo index(DeployedTable deployed, Index index) {
    return new IndexInfo(
        index.name(),
        index.partition().attribute(),
        index.sortKey().map(IndexKey::attribute).orElse(""),
        index.projection().toString(),
        deployed.has(index));
  }
}
