package dev.leanindex.operations.transfer;

import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.Table;
import dev.leanindex.operations.OperationFailure;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Which column goes into which field: as {@code --map} says, or else by name. */
final class Columns {
  private static final Pattern DECORATION = Pattern.compile("[\\s\\p{Cf}_.*:-]");
  private static final int NAMES_KEPT = 100;

  private final Table table;

  /** By simplified name. An empty value leaves the column out. */
  private final Map<String, Optional<Field>> mapped = new HashMap<>();

  private final Map<String, Field> byName = new HashMap<>();
  private final Map<String, String> unusedMaps = new LinkedHashMap<>();
  private final Set<String> leftOut = new LinkedHashSet<>();
  private final Set<Field> found = new HashSet<>();
  private List<String> lastColumns = List.of();
  private Map<Field, Integer> lastPositions = Map.of();

  Columns(Table table, List<String> maps) {
    this.table = table;
    table.fields().forEach(field -> byName.putIfAbsent(simplify(field.name()), field));
    for (String map : maps) {
      int split = map.lastIndexOf('=');
      if (split < 1) {
        throw new OperationFailure("--map takes COLUMN=FIELD, not " + Refusal.quote(map));
      }
      String column = simplify(map.substring(0, split));
      String name = map.substring(split + 1);
      if (mapped.put(column, name.isBlank() ? Optional.empty() : Optional.of(field(name)))
          != null) {
        throw new OperationFailure(
            "--map names the column " + Refusal.quote(map.substring(0, split)) + " twice");
      }
      unusedMaps.put(column, map);
    }
  }

  /** A name without its letter case, spaces and separators. */
  static String simplify(String name) {
    return DECORATION.matcher(Cells.plain(name).toLowerCase(Locale.ROOT)).replaceAll("");
  }

  /** The field that an option names. */
  Field field(String name) {
    return named(name).orElseGet(() -> table.field(name));
  }

  long countKnown(List<String> columns) {
    return columns.stream()
        .map(FormulaGuard::unguard)
        .map(Columns::simplify)
        .filter(name -> mapped.containsKey(name) || byName.containsKey(name))
        .distinct()
        .count();
  }

  /** Where each field is among the columns. */
  Map<Field, Integer> positions(List<String> columns) {
    if (!columns.equals(lastColumns)) {
      lastPositions = match(columns);
      lastColumns = columns;
    }
    return lastPositions;
  }

  /** Whether any row so far had a column for the field. */
  boolean has(Field field) {
    return found.contains(field);
  }

  /** The columns so far that went into no field. */
  List<String> leftOut() {
    return List.copyOf(leftOut);
  }

  Optional<String> unusedMap() {
    return unusedMaps.values().stream().findFirst();
  }

  private Map<Field, Integer> match(List<String> columns) {
    Map<Field, Integer> positions = new HashMap<>();
    for (int i = 0; i < columns.size(); i++) {
      String column = columns.get(i);
      Field field = target(column).orElse(null);
      if (field == null) {
        if (leftOut.size() < NAMES_KEPT) {
          leftOut.add(column.isBlank() ? "column " + (i + 1) : column);
        }
        continue;
      }
      Integer other = positions.put(field, i);
      if (other != null) {
        throw Refusal.invalid(
            "The columns %s and %s both go into %s. Rename one, or choose with --map 'COLUMN=%s'."
                .formatted(Refusal.quote(columns.get(other)), Refusal.quote(column), field, field));
      }
    }
    found.addAll(positions.keySet());
    return positions;
  }

  /** A field that {@code --map} fills takes no column by name. */
  private Optional<Field> target(String column) {
    Optional<Field> chosen = mapped.get(simplify(column));
    if (chosen == null) {
      return named(column).filter(field -> !mapped.containsValue(Optional.of(field)));
    }
    unusedMaps.remove(simplify(column));
    return chosen;
  }

  private Optional<Field> named(String column) {
    String name = FormulaGuard.unguard(column);
    return table.findField(name).or(() -> Optional.ofNullable(byName.get(simplify(name))));
  }
}
