package dev.leanindex.indexes.write;

import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.calls.Budget;
import dev.leanindex.indexes.internal.calls.Calls;
import dev.leanindex.indexes.internal.calls.Clause;
import dev.leanindex.indexes.internal.calls.Delivery;
import dev.leanindex.indexes.internal.calls.Placeholders;
import dev.leanindex.indexes.internal.changes.Change;
import dev.leanindex.indexes.internal.changes.Rejections;
import dev.leanindex.indexes.internal.changes.Token;
import dev.leanindex.indexes.internal.changes.WriteRegion;
import dev.leanindex.indexes.internal.items.Expiry;
import dev.leanindex.indexes.internal.values.Attributes;
import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.Key;
import dev.leanindex.indexes.schema.PhysicalTable;
import dev.leanindex.indexes.schema.Table;
import java.time.Clock;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.ConditionalCheckFailedException;
import software.amazon.awssdk.services.dynamodb.model.DynamoDbException;
import software.amazon.awssdk.services.dynamodb.model.GetItemRequest;
import software.amazon.awssdk.services.dynamodb.model.PutItemRequest;
import software.amazon.awssdk.services.dynamodb.model.ReturnValue;
import software.amazon.awssdk.services.dynamodb.model.ReturnValuesOnConditionCheckFailure;

/**
 * Applies each write at most once. Every write stores a new token. One that has seen its item is
 * conditional on the old token, so a copy that the SDK sends again fails, and the stored token
 * tells why. A blind one cannot be, so it is sent only once. If the item then shows that it was not
 * applied, one that has seen the item takes its place, and its later token shuts the first one out.
 *
 * <p>A store is for one write.
 */
final class Store {
  private static final ReturnValuesOnConditionCheckFailure WITH_ITEM =
      ReturnValuesOnConditionCheckFailure.ALL_OLD;

  private final DynamoDbClient client;
  private final DeployedTable deployed;
  private final Calls calls;
  private final Clock clock;
  private final WriteRegion region;

  /** Those of the attempts so far, any of which may yet arrive. */
  private final Set<AttributeValue> tokens = new HashSet<>();

  /** An attempt of which nobody has said that it was not applied. */
  private @Nullable Delivery doubt;

  Store(
      DynamoDbClient client,
      DeployedTable deployed,
      Budget budget,
      Clock clock,
      WriteRegion region) {
    this.region = region;
    this.client = client;
    this.deployed = deployed;
    this.calls = new Calls(client, budget);
    this.clock = clock;
  }

  /** The item that has a key, and whether it is the one that was to be inserted. */
  record Occupant(Map<String, AttributeValue> item, boolean isNew) {}

  /** Stores a new item, unless another has its key. */
  Occupant insert(Map<String, AttributeValue> first, boolean keyIsRandom) {
    Field version = deployed.table().version().orElse(null);
    Map<String, AttributeValue> item = new HashMap<>(first);
    Map<String, AttributeValue> expired = Map.of();
    while (true) {
      Delivery delivery = new Delivery(deployed.table().keyOf(item));
      Instant now = clock.instant();
      try {
        calls.put(whereFree(expired, now).tableName(deployed.name()).item(item), delivery);
        return new Occupant(item, true);
      } catch (ConditionalCheckFailedException e) {
        boolean ours = Token.isSame(item, e.item());
        if (version != null && !ours && Expiry.isDue(deployed.table().physical(), e.item(), now)) {
          // Another library may still hold the expired item, so the count goes on from there.
          expired = e.item();
          item.put(version.attribute(), version.versionAfter(expired));
          continue;
        }
        // With an idempotency key, the stored hash tells whose item it is better than a token can.
        if (!delivery.inDoubt() || item.containsKey(ManagedAttributes.INPUT_HASH)) {
          return new Occupant(e.item(), false);
        }
        if (keyIsRandom || ours) {
          return new Occupant(item, true);
        }
        throw delivery.outcomeUnknown(null);
      }
    }
  }

  /** An item that has expired is gone for every reader, so its key is free. */
  private PutItemRequest.Builder whereFree(Map<String, AttributeValue> expired, Instant now) {
    PhysicalTable physical = deployed.table().physical();
    Placeholders placeholders = new Placeholders();
    Clause counted =
        deployed
            .table()
            .version()
            .map(version -> Clause.is(version.attribute(), version.storedIn(expired)))
            .orElse(Clause.always());
    Clause free = Clause.missing(physical.key().get(0)).or(Expiry.due(physical, now).and(counted));
    return PutItemRequest.builder()
        .conditionExpression(free.spell(placeholders.speller()))
        .expressionAttributeNames(placeholders.names())
        .expressionAttributeValues(placeholders.values())
        .returnValuesOnConditionCheckFailure(WITH_ITEM);
  }

