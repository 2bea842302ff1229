package dev.leanindex.indexes.write;

import dev.leanindex.indexes.internal.changes.Change;
import dev.leanindex.indexes.internal.rules.Conditions;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.Rule;
import java.util.Map;
import java.util.Optional;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * A named move into or out of a rule. It writes nothing to an item that is on that side already.
 */
public final class Action {
  private final String name;
  private final Conditions rule;
  private final boolean entering;
  private final Field field;
  private final AttributeValue value;

  private Action(String name, Rule rule, boolean entering, Field field, Object input) {
    Optional<String> disclosure = rule.conditions().disclosure();
    if (disclosure.isPresent()) {
      throw new IllegalArgumentException(disclosure.get());
    }
    if (field.isVersion()) {
      throw new IllegalArgumentException(field + " is a version, which no action can set.");
    }
    this.name = name;
    this.rule = rule.conditions();
    this.entering = entering;
    this.field = field;
    this.value = field.store(input);
  }

  public static Action entering(String name, Rule rule, Field field, Object value) {
    return new Action(name, rule, true, field, value);
  }

  public static Action leaving(String name, Rule rule, Field field, Object value) {
    return new Action(name, rule, false, field, value);
  }

  public String name() {
    return name;
  }

  Edit asEdit() {
    return new Edit((change, now) -> applyTo(change), entering ? rule.not() : rule, any -> {});
  }

  private void applyTo(Change change) {
    Map<String, AttributeValue> item = change.before();
    change.relyOn(rule.fields());
    if (rule.holds(item) != entering) {
      change.requireOutsideKey(field);
      change.assign(field, value);
    }
  }
}
