package dev.leanindex.indexes.schema;

import static org.apiguardian.api.API.Status.STABLE;

import dev.leanindex.indexes.Refusal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.ProjectionType;

/** The one declaration of a table: its key, fields and indexes. */
@API(status = STABLE)
public final class Table {
  private final String name;
  private final List<Field> keyFields;
  private final List<Field> fields;
  private final List<Index> indexes;
  private final Map<String, Field> fieldsByName = new HashMap<>();
  private final Map<String, List<Index>> selectors = new LinkedHashMap<>();

  private Table(Builder declared) {
    name = declared.name;
    keyFields = declared.keyFields;
    fields = Stream.concat(keyFields.stream(), declared.fields.stream()).toList();
    indexes = List.copyOf(declared.indexes);
    fields.forEach(field -> fieldsByName.put(field.name(), field));
    for (Index index : indexes) {
      selectors.computeIfAbsent(index.selector(), selector -> new ArrayList<>()).add(index);
    }
    if (keyFields.size() == 2) {
      Index itself = Index.tableItself(name, keyFields.get(0), keyFields.get(1));
      selectors.putIfAbsent(itself.selector(), List.of(itself));
    }
    selectors.replaceAll((selector, answering) -> List.copyOf(answering));
  }

  public static Builder keyedBy(String name, Field partitionKey) {
    return new Builder(name, List.of(partitionKey));
  }

  public static Builder keyedBy(String name, Field partitionKey, Field sortKey) {
    return new Builder(name, List.of(partitionKey, sortKey));
  }

  public String name() {
    return name;
  }

  /** The partition key and, if there is one, the sort key. */
  public List<Field> keyFields() {
    return keyFields;
  }

  /** Every field, the key first. */
  public List<Field> fields() {
    return fields;
  }

  public List<Index> indexes() {
    return indexes;
  }

  /** For each selector, the indexes that hold the same items in the same order. */
  public Map<String, List<Index>> selectors() {
    return Collections.unmodifiableMap(selectors);
  }

  public Optional<Field> findField(String fieldName) {
    return Optional.ofNullable(fieldsByName.get(fieldName));
  }

  /** The field that a caller named. */
  public Field field(String fieldName) {
    return findField(fieldName)
        .orElseThrow(
            () ->
                Refusal.invalid(
                    "Unknown field %s. The fields are %s."
                        .formatted(Refusal.quote(fieldName), fields)));
  }

  /** Whether a row of the index carries the field. */
  public boolean projects(Index index, Field field) {
    return index.projection() == ProjectionType.ALL
        || keyFields.contains(field)
        || index.partition().equals(field)
        || index.sort().equals(field)
        || index.included().contains(field);
  }

  /** The key of a stored item or index row. */
  public Key keyOf(Map<String, AttributeValue> item) {
    return new Key(keyFields, item);
  }

  /** The key that a caller gave, as input by field name. */
  public Key key(Map<String, ? extends @Nullable Object> input) {
    Map<String, AttributeValue> stored = new HashMap<>();
    for (Field field : keyFields) {
      Object value = input.get(field.name());
      if (value == null) {
        throw Refusal.invalid(field + " is required.");
      }
      stored.put(field.attribute(), field.lookup(field.name(), value, maxKeyBytes(field)));
    }
    return keyOf(stored);
  }

  /** Whether an item from elsewhere has a key that this table could hold. */
  public boolean hasKey(Map<String, AttributeValue> item) {
    for (Field field : keyFields) {
      AttributeValue value = item.get(field.attribute());
      if (value == null || !Attributes.isKey(value, field.storedType(), maxKeyBytes(field))) {
        return false;
      }
    }
    return true;
  }

  /** Every declared field of a stored item. */
  public Item read(Map<String, AttributeValue> item) {
    return Item.read(fields, item, true);
  }

  /** Reads the key and the wanted fields of stored items. */
  public Function<Map<String, AttributeValue>, Item> readerOf(Collection<Field> wanted) {
    List<Field> chosen = new ArrayList<>();
    for (Field field : fields) {
      if (keyFields.contains(field) || wanted.contains(field)) {
        chosen.add(field);
      }
    }
    return item -> Item.read(chosen, item, chosen.size() == fields.size());
  }

  private int maxKeyBytes(Field keyField) {
    boolean partition = keyFields.indexOf(keyField) == 0;
    return partition ? Attributes.PARTITION_KEY_BYTES : Attributes.SORT_KEY_BYTES;
  }

  @Override
  public String toString() {
    return name;
  }

  /** Collects a declaration. */
  public static final class Builder {
    private final String name;
    private final List<Field> keyFields;
    private final List<Field> fields = new ArrayList<>();
    private final List<Index> indexes = new ArrayList<>();

    private Builder(String name, List<Field> keyFields) {
      this.name = name;
      this.keyFields = keyFields;
    }

    /** Adds fields other than the key. */
    public Builder fields(Field... more) {
      fields.addAll(List.of(more));
      return this;
    }

    public Builder indexes(Index... more) {
      indexes.addAll(List.of(more));
      return this;
    }

    /** The table, or an IllegalArgumentException that names what is wrong with it. */
    public Table build() {
      Table table = new Table(this);
      DeclarationCheck.check(table);
      return table;
    }
  }
}