  /** Sends the blind change. If that does not fit the item, has the item edited after all. */
  Map<String, AttributeValue> update(Key key, Change blind, Consumer<Change> edit) {
    Delivery delivery = Delivery.once(key);
    try {
      return mended(send(blind, delivery));
    } catch (Refusal | DynamoDbException e) {
      Map<String, AttributeValue> found = afterBlind(key, delivery, e);
      if (isOurs(found)) {
        return mended(found);
      }
      if (!delivery.inDoubt() || isNeedless(key, found, edit)) {
        return update(found, key, edit);
      }
      Token token = Token.of(blind.after()).orElseThrow();
      return again(
          delivery,
          token.isYetToReach(found, false),
          e,
          () -> {
            // Until no token from here on, not even one that is overtaken, lets the first one in.
            long wait = 2 * Token.SLACK_MILLIS;
            long passed = Math.max(0, System.currentTimeMillis() - token.millis());
            calls.budget().meter().sleep(Math.max(0, wait - passed));
            return update(found, key, edit);
          });
    }
  }

  /** Has the item edited and writes the difference; again on a conflict. */
  Map<String, AttributeValue> update(
      Map<String, AttributeValue> first, Key given, Consumer<Change> edit) {
    Map<String, AttributeValue> seen = first;
    Key key = seen.isEmpty() ? given : deployed.table().keyOf(seen);
    for (int conflicts = 0; ; conflicts++) {
      Change change = begin(key, seen);
      edit.accept(change);
      if (change.isEmpty()) {
        return seen;
      }
      Delivery delivery = new Delivery(key);
      try {
        return send(change, delivery);
      } catch (ConditionalCheckFailedException e) {
        if (isOurs(e.item())) {
          return e.item();
        }
        seen = afterConflict(key, seen, e.item(), delivery, conflicts);
      } catch (DynamoDbException e) {
        throw Rejections.explain(e).orElseThrow(() -> e);
      }
    }
  }

  /** Deletes whichever item of the entity has the key. */
  void delete(Key key) {
    Delivery delivery = Delivery.once(key);
    Map<String, AttributeValue> identity = NewItem.identity(deployed.table(), key);
    if (!deployed.table().owns(identity)) {
      delete(find(key), key, change -> {});
      return;
    }
    Change blind = Change.unread(deployed, identity, clock.instant());
    Token token = Token.now();
    blind.require(token.notOvertaken(0));
    try {
      calls.delete(blind.delete().returnValuesOnConditionCheckFailure(WITH_ITEM), delivery);
    } catch (Refusal | DynamoDbException e) {
      Map<String, AttributeValue> found = afterBlind(key, delivery, e);
      if (!delivery.inDoubt()) {
        delete(found, key, change -> {});
      } else if (!found.isEmpty()) {
        again(
            delivery,
            token.isYetToReach(found, true),
            e,
            () -> {
              delete(found, key, change -> {});
              return Map.of();
            });
      }
    }
  }

  /** Deletes the item while it passes the check. */
  void delete(Map<String, AttributeValue> first, Key given, Consumer<Change> check) {
    Map<String, AttributeValue> seen = first;
    Key key = seen.isEmpty() ? given : deployed.table().keyOf(seen);
    for (int conflicts = 0; ; conflicts++) {
      Change change = begin(key, seen);
      check.accept(change);
      Delivery delivery = new Delivery(key);
      try {
        calls.delete(change.delete().returnValuesOnConditionCheckFailure(WITH_ITEM), delivery);
        return;
      } catch (ConditionalCheckFailedException e) {
        if (e.item().isEmpty() && (delivery.inDoubt() || doubt != null)) {
          return;
        }
        seen = afterConflict(key, seen, e.item(), delivery, conflicts);
      }
    }
  }

  /** The whole item, read consistently; empty if there is none. */
  Map<String, AttributeValue> find(Key key) {
    return find(key.spellings());
  }

