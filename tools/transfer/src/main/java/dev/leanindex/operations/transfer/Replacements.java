package dev.leanindex.operations.transfer;

import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.internal.values.FieldKind;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.operations.OperationFailure;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What {@code --replace} puts in place of whole values, matched in any letter case. */
final class Replacements {
  private static final Pattern RULE = Pattern.compile("([^:]+):(.*)=([^=]*)", Pattern.DOTALL);

  private record Rule(String text, String value) {}

  private final Map<Field, Map<String, Rule>> byField = new HashMap<>();
  private final Set<String> unused = new LinkedHashSet<>();

  Replacements(Columns columns, List<String> rules) {
    for (String rule : rules) {
      Matcher parts = RULE.matcher(rule);
      if (!parts.matches()) {
        throw new OperationFailure("--replace takes FIELD:OLD=NEW, not " + Refusal.quote(rule));
      }
      Field field = columns.field(parts.group(1));
      String value = parts.group(3).strip();
      if (field.kind() == FieldKind.CHOICE && !value.isEmpty()) {
        try {
          field.store(value);
        } catch (Refusal e) {
          throw new OperationFailure("--replace " + Refusal.quote(rule) + ": " + e.getMessage(), e);
        }
      }
      byField
          .computeIfAbsent(field, any -> new TreeMap<>(String.CASE_INSENSITIVE_ORDER))
          .put(Cells.plain(parts.group(2)), new Rule(rule, value));
      unused.add(rule);
    }
  }

  /** The text that replaces the value. A missing value is matched as an empty one. */
  Optional<String> of(Field field, @Nullable Object value) {
    Optional<Rule> rule = rule(field, value);
    rule.ifPresent(used -> unused.remove(used.text));
    return rule.map(Rule::value);
  }

  boolean fillsIn(Field field) {
    return rule(field, null).isPresent();
  }

  /** The rules that have matched no value so far. */
  List<String> unused() {
    return List.copyOf(unused);
  }

  private Optional<Rule> rule(Field field, @Nullable Object value) {
    return Optional.ofNullable(byField.get(field))
        .map(rules -> rules.get(Cells.plain(Objects.toString(value, ""))));
  }
}
