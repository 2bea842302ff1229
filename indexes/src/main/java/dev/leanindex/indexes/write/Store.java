package dev.leanindex.indexes.write;

import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.calls.Calls;
import dev.leanindex.indexes.calls.Delivery;
import dev.leanindex.indexes.calls.Placeholders;
import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.indexes.schema.Key;
import dev.leanindex.indexes.schema.PhysicalTable;
import dev.leanindex.indexes.schema.Table;
import java.time.Clock;
import java.util.Map;
import java.util.function.Consumer;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.ConditionalCheckFailedException;
import software.amazon.awssdk.services.dynamodb.model.DynamoDbException;
import software.amazon.awssdk.services.dynamodb.model.GetItemRequest;
import software.amazon.awssdk.services.dynamodb.model.PutItemRequest;
import software.amazon.awssdk.services.dynamodb.model.ReturnValue;

/**
 * Applies each write at most once. Every write is conditional on the token that it saw and stores a
 * new one, so a copy that the SDK sends again fails its condition, and the stored token tells why.
 */
final class Store {
  private final DeployedTable deployed;
  private final Calls calls;
  private final Clock clock;

  Store(DeployedTable deployed, Calls calls, Clock clock) {
    this.deployed = deployed;
    this.calls = calls;
    this.clock = clock;
  }

  /** Stores a new item. False means that its key is taken. */
  boolean insert(Map<String, AttributeValue> item, boolean keyIsRandom) {
    Key key = deployed.table().keyOf(item);
    Delivery delivery = new Delivery(key);
    try {
      calls.put(whereFree().tableName(deployed.name()).item(item), delivery);
      return true;
    } catch (ConditionalCheckFailedException e) {
      // With an idempotency key, the stored hash tells whose item it is better than a token can.
      if (!delivery.inDoubt() || item.containsKey(ManagedAttributes.INPUT_HASH)) {
        return false;
      }
    }
    if (keyIsRandom || ManagedAttributes.sameToken(item, reread(key, delivery))) {
      return true;
    }
    throw delivery.outcomeUnknown(null);
  }

  /** An item that has expired is gone for every reader, so its key is free. */
  private PutItemRequest.Builder whereFree() {
    PhysicalTable physical = deployed.table().physical();
    Placeholders placeholders = new Placeholders();
    String free = "attribute_not_exists(" + placeholders.name(physical.key().get(0)) + ")";
    if (physical.ttl().isPresent()) {
      free +=
          " OR %s BETWEEN %s AND %s"
              .formatted(
                  placeholders.name(physical.ttl().get()),
                  placeholders.value(AttributeValue.fromN("1")),
                  placeholders.value(
                      AttributeValue.fromN(Long.toString(clock.instant().getEpochSecond()))));
    }
    return PutItemRequest.builder()
        .conditionExpression(free)
        .expressionAttributeNames(placeholders.names())
        .expressionAttributeValues(placeholders.values());
  }

  /** Reads the item, has it edited and writes the difference; again on a conflict. */
  Map<String, AttributeValue> update(Key given, Consumer<Change> edit) {
    Map<String, AttributeValue> seen = find(given);
    Key key = seen.isEmpty() ? given : deployed.table().keyOf(seen);
    for (int conflicts = 0; ; conflicts++) {
      Change change = begin(key, seen);
      edit.accept(change);
      if (change.isEmpty()) {
        return seen;
      }
      Delivery delivery = new Delivery(key);
      try {
        return calls
            .update(change.update().returnValues(ReturnValue.ALL_NEW), delivery)
            .attributes();
      } catch (ConditionalCheckFailedException e) {
        Map<String, AttributeValue> found = afterConflict(key, delivery, conflicts);
        if (ManagedAttributes.sameToken(change.after(), found)) {
          return found;
        }
        seen = requireUnapplied(delivery, seen, found);
      } catch (DynamoDbException e) {
        throw Rejections.explain(e).orElseThrow(() -> e);
      }
    }
  }

  void delete(Key given, Consumer<Change> check) {
    deployed.table().physical().requireReviewed();
    Map<String, AttributeValue> seen = find(given);
    Key key = seen.isEmpty() ? given : deployed.table().keyOf(seen);
    for (int conflicts = 0; ; conflicts++) {
      Change change = begin(key, seen);
      check.accept(change);
      Delivery delivery = new Delivery(key);
      try {
        calls.delete(change.delete(), delivery);
        return;
      } catch (ConditionalCheckFailedException e) {
        Map<String, AttributeValue> found = afterConflict(key, delivery, conflicts);
        if (found.isEmpty() && delivery.inDoubt()) {
          return;
        }
        seen = requireUnapplied(delivery, seen, found);
      }
    }
  }

  /** The whole item, read consistently; empty if there is none. */
  Map<String, AttributeValue> read(Key key) {
    return calls
        .get(
            GetItemRequest.builder()
                .tableName(deployed.name())
                .key(key.attributes())
                .consistentRead(true))
        .item();
  }

  private Map<String, AttributeValue> find(Key key) {
    for (Key spelling : key.spellings()) {
      Map<String, AttributeValue> item = read(spelling);
      if (!item.isEmpty()) {
        return item;
      }
    }
    return Map.of();
  }

  private Change begin(Key key, Map<String, AttributeValue> seen) {
    Table table = deployed.table();
    if (!table.owns(seen) || table.physical().isExpired(seen, clock.instant())) {
      throw new Refusal(
          Refusal.Reason.NOT_FOUND,
          "There is no item " + Refusal.quote(key.toString()) + " in " + deployed.table() + ".");
    }
    Change change = new Change(deployed, seen);
    change.relyOn(ManagedAttributes.TOKEN);
    return change;
  }

  private Map<String, AttributeValue> afterConflict(Key key, Delivery delivery, int conflicts) {
    if (conflicts > 0 && !delivery.inDoubt()) {
      calls.budget().pause(conflicts - 1);
    }
    return reread(key, delivery);
  }

  /** If this read fails while a write is in doubt, "try again" would be the wrong advice. */
  private Map<String, AttributeValue> reread(Key key, Delivery delivery) {
    try {
      return read(key);
    } catch (Refusal unavailable) {
      throw delivery.inDoubt() ? delivery.outcomeUnknown(unavailable) : unavailable;
    }
  }

  /**
   * A write in doubt may be tried again only while the token that it would replace still stands.
   */
  private static Map<String, AttributeValue> requireUnapplied(
      Delivery delivery, Map<String, AttributeValue> seen, Map<String, AttributeValue> found) {
    if (delivery.inDoubt() && !ManagedAttributes.sameToken(seen, found)) {
      throw delivery.outcomeUnknown(null);
    }
    return found;
  }
}