  private Map<String, AttributeValue> find(List<Key> spellings) {
    for (Key spelling : spellings) {
      Map<String, AttributeValue> item =
          calls
              .get(
                  GetItemRequest.builder()
                      .tableName(deployed.name())
                      .key(spelling.attributes())
                      .consistentRead(true))
              .item();
      if (!item.isEmpty()) {
        return item;
      }
    }
    return Map.of();
  }

  /**
   * Writes in place of a blind attempt that is in doubt. Until that succeeds the first may still
   * arrive, so no refusal is certain, and a claim must not go on to another item.
   */
  private Map<String, AttributeValue> again(
      Delivery first,
      boolean notApplied,
      RuntimeException failure,
      Supplier<Map<String, AttributeValue>> write) {
    if (!notApplied || first.timedOut()) {
      throw first.outcomeUnknown(failure);
    }
    doubt = first;
    try {
      return write.get();
    } catch (Refusal | DynamoDbException e) {
      throw first.outcomeUnknown(e);
    }
  }

  private boolean isOurs(Map<String, AttributeValue> item) {
    return tokens.contains(item.getOrDefault(Token.ATTRIBUTE, Attributes.NULL));
  }

  private Map<String, AttributeValue> send(Change change, Delivery delivery) {
    tokens.add(change.after().get(Token.ATTRIBUTE));
    return calls
        .update(
            change
                .update()
                .returnValues(ReturnValue.ALL_NEW)
                .returnValuesOnConditionCheckFailure(WITH_ITEM),
            delivery)
        .attributes();
  }

  /**
   * A blind change leaves the keys that it does not affect, which another writer may have spoilt.
   */
  private Map<String, AttributeValue> mended(Map<String, AttributeValue> item) {
    try {
      new Reconciler(client, deployed.deployment(), region, change -> {})
          .reconcile(item, calls.budget());
      return item;
    } catch (Refusal | DynamoDbException leftToTheStreamHandler) {
      return item;
    }
  }

  private Change begin(Key key, Map<String, AttributeValue> seen) {
    Table table = deployed.table();
    if (!table.owns(seen) || Expiry.isDue(table.physical(), seen, clock.instant())) {
      throw new Refusal(
          Refusal.Reason.NOT_FOUND,
          "There is no item " + Refusal.quote(key.toString()) + " in " + deployed.table() + ".");
    }
    Change change = new Change(deployed, seen);
    change.relyOn(Token.ATTRIBUTE);
    return change;
  }

  /** The item, once a blind write has failed. The write that follows gets the SDK's retries. */
  private Map<String, AttributeValue> afterBlind(
      Key key, Delivery delivery, RuntimeException failure) {
    List<Key> spellings = key.spellings();
    if (failure instanceof ConditionalCheckFailedException e) {
      return e.item().isEmpty() ? find(spellings.subList(1, spellings.size())) : e.item();
    }
    if (failure instanceof DynamoDbException e && !Rejections.isInvalid(e)) {
      throw e;
    }
    try {
      return find(spellings);
    } catch (Refusal unavailable) {
      // While a write is in doubt, "try again" would be the wrong advice.
      throw delivery.inDoubt() ? delivery.outcomeUnknown(unavailable) : unavailable;
    }
  }

  /** A blind write in doubt needs no proof if the item is as it was to be made. */
  private boolean isNeedless(Key key, Map<String, AttributeValue> item, Consumer<Change> edit) {
    try {
      Change change = begin(key, item);
      edit.accept(change);
      return change.isEmpty();
    } catch (Refusal perhapsOfOurOwnDoing) {
      return false;
    }
  }

  /**
   * The item to start again from. A write in doubt may do so only while the token that it would
   * replace still stands.
   */
  private Map<String, AttributeValue> afterConflict(
      Key key,
      Map<String, AttributeValue> seen,
      Map<String, AttributeValue> found,
      Delivery delivery,
      int conflicts) {
    doubt = delivery.inDoubt() ? delivery : doubt;
    requireUntouched(seen, found);
    if (conflicts == 0 || found.isEmpty()) {
      return found;
    }
    calls.budget().meter().pause(conflicts - 1);
    Map<String, AttributeValue> latest = find(key);
    requireUntouched(seen, latest);
    return latest;
  }

  private void requireUntouched(Map<String, AttributeValue> seen, Map<String, AttributeValue> now) {
    if (doubt != null && !Token.isSame(seen, now)) {
      throw doubt.outcomeUnknown(null);
    }
  }
}
