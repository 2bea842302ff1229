package dev.leanindex.indexes.write;

import static org.apiguardian.api.API.Status.STABLE;

import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.Refusal.Reason;
import dev.leanindex.indexes.calls.Budget;
import dev.leanindex.indexes.calls.Calls;
import dev.leanindex.indexes.calls.Delivery;
import dev.leanindex.indexes.read.Reader;
import dev.leanindex.indexes.read.Selection;
import dev.leanindex.indexes.schema.Attributes;
import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.Item;
import dev.leanindex.indexes.schema.Key;
import dev.leanindex.indexes.schema.Table;
import java.time.Clock;
import java.time.Instant;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * Writes one entity, with the derived keys in the same call. Input is by field name, as Strings,
 * Booleans, Numbers, enums, UUIDs, times, dates, bytes, Collections or Maps, and is validated
 * before anything is sent.
 */
@API(status = STABLE)
public final class Writer {
  private static final Set<Reason> UNCLAIMABLE =
      EnumSet.of(
          Reason.NOT_FOUND,
          Reason.PRECONDITION_FAILED,
          Reason.ITEM_UNWRITABLE,
          Reason.ITEM_TOO_LARGE);

  /** What {@link #restore} did. */
  public enum Restored {
    CREATED,
    OVERWRITTEN,
    SKIPPED
  }

  private final DynamoDbClient client;
  private final DeployedTable deployed;
  private final Table table;
  private final Clock clock;

  public Writer(DynamoDbClient client, DeployedTable deployed, Clock clock) {
    this.client = client;
    this.deployed = deployed;
    this.table = deployed.table();
    this.clock = clock;
  }

  /** With an idempotency key, a repeat of the same input returns the item as it now stands. */
  public Item create(
      Map<String, ? extends @Nullable Object> input,
      @Nullable String idempotencyKey,
      Budget budget) {
    NewItem item =
        NewItem.of(deployed, Input.forCreate(table, input), idempotencyKey, clock.instant());
    Key key = table.keyOf(item.attributes());
    Store store = store(budget);
    if (store.insert(item.attributes(), item.keyIsRandom())) {
      return table.read(item.attributes());
    }
    if (idempotencyKey == null) {
      throw new Refusal(
          Reason.ALREADY_EXISTS,
          "%s %s is taken.".formatted(keyNames(), Refusal.quote(key.toString())));
    }
    Map<String, AttributeValue> earlier = store.read(key);
    if (earlier.isEmpty()) {
      throw new Delivery(key).outcomeUnknown(null);
    }
    if (!Attributes.same(
        earlier.get(ManagedAttributes.INPUT_HASH),
        item.attributes().get(ManagedAttributes.INPUT_HASH))) {
      throw new Refusal(
          Reason.IDEMPOTENCY_KEY_REUSED, "This Idempotency-Key was used with another body.");
    }
    return table.read(earlier);
  }

  /** A merge patch: null removes a field, or restores its default if it has one. */
  public Item patch(
      Key key,
      Map<String, ? extends @Nullable Object> patch,
      Precondition precondition,
      Budget budget) {
    return edit(key, precondition, Input.forPatch(table, patch)::mergeInto, budget);
  }

  public Item apply(Key key, Action action, Precondition precondition, Budget budget) {
    return edit(key, precondition, (change, now) -> action.applyTo(change), budget);
  }

  public void delete(Key key, Precondition precondition, Budget budget) {
    store(budget).delete(key, change -> precondition.enforce(table, change));
  }

  /**
   * Patches the first item of the selection, with a patch that takes it out. No two callers get the
   * same item. Empty means that the whole index was searched.
   */
  public Optional<Item> claim(
      Selection selection, Map<String, ? extends @Nullable Object> patch, Budget budget) {
    Input input = Input.forPatch(table, patch);
    Selection list = selection.within(deployed);
    BiConsumer<Change, Instant> take =
        (change, now) -> {
          if (!list.contains(change.before(), now)) {
            throw new Refusal(Reason.PRECONDITION_FAILED, "Another caller was first.");
          }
          input.mergeInto(change, now);
          if (list.contains(change.after(), now)) {
            throw Refusal.invalid("A claim must take its item out of the selection.");
          }
        };
    return new Reader(client, deployed, clock)
        .search(list, key -> tryClaim(key, take, budget), budget);
  }

  /**
   * Stores an item that was exported, with the fields that writes otherwise keep. Overwriting
   * replaces every declared field, except a fixed one that the input lacks, and leaves other
   * writers' attributes.
   */
  public Restored restore(
      Map<String, ? extends @Nullable Object> input, boolean overwrite, Budget budget) {
    Input given = Input.forRestore(table, input);
    NewItem item = NewItem.of(deployed, given, null, clock.instant());
    Store store = store(budget);
    if (store.insert(item.attributes(), item.keyIsRandom())) {
      return Restored.CREATED;
    }
    if (!overwrite) {
      return Restored.SKIPPED;
    }
    Map<String, AttributeValue> wanted = table.unpack(item.attributes());
    store.update(
        table.keyOf(wanted),
        change -> {
          for (Field field : table.fields()) {
            boolean stays =
                (field.isFixed() && !given.has(field) && field.read(change.before()) != null)
                    || (!field.isStored() && table.keyFields().contains(field));
            change.set(field, (stays ? change.before() : wanted).get(field.place()));
          }
          seal(change);
        });
    return Restored.OVERWRITTEN;
  }

  private Optional<Item> tryClaim(Key key, BiConsumer<Change, Instant> take, Budget budget) {
    try {
      return Optional.of(edit(key, Precondition.NONE, take, budget));
    } catch (Refusal refusal) {
      if (!UNCLAIMABLE.contains(refusal.reason())) {
        throw refusal;
      }
      return Optional.empty();
    }
  }

  private Item edit(
      Key key, Precondition precondition, BiConsumer<Change, Instant> edit, Budget budget) {
    return table.read(
        store(budget)
            .update(
                key,
                change -> {
                  Instant now = clock.instant();
                  precondition.enforce(table, change);
                  edit.accept(change, now);
                  if (!change.isEmpty()) {
                    ManagedAttributes.stampTimes(deployed, change, now);
                  }
                  seal(change);
                }));
  }

  /** A change that changes nothing stays empty, and so writes nothing. */
  private void seal(Change change) {
    if (!change.isEmpty()) {
      ManagedAttributes.deriveKeysAndSign(deployed, change);
      ManagedAttributes.checkGrowth(deployed, change);
    }
  }

  private String keyNames() {
    return String.join("/", table.keyFields().stream().map(Field::name).toList());
  }

  private Store store(Budget budget) {
    return new Store(deployed, new Calls(client, budget), clock);
  }
}
