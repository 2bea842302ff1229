package dev.leanindex.functions.internal.stream;

import com.amazonaws.services.lambda.runtime.events.DynamodbEvent.DynamodbStreamRecord;
import com.amazonaws.services.lambda.runtime.events.models.dynamodb.StreamRecord;
import com.amazonaws.services.lambda.runtime.events.transformers.v2.dynamodb.DynamodbAttributeValueTransformer;
import dev.leanindex.indexes.internal.values.Attributes;
import dev.leanindex.indexes.schema.Deployment;
import dev.leanindex.indexes.schema.Key;
import java.math.BigInteger;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * A stream record that makes sense.
 *
 * @param image the item after the change, or null if it was removed
 */
public record ItemChange(
    Deployment table, Key key, String sequenceNumber, @Nullable Map<String, AttributeValue> image) {

  private static final Pattern TABLE_IN_ARN = Pattern.compile(":table/([^/]+)/stream/");
  private static final Pattern SEQUENCE_NUMBER = Pattern.compile("[0-9]+");

  /** A record that can never be handled. The message quotes nothing of the item. */
  public static final class Malformed extends Exception {
    private static final long serialVersionUID = 1L;

    Malformed(String reason) {
      super(reason);
    }
  }

  public static ItemChange of(@Nullable DynamodbStreamRecord record, Map<String, Deployment> byName)
      throws Malformed {
    String sequenceNumber = sequenceNumberOf(record);
    if (record == null || sequenceNumber == null) {
      throw new Malformed("A record has no sequence number.");
    }
    StreamRecord details = record.getDynamodb();
    String which = "Record " + sequenceNumber;
    Matcher arn = TABLE_IN_ARN.matcher(String.valueOf(record.getEventSourceARN()));
    Deployment table = arn.find() ? byName.get(arn.group(1)) : null;
    if (table == null) {
      throw new Malformed(which + " is from none of the tables " + byName.keySet() + ".");
    }
    boolean removed = "REMOVE".equals(record.getEventName());
    var given = removed ? details.getKeys() : details.getNewImage();
    if (given == null || given.isEmpty()) {
      throw new Malformed(which + " has no " + (removed ? "keys." : "new image."));
    }
    Map<String, AttributeValue> item;
    try {
      item = DynamodbAttributeValueTransformer.toAttributeValueMapV2(given);
    } catch (RuntimeException e) {
      throw new Malformed(which + " has a value of no DynamoDB type.");
    }
    if (item.values().stream()
        .anyMatch(value -> value.n() != null && !Attributes.isNumber(value.n()))) {
      throw new Malformed(which + " has a number that DynamoDB cannot hold.");
    }
    if (!table.table().hasKey(item)) {
      throw new Malformed(which + " lacks the key of " + table.name() + ".");
    }
    return new ItemChange(table, table.table().keyOf(item), sequenceNumber, removed ? null : item);
  }

  /** Null for a record that has none, and so cannot be asked for again. */
  public static @Nullable String sequenceNumberOf(@Nullable DynamodbStreamRecord record) {
    StreamRecord details = record == null ? null : record.getDynamodb();
    String number = details == null ? null : details.getSequenceNumber();
    return number != null && SEQUENCE_NUMBER.matcher(number).matches() ? number : null;
  }

  String itemName() {
    return table.table().name() + "/" + key;
  }

  ItemChange orLater(ItemChange other) {
    return new BigInteger(other.sequenceNumber).compareTo(new BigInteger(sequenceNumber)) >= 0
        ? other
        : this;
  }
}
