package dev.leanindex.functions.catalog;

import dev.leanindex.indexes.internal.mistakes.Names;
import dev.leanindex.indexes.schema.ItemCollection;
import dev.leanindex.indexes.schema.PhysicalTable;
import dev.leanindex.indexes.schema.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Catalogs of tables as they are, for declarations that have nothing to say about HTTP. */
public final class Catalogs {

  private Catalogs() {}

  /** The tables that hold these entities. */
  public static Catalog of(Table... entities) {
    return of(Stream.of(entities).map(Table::physical).toArray(PhysicalTable[]::new));
  }

  /** Every entity and collection of the tables, with the defaults of a declaration file. */
  public static Catalog of(PhysicalTable... tables) {
    List<Resource> all = new ArrayList<>();
    for (PhysicalTable table : Stream.of(tables).distinct().toList()) {
      for (Table entity : table.entities()) {
        all.add(Resource.of(Names.capitalized(entity.name()), entity).build());
      }
      for (ItemCollection collection : table.collections()) {
        all.add(Resource.of(Names.capitalized(collection.name()), collection).build());
      }
    }
    return Catalog.of(all.toArray(Resource[]::new));
  }
}
