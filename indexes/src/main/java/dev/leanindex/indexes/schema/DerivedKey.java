package dev.leanindex.indexes.schema;

import static org.apiguardian.api.API.Status.STABLE;

import java.util.Objects;
import java.util.Optional;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** An index key that is present on exactly the items that belong in the index. */
@API(status = STABLE)
public final class DerivedKey implements IndexKey {
  private final String attribute;
  private final @Nullable Field source;
  private final @Nullable AttributeValue constant;
  private final boolean sharded;

  private DerivedKey(
      String attribute,
      @Nullable Field source,
      @Nullable AttributeValue constant,
      boolean sharded) {
    this.attribute = attribute;
    this.source = source;
    this.constant = constant;
    this.sharded = sharded;
  }

  /** A partition key with one value for every item, which can be sharded. */
  public static DerivedKey bucket(String attribute, String value) {
    if (TextType.BUCKET.accept(value) == null) {
      throw new IllegalArgumentException(attribute + " must be " + TextType.BUCKET.expectation());
    }
    return new DerivedKey(attribute, null, AttributeValue.fromS(value), true);
  }

  /** A partition key that takes the text of a field with few values, and can be sharded. */
  public static DerivedKey bucket(String attribute, Field source) {
    if (source.storedType() != AttributeValue.Type.S || source.allowsSeparator()) {
      throw new IllegalArgumentException(
          attribute + " needs a source that is text without #, such as a bucketText or a choice.");
    }
    return new DerivedKey(attribute, source, null, true);
  }

  /**
   * A copy of a field in its proper form. DynamoDB checks the type of the copy and not of the
   * field, so the index never makes it reject another writer's write.
   */
  public static DerivedKey copy(String attribute, Field source) {
    return new DerivedKey(attribute, source, null, false);
  }

  @Override
  public String attribute() {
    return attribute;
  }

  @Override
  public AttributeValue.Type storedType() {
    return source == null ? AttributeValue.Type.S : source.storedType();
  }

  @Override
  public Optional<Field> source() {
    return Optional.ofNullable(source);
  }

  boolean isSharded() {
    return sharded;
  }

  AttributeValue constant() {
    return Objects.requireNonNull(constant, attribute + " is not constant");
  }

  boolean sameAs(DerivedKey other) {
    return source().equals(other.source())
        && Objects.equals(constant, other.constant)
        && sharded == other.sharded;
  }
}
