package dev.leanindex.indexes.write;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.Refusal.Reason;
import dev.leanindex.indexes.calls.Budget;
import dev.leanindex.indexes.internal.calls.Calls;
import dev.leanindex.indexes.internal.changes.Change;
import dev.leanindex.indexes.internal.changes.KeyChanges;
import dev.leanindex.indexes.internal.changes.WriteRegion;
import dev.leanindex.indexes.internal.items.ItemValues;
import dev.leanindex.indexes.internal.values.Attributes;
import dev.leanindex.indexes.read.Reader;
import dev.leanindex.indexes.read.Selection;
import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.Item;
import dev.leanindex.indexes.schema.Key;
import dev.leanindex.indexes.schema.Table;
import java.time.Clock;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * Writes one entity, with the derived keys in the same call. Input is by field name, as Strings,
 * Booleans, Numbers, enums, UUIDs, times, dates, bytes, Collections or Maps, and is validated
 * before anything is sent. A write reads its item first only if a condition cannot stand in for it.
 */
public final class Writer {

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
  private final Reader reader;
  private final WriteRegion region;

  public Writer(DynamoDbClient client, DeployedTable deployed, Clock clock) {
    this.client = client;
    this.deployed = deployed;
    this.table = deployed.table();
    this.clock = clock;
    reader = new Reader(client, deployed, clock);
    region = WriteRegion.ifDeclared(client, deployed.deployment(), clock);
  }

  /** With an idempotency key, a repeat of the same input returns the item as it now stands. */
  public Item create(
      Map<String, ? extends @Nullable Object> input,
      @Nullable String idempotencyKey,
      Budget budget) {
    NewItem item =
        NewItem.of(deployed, Input.forCreate(table, input), idempotencyKey, clock.instant());
    Key key = table.keyOf(item.attributes());
    Store.Occupant occupant = store(budget).insert(item.attributes(), item.keyIsRandom());
    if (occupant.isNew()) {
      return ItemValues.of(table, occupant.item());
    }
    if (idempotencyKey == null) {
      throw new Refusal(
          Reason.ALREADY_EXISTS,
          "%s %s is taken.".formatted(keyNames(), Refusal.quote(key.toString())));
    }
    if (!Attributes.same(
        occupant.item().get(ManagedAttributes.INPUT_HASH),
        item.attributes().get(ManagedAttributes.INPUT_HASH))) {
      throw new Refusal(
          Reason.IDEMPOTENCY_KEY_REUSED, "This Idempotency-Key was used with another body.");
    }
    return ItemValues.of(table, occupant.item());
  }

  /** A merge patch: null removes a field, or restores its default if it has one. */
  public Item patch(
      Key key,
      Map<String, ? extends @Nullable Object> patch,
      Precondition precondition,
      Budget budget) {
    return edit(key, precondition, Input.forPatch(table, patch).asPatch(), budget);
  }

  public Item apply(Key key, Action action, Precondition precondition, Budget budget) {
    return edit(key, precondition, action.asEdit(), budget);
  }

  public void delete(Key key, Precondition precondition, Budget budget) {
    table.physical().requireReviewed();
    Store store = store(budget);
    if (precondition.needsItem()) {
      store.delete(store.find(key), key, change -> precondition.enforce(table, change));
    } else {
      store.delete(key);
    }
  }

  /**
   * Patches the first item of the selection, with a patch that takes it out. No two callers get the
   * same item, and those that collide spread over the next few. Empty means that the whole index
   * was searched.
   */
  public Optional<Item> claim(
      Selection selection, Map<String, ? extends @Nullable Object> patch, Budget budget) {
    Edit edit = Input.forPatch(table, patch).asPatch();
    region.require(deployed.name(), budget);
    Selection list = selection.within(deployed.deployment(), null);
    return new Claim(deployed, list, edit, new Calls(client, budget), clock)
        .take(
            () -> reader.candidates(list, budget),
            (key, taking) -> edit(key, Precondition.NONE, taking, budget));
  }

  /**
   * Stores an item that was exported, with the times that writes otherwise keep. Overwriting
   * replaces every declared field, except a fixed one that the input lacks, and leaves other
   * writers' attributes.
   */
  public Restored restore(
      Map<String, ? extends @Nullable Object> input, boolean overwrite, Budget budget) {
    return restore(input, Map.of(), overwrite, budget);
  }

  /** The same with undeclared attributes, which are stored as they are, in the same write. */
  @API(status = INTERNAL)
  public Restored restore(
      Map<String, ? extends @Nullable Object> input,
      Map<String, AttributeValue> others,
      boolean overwrite,
      Budget budget) {
    Input given = Input.forRestore(table, input);
    NewItem item = NewItem.of(deployed, given, null, clock.instant());
    Map<String, AttributeValue> whole = new HashMap<>(others);
    whole.putAll(item.attributes());
    SizeLimit.check(whole);
    Store store = store(budget);
    Store.Occupant occupant = store.insert(whole, item.keyIsRandom());
    if (occupant.isNew()) {
      return Restored.CREATED;
    }
    if (!overwrite) {
      return Restored.SKIPPED;
    }
    Map<String, AttributeValue> wanted = table.layout().unpack(item.attributes());
    store.update(
        occupant.item(),
        table.keyOf(wanted),
        change -> {
          List<Field> disputed =
              KeyChanges.of(deployed.deployment(), change.before()).disputedSources();
          for (Field field : table.fields()) {
            // To store the same value in our spelling would remake the application's key.
            Object value = disputed.contains(field) ? field.read(change.before()) : null;
            boolean stays =
                field.isVersion()
                    || (value != null && value.equals(field.read(wanted)))
                    || (field.isFixed() && !given.has(field) && field.read(change.before()) != null)
                    || (!field.isStored() && table.keyFields().contains(field));
            change.set(field, (stays ? change.before() : wanted).get(field.place()));
          }
          others.forEach(change::set);
          seal(change);
        });
    return Restored.OVERWRITTEN;
  }

  private Item edit(Key key, Precondition precondition, Edit edit, Budget budget) {
    Consumer<Change> onItem =
        change -> {
          Instant now = clock.instant();
          precondition.enforce(table, change);
          edit.steps().accept(change, now);
          if (!change.isEmpty()) {
            ManagedAttributes.stampTimes(deployed, change, now);
          }
          seal(change);
        };
    Store store = store(budget);
    Optional<Change> blind =
        precondition.needsItem()
            ? Optional.empty()
            : BlindChange.of(deployed, key, edit, clock.instant());
    return ItemValues.of(
        table,
        blind.isPresent()
            ? store.update(key, blind.get(), onItem)
            : store.update(store.find(key), key, onItem));
  }

  /** A change that changes nothing stays empty, and so writes nothing. */
  private void seal(Change change) {
    if (!change.isEmpty()) {
      change.countVersion();
      ManagedAttributes.deriveKeysAndSign(deployed, change);
      SizeLimit.checkGrowth(table, change);
    }
  }

  private String keyNames() {
    return String.join("/", table.keyFields().stream().map(Field::name).toList());
  }

  private Store store(Budget budget) {
    region.require(deployed.name(), budget);
    return new Store(client, deployed, budget, clock, region);
  }
}
