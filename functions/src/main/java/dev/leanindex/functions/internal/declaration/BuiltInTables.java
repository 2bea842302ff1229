package dev.leanindex.functions.internal.declaration;

import dev.leanindex.functions.catalog.Catalog;
import dev.leanindex.functions.catalog.Resource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What {@code extends} brings into a file. Once a table extends posts or tickets, the file has
 * both: its stack is the built-in one, and a deploy must drop neither.
 */
final class BuiltInTables {
  private final Map<List<String>, Resource> bases = new HashMap<>();
  private final Map<String, String> names = new HashMap<>();
  private final List<Node> tables = new ArrayList<>();

  BuiltInTables(Node declared) {
    List<Node> own = declared.members();
    if (own.stream().noneMatch(table -> table.get("extends").isPresent())) {
      tables.addAll(own);
      return;
    }
    Map<String, Resource> builtIn = new LinkedHashMap<>();
    Catalog.standard().resources().forEach(one -> builtIn.put(one.name(), one));
    Map<String, Node> extending = new HashMap<>();
    for (Node table : own) {
      Node base = table.get("extends");
      base.oneOf("built-in table", List.copyOf(builtIn.keySet()))
          .map(name -> extending.putIfAbsent(name, table))
          .ifPresent(
              first ->
                  base.mistake(
                      "%s extends %s already. Declare all that you add in one table."
                          .formatted(first.name(), base.value())));
    }
    builtIn.forEach(
        (name, base) -> {
          Node table = extending.getOrDefault(name, declared.absent(name));
          tables.add(table);
          bases.put(table.path(), base);
          names.put(table.name(), name);
        });
    for (Node table : own) {
      Object base = table.get("extends").value();
      boolean misspelt = base != null && !builtIn.containsKey(base.toString());
      if (builtIn.containsKey(table.name()) && !table.name().equals(base) && !misspelt) {
        table.mistake(
            "%s is a built-in table, which stays because a table has extends. Add extends: %1$s, or rename this one."
                .formatted(table.name()));
      } else if (base == null) {
        tables.add(table);
      }
    }
  }

  /** The built-in tables, if the file has them, and then the others. */
  List<Node> allTables() {
    return tables;
  }

  @Nullable Resource baseOf(Node table) {
    return bases.get(table.path());
  }

  /** The name of each built-in table, by its name in the file. */
  Map<String, String> names() {
    return names;
  }
}
