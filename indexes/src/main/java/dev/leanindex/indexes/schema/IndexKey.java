package dev.leanindex.indexes.schema;

import static org.apiguardian.api.API.Status.INTERNAL;
import static org.apiguardian.api.API.Status.STABLE;

import java.util.Optional;
import org.apiguardian.api.API;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** A key of a table or an index: a field as it is stored, or a key derived from fields. */
@API(status = STABLE)
public sealed interface IndexKey permits Field, DerivedKey {

  /** The name under which DynamoDB stores it. */
  String attribute();

  AttributeValue.Type storedType();

  /** The first field that gives the key its value. A constant has none. */
  Optional<Field> source();

  @API(status = INTERNAL)
  KeyTemplate template();
}
