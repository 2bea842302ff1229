package dev.leanindex.init.internal;

import dev.leanindex.indexes.internal.mistakes.Names;
import dev.leanindex.indexes.internal.values.Attributes;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** The fields of one entity, as they are found. */
final class Columns {
  private static final int MOST_ATTRIBUTES = 500;

  private final List<Column> all = new ArrayList<>();
  private final String noun;
  private final int leftOut;

  /** A column for each attribute of the items, the most common first. */
  Columns(TableLayout table, List<Row> rows, String noun, @Nullable String typeAttribute) {
    this.noun = noun;
    Set<String> attributes = new LinkedHashSet<>(table.key());
    if (rows.isEmpty()) {
      attributes.addAll(table.types().keySet());
    }
    attributes.addAll(Counts.of(Row.attributes(rows).sorted()).keySet());
    attributes.removeIf(name -> name.equals(typeAttribute));
    attributes.removeIf(name -> Attributes.BOOKKEEPING.contains(name) && !table.isKey(name));
    for (String name : attributes) {
      if (table.isKey(name) || (all.size() < MOST_ATTRIBUTES && !KeyText.holdsValue(name))) {
        List<@Nullable AttributeValue> values = new ArrayList<>();
        rows.forEach(row -> values.add(row.item().get(name)));
        boolean typed = table.isKey(name) || rows.isEmpty();
        // An attribute that is a good name already keeps it.
        String wanted = Words.camel(alias(table, rows, name), "field");
        boolean another = !wanted.equals(name) && attributes.contains(wanted);
        String free = freeName(another ? wanted + "2" : wanted);
        all.add(new Column(free, name, "", values, typed ? table.typeOf(name) : null));
      }
    }
    leftOut = attributes.size() - all.size();
  }

  /** What a library calls the attribute, or a model's facet if that is a plain name. */
  private static String alias(TableLayout table, List<Row> rows, String attribute) {
    int position = table.key().indexOf(attribute);
    List<String> aliases = rows.isEmpty() ? null : table.aliases().get(rows.get(0).facet());
    return position >= 0 && aliases != null && aliases.get(position).matches("\\w+")
        ? aliases.get(position)
        : Library.NAMES.getOrDefault(attribute, attribute);
  }

  /** The list itself, to which the search for templates adds. */
  List<Column> all() {
    return all;
  }

  /** The singular of the entity's name. */
  String noun() {
    return noun;
  }

  /** How many attributes have no column. */
  int leftOut() {
    return leftOut;
  }

  Column storedAs(String attribute) {
    return all.stream().filter(one -> attribute.equals(one.attribute())).findAny().orElseThrow();
  }

  boolean has(String name) {
    return all.stream().anyMatch(column -> column.name().equals(name));
  }

  /** One that no field has, and that neither lists nor rules use for something else. */
  String freeName(String wanted) {
    boolean reserved = Names.LIST_PARAMETERS.contains(wanted) || wanted.matches("not|anyOf");
    String name = reserved ? noun + Words.capital(wanted) : wanted;
    String free = name;
    for (int number = 2; has(free); number++) {
      free = name + number;
    }
    return free;
  }
}
