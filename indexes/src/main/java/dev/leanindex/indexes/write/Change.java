package dev.leanindex.indexes.write;

import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.calls.Placeholders;
import dev.leanindex.indexes.schema.Attributes;
import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.indexes.schema.DerivedKey;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.Index;
import dev.leanindex.indexes.schema.IndexKey;
import dev.leanindex.indexes.schema.Table;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.DeleteItemRequest;
import software.amazon.awssdk.services.dynamodb.model.UpdateItemRequest;

/**
 * A change to one item as it was seen. Its request touches only the attributes that differ, and is
 * conditional on the item existing, with its type and the attributes that were relied on.
 */
final class Change {

  private final DeployedTable deployed;
  private final Table table;
  private final Map<String, AttributeValue> before;
  private final Map<String, AttributeValue> after;
  private final Set<String> touched = new LinkedHashSet<>();
  private final Set<String> reliedOn = new LinkedHashSet<>();

  private boolean creates;

  /** The change from a bare key and type to a new item, all of whose values are the caller's. */
  static Change creating(DeployedTable deployed, Map<String, AttributeValue> identity) {
    Change change = new Change(deployed, identity);
    change.creates = true;
    return change;
  }

  Change(DeployedTable deployed, Map<String, AttributeValue> stored) {
    this.deployed = deployed;
    table = deployed.table();
    before = table.unpack(stored);
    after = new HashMap<>(before);
    table.physical().typeAttribute().ifPresent(reliedOn::add);
  }

  /** Unpacked, like {@link #after}. */
  Map<String, AttributeValue> before() {
    return before;
  }

  Map<String, AttributeValue> after() {
    return after;
  }

  /** The item as DynamoDB will have it. */
  Map<String, AttributeValue> stored() {
    Map<String, AttributeValue> stored = new HashMap<>(after);
    stored.keySet().removeIf(Field::isSlot);
    return stored;
  }

  boolean isEmpty() {
    return touched.isEmpty();
  }

  boolean alters(Field field) {
    return creates || touched.contains(field.place());
  }

  /** Null removes. Leaving an attribute alone because it is right already relies on it. */
  void set(String attribute, @Nullable AttributeValue value) {
    boolean same = Attributes.same(before.get(attribute), value);
    if (same) {
      touched.remove(attribute);
    }
    (same ? reliedOn : touched).add(attribute);
    after.compute(attribute, (name, old) -> same ? before.get(attribute) : value);
  }

  /** A field that lives in a key reaches DynamoDB only once that key is remade. */
  void set(Field field, @Nullable AttributeValue value) {
    set(field.place(), value == null || value.nul() != null ? null : value);
    if (!field.isStored()) {
      relyOn(List.of(field));
    }
  }

  void requireOutsideKey(Field field) {
    if (table.keyFields().contains(field)) {
      throw Refusal.invalid(field + " cannot be changed.");
    }
  }

  void remove(String attribute) {
    set(attribute, null);
  }

  void relyOn(String attribute) {
    reliedOn.add(attribute);
  }

  void relyOn(Collection<Field> fields) {
    for (Field field : fields) {
      Collections.addAll(reliedOn, field.place(), table.attributeOf(field));
    }
  }

  /** Relies on everything from which a key is derived. */
  void relyOnSources() {
    for (Index index : table.indexes()) {
      if (derivedKeys(index).findAny().isPresent()) {
        relyOn(index.sources());
      }
    }
  }

  /** The stream handler may change a derived key between our read and our write. */
  void relyOnDerivedKeys() {
    table.indexes().stream()
        .flatMap(Change::derivedKeys)
        .forEach(key -> reliedOn.add(key.attribute()));
  }

  UpdateItemRequest.Builder update() {
    Placeholders placeholders = new Placeholders();
    List<String> sets = new ArrayList<>();
    List<String> removals = new ArrayList<>();
    for (String attribute : attributes(touched)) {
      AttributeValue value = after.get(attribute);
      if (value == null) {
        removals.add(placeholders.name(attribute));
      } else {
        sets.add(placeholders.name(attribute) + " = " + placeholders.value(value));
      }
    }
    return UpdateItemRequest.builder()
        .tableName(deployed.name())
        .key(table.keyOf(before).attributes())
        .updateExpression((clause("SET", sets) + clause("REMOVE", removals)).strip())
        .conditionExpression(condition(placeholders))
        .expressionAttributeNames(placeholders.names())
        .expressionAttributeValues(placeholders.values());
  }

  DeleteItemRequest.Builder delete() {
    Placeholders placeholders = new Placeholders();
    return DeleteItemRequest.builder()
        .tableName(deployed.name())
        .key(table.keyOf(before).attributes())
        .conditionExpression(condition(placeholders))
        .expressionAttributeNames(placeholders.names())
        .expressionAttributeValues(placeholders.values());
  }

  private String condition(Placeholders placeholders) {
    List<String> terms = new ArrayList<>();
    terms.add("attribute_exists(" + placeholders.name(table.physical().key().get(0)) + ")");
    for (String attribute : attributes(reliedOn)) {
      terms.add(unchanged(placeholders.name(attribute), before.get(attribute), placeholders));
    }
    return String.join(" AND ", terms);
  }

  private static List<String> attributes(Set<String> places) {
    List<String> attributes = new ArrayList<>(places);
    attributes.removeIf(Field::isSlot);
    return attributes;
  }

  private static String unchanged(
      String name, @Nullable AttributeValue seen, Placeholders placeholders) {
    if (seen == null) {
      return "attribute_not_exists(" + name + ")";
    }
    return seen.nul() == null
        ? name + " = " + placeholders.value(seen)
        : "attribute_type(" + name + ", " + placeholders.value(AttributeValue.fromS("NULL")) + ")";
  }

  private static String clause(String keyword, List<String> parts) {
    return parts.isEmpty() ? "" : keyword + " " + String.join(", ", parts) + " ";
  }

  private static Stream<IndexKey> derivedKeys(Index index) {
    return index.keys().stream().filter(DerivedKey.class::isInstance);
  }
}
