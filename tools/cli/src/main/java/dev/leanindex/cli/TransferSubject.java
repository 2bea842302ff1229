package dev.leanindex.cli;

import dev.leanindex.functions.catalog.Catalog;
import dev.leanindex.functions.catalog.Resource;
import dev.leanindex.indexes.internal.mistakes.Names;
import dev.leanindex.indexes.schema.PhysicalTable;
import dev.leanindex.indexes.schema.Table;
import dev.leanindex.operations.OperationFailure;
import dev.leanindex.operations.transfer.Format;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What {@code import} and {@code export} were given: an entity, or a table for DynamoDB JSON.
 *
 * @param resource the entity; of a whole table, that by whose fields a file's rows are found
 * @param format null where the file is to tell
 * @param wholeTable whether the items of all its entities are meant
 */
record TransferSubject(Resource resource, @Nullable Format format, boolean wholeTable) {
  /** A name that both have is the entity's, unless the format is DynamoDB JSON. */
  static TransferSubject of(Catalog catalog, String name, @Nullable Format given) {
    List<String> entities = catalog.resources().stream().map(Resource::name).toList();
    List<String> tables =
        catalog.tables().stream().flatMap(one -> Stream.of(one.name(), one.tableName())).toList();

    if (entities.contains(name) && (given != Format.DYNAMODB || !tables.contains(name))) {
      return new TransferSubject(catalog.resource(name), given, false);
    }
    if (!entities.contains(name) && !tables.contains(name)) {
      List<String> known = Stream.concat(tables.stream(), entities.stream()).distinct().toList();
      throw new OperationFailure(Names.unknown("table or entity", name, known));
    }
    PhysicalTable table = catalog.table(name);
    if (given != null && given != Format.DYNAMODB) {
      throw needsEntity(table);
    }
    Resource entity =
        catalog.resource(
            catalog.singular(table).isPresent()
                ? table.name()
                : catalog.resourcesOf(table).get(0).name());
    return new TransferSubject(entity, Format.DYNAMODB, true);
  }

  /** To an import, DynamoDB JSON means the whole table. An entity knows it when it sees it. */
  @Nullable Format importFormat() {
    return format == Format.DYNAMODB && !wholeTable ? Format.JSONL : format;
  }

  /** Whether the name is taken for an entity, though a table has it too. */
  boolean passesOverTable(String name) {
    PhysicalTable table = resource.physical();
    return format == null && (table.name().equals(name) || table.tableName().equals(name));
  }

  /** The format of an export to this file. */
  Format formatOf(Path output) {
    Format named = Format.ofFileName(output).orElse(Format.JSONL);
    if (format == Format.DYNAMODB && named == Format.CSV) {
      throw wholeTable
          ? needsEntity(resource.physical())
          : new OperationFailure("DynamoDB JSON is no CSV; name a .json file");
    }
    return format != null ? format : named;
  }

  private static OperationFailure needsEntity(PhysicalTable physical) {
    return new OperationFailure(
        "a whole table goes as DynamoDB JSON; for JSON Lines or CSV, name one of the entities of %s: %s"
            .formatted(
                physical,
                String.join(", ", physical.entities().stream().map(Table::name).toList())));
  }
}
