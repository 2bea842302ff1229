package dev.leanindex.indexes.schema;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.leanindex.indexes.internal.keys.KeyTemplate;
import dev.leanindex.indexes.internal.keys.ShardNumber;
import dev.leanindex.indexes.internal.values.Attributes;
import dev.leanindex.indexes.internal.values.StoredField;
import dev.leanindex.indexes.internal.values.TextType;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apiguardian.api.API;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * A key that is made from a template. In an index it is present on exactly the items that belong
 * there.
 */
public final class DerivedKey implements IndexKey {

  private final String attribute;
  private final KeyTemplate template;
  private final boolean sharded;

  private DerivedKey(String attribute, KeyTemplate template, boolean sharded) {
    this.attribute = attribute;
    this.template = template;
    this.sharded = sharded;
  }

  /**
   * A key from a template such as {@code ORDER#{placedAt}#{line:4}}. If that is just the field
   * which is stored under the attribute, it is that field.
   *
   * @param fields those that the template names, and any others
   */
  public static IndexKey of(String attribute, String template, Field... fields) {
    return of(attribute, KeyTemplate.parse(template, List.of(fields)));
  }

  static IndexKey of(String attribute, KeyTemplate template) {
    List<StoredField> fields = template.fields();
    return template.isLone()
            && fields.size() == 1
            && template.placeholders().get(0).holdsField()
            && fields.get(0) instanceof Field field
            && field.isStored()
            && field.attribute().equals(attribute)
        ? field
        : new DerivedKey(attribute, template, false);
  }

  /** A partition key from a template that has few values, which can be sharded. */
  public static DerivedKey sharded(String attribute, String template, Field... fields) {
    return sharded(attribute, KeyTemplate.parse(template, List.of(fields)));
  }

  static DerivedKey sharded(String attribute, KeyTemplate template) {
    return new DerivedKey(attribute, template, true);
  }

  /** A partition key with one value for every item, which can be sharded. */
  public static DerivedKey bucket(String attribute, String value) {
    if (TextType.BUCKET.accept(value) == null) {
      throw new IllegalArgumentException(attribute + " must be " + TextType.BUCKET.expectation());
    }
    return new DerivedKey(attribute, KeyTemplate.constant(value), true);
  }

  /** A partition key that takes the text of a field with few values, and can be sharded. */
  public static DerivedKey bucket(String attribute, Field source) {
    boolean allowsSeparator =
        source.type().accept(Attributes.SEPARATOR) != null
            || source.choices().stream().anyMatch(choice -> choice.contains(Attributes.SEPARATOR));
    if (source.storedType() != AttributeValue.Type.S || allowsSeparator) {
      throw new IllegalArgumentException(
          attribute + " needs a source that is text without #, such as a bucketText or a choice.");
    }
    return new DerivedKey(attribute, source.template(), true);
  }

  /**
   * A copy of a field in its proper form. DynamoDB checks the type of the copy and not of the
   * field, so the index never makes it reject another writer's write.
   */
  public static DerivedKey copy(String attribute, Field source) {
    return copy(attribute, source.template());
  }

  /** A partition attribute that is just {@code {#shard}}, and is stored as a Number. */
  public static DerivedKey shardNumber(String attribute) {
    return copy(
        attribute,
        KeyTemplate.parse("{" + ShardNumber.NAME + "}", List.of())
            .withShards(0, 0, AttributeValue.Type.N));
  }

  /** The key with another template. A field's own attribute has none to change. */
  static IndexKey changed(IndexKey key, UnaryOperator<KeyTemplate> change) {
    return key instanceof DerivedKey
        ? new DerivedKey(key.attribute(), change.apply(key.template()), key.isSharded())
        : key;
  }

  static DerivedKey copy(String attribute, KeyTemplate template) {
    return new DerivedKey(attribute, template, false);
  }

  @Override
  public String attribute() {
    return attribute;
  }

  @Override
  public AttributeValue.Type storedType() {
    return template.storedType();
  }

  @Override
  @API(status = INTERNAL)
  public KeyTemplate template() {
    return template;
  }

  @Override
  public boolean isSharded() {
    return sharded;
  }

  @Override
  public String toString() {
    return attribute;
  }
}
