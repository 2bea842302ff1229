package dev.leanindex.init.internal;

import dev.leanindex.indexes.internal.values.Times;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.GlobalIndex;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** A table and its items, to draft from with no DynamoDB. */
final class Design {
  final List<Map<String, AttributeValue>> items = new ArrayList<>();
  private final List<String> key;
  private final List<GlobalIndex> indexes = new ArrayList<>();
  private final Map<String, AttributeValue.Type> types = new LinkedHashMap<>();

  private boolean whole = true;

  private Design(List<String> key) {
    this.key = key;
  }

  static Design keyedBy(String... key) {
    return new Design(List.of(key));
  }

  /** PK and SK, with GSI1 on GSI1PK and GSI1SK. */
  static Design overloaded() {
    return keyedBy("PK", "SK").index("GSI1", "GSI1PK", "GSI1SK");
  }

  Design index(String name, String... attributes) {
    indexes.add(GlobalIndex.on(name, attributes));
    return this;
  }

  /** A local index with this sort key. */
  Design local(String attribute) {
    indexes.add(GlobalIndex.on("by-" + attribute, key.get(0), attribute).local());
    return this;
  }

  Design index(String name, List<String> partitionKey, List<String> sortKey) {
    indexes.add(GlobalIndex.on(name, partitionKey, sortKey));
    return this;
  }

  /** As a sample of a larger table. */
  Design partial() {
    whole = false;
    return this;
  }

  /** Names and values in turn. A null value leaves its attribute out. */
  static Map<String, AttributeValue> item(@Nullable Object... members) {
    Map<String, AttributeValue> item = new HashMap<>();
    for (int i = 0; i < members.length; i += 2) {
      Object value = members[i + 1];
      if (value != null) {
        item.put(String.valueOf(members[i]), value(value));
      }
    }
    return item;
  }

  private static AttributeValue value(Object value) {
    if (value instanceof byte[] bytes) {
      return AttributeValue.fromB(SdkBytes.fromByteArray(bytes));
    }
    return value instanceof AttributeValue given ? given : Field.any("any").store(value);
  }

  Design add(@Nullable Object... members) {
    items.add(item(members));
    return this;
  }

  Design add(int count, IntFunction<Map<String, AttributeValue>> item) {
    IntStream.range(0, count).mapToObj(item).forEach(items::add);
    return this;
  }

  /** Sets attributes of one item, or with null removes them. */
  Design change(int position, @Nullable Object... members) {
    for (int i = 0; i < members.length; i += 2) {
      items.get(position).remove(String.valueOf(members[i]));
    }
    items.get(position).putAll(item(members));
    return this;
  }

  /** Sets an attribute of every item. */
  Design set(String name, IntFunction<@Nullable Object> value) {
    IntStream.range(0, items.size()).forEach(i -> change(i, name, value.apply(i)));
    return this;
  }

  /** Some hours and milliseconds after the start of 2025, as the product spells it. */
  static String time(int hours) {
    return Times.format(Instant.parse("2025-01-01T00:00:00Z").plusMillis(hours * 3_600_007L));
  }

  Sample sample(String name) {
    Stream.concat(key.stream(), indexes.stream().flatMap(index -> index.key().stream()))
        .forEach(
            attribute ->
                types.put(
                    attribute,
                    Counts.commonest(
                            items.stream()
                                .map(item -> item.get(attribute))
                                .filter(Objects::nonNull)
                                .map(AttributeValue::type))
                        .orElse(AttributeValue.Type.S)));
    TableLayout table = new TableLayout(name, key, indexes, types, null, null, Map.of(), List.of());
    return new Sample(table, items.stream().map(item -> new Row(item, "", false)).toList(), whole);
  }

  Reviewed draft() {
    return Reviewed.of(Draft.of(List.of(sample("Things")), new ArrayList<>()), items);
  }
}
