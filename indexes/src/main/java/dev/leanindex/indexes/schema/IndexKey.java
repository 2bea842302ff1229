package dev.leanindex.indexes.schema;

import static org.apiguardian.api.API.Status.STABLE;

import java.util.Optional;
import org.apiguardian.api.API;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** The partition or sort key of an index: a field as it is stored, or a key derived from one. */
@API(status = STABLE)
public sealed interface IndexKey permits Field, DerivedKey {

  /** The name under which DynamoDB stores it. */
  String attribute();

  AttributeValue.Type storedType();

  /** The field that gives the key its value. A constant bucket has none. */
  Optional<Field> source();
}
