package dev.leanindex.init.internal;

import dev.leanindex.indexes.internal.values.Attributes;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** One field of an entity, with its value in each of the entity's items. */
final class Column {
  private static final int MOST_MEMBERS = 40;
  private static final int DEEPEST = 4;

  private final String name;
  private final @Nullable String attribute;
  private final String label;
  private final List<@Nullable AttributeValue> values;
  private final BitSet present;
  private final AttributeValue.Type type;
  private Column field = this;
  private @Nullable List<Column> members;
  private @Nullable Boolean secret;

  /**
   * @param attribute null if it lives only in a key
   * @param label the word before it in that key, or empty
   * @param type that which DynamoDB demands of it, or null for that of most values
   */
  Column(
      String name,
      @Nullable String attribute,
      String label,
      List<@Nullable AttributeValue> values,
      AttributeValue.@Nullable Type type) {
    this.name = name;
    this.attribute = attribute;
    this.label = label;
    this.values = values;
    present = Counts.where(values.size(), row -> !Attributes.isAbsent(values.get(row)));
    Stream<AttributeValue.Type> types =
        values.stream()
            .filter(Objects::nonNull)
            .map(AttributeValue::type)
            .filter(one -> one != AttributeValue.Type.NUL);
    this.type = type != null ? type : Counts.commonest(types).orElse(AttributeValue.Type.NUL);
  }

  String name() {
    return name;
  }

  @Nullable String attribute() {
    return attribute;
  }

  boolean isStored() {
    return attribute != null;
  }

  /** Itself, or the map that it is a member of. */
  Column field() {
    return field;
  }

  /** If it is a map, its commonest members at any depth, each named by its path. */
  List<Column> members() {
    if (members == null) {
      members = new ArrayList<>();
      Stream<String> names = values().flatMap(value -> value.m().keySet().stream().sorted());
      for (String member : Counts.of(names).keySet()) {
        if (members.size() < MOST_MEMBERS
            && name.split("\\.", -1).length <= DEEPEST
            && member.matches("\\p{L}\\w*")
            && !KeyText.holdsValue(member)) {
          List<@Nullable AttributeValue> inner = new ArrayList<>();
          values.forEach(value -> inner.add(value == null ? null : value.m().get(member)));
          Column column = new Column(name + "." + member, title() + "." + member, "", inner, null);
          column.field = field;
          members.add(column);
          members.addAll(column.members());
        }
      }
    }
    return members;
  }

  /** What its meaning is guessed from. */
  String title() {
    return attribute == null ? name : attribute;
  }

  String label() {
    return label;
  }

  AttributeValue.Type type() {
    return type;
  }

  /** The rows in which it is neither missing, NULL nor blank. Not to be changed. */
  BitSet present() {
    return present;
  }

  Stream<AttributeValue> values() {
    return present.stream().mapToObj(this::value);
  }

  /** Of a row in which it is present. */
  AttributeValue value(int row) {
    return Objects.requireNonNull(values.get(row));
  }

  boolean isSecret() {
    if (secret == null) {
      String said = isStored() ? title() : label;
      secret =
          present.isEmpty()
              ? Vocabulary.namesSecret(said)
              : values().anyMatch(value -> Secrets.within(said, value));
    }
    return secret;
  }

  boolean hasBlanks() {
    return values.stream()
        .anyMatch(value -> value != null && value.s() != null && Attributes.isAbsent(value));
  }

  /** The value as a key would spell it; empty if it is absent, nested or of another type. */
  String text(int row) {
    AttributeValue value = values.get(row);
    if (value == null || !present.get(row) || value.type() != type) {
      return "";
    }
    return type == AttributeValue.Type.N
        ? new BigDecimal(value.n()).stripTrailingZeros().toPlainString()
        : Attributes.text(value);
  }

  List<String> texts() {
    return present.stream().mapToObj(this::text).filter(text -> !text.isEmpty()).toList();
  }
}
