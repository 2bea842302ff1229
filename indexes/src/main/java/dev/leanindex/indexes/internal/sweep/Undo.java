package dev.leanindex.indexes.internal.sweep;

import dev.leanindex.indexes.calls.Budget;
import dev.leanindex.indexes.internal.calls.BatchGet;
import dev.leanindex.indexes.internal.calls.Calls;
import dev.leanindex.indexes.internal.calls.Delivery;
import dev.leanindex.indexes.internal.changes.Change;
import dev.leanindex.indexes.internal.changes.Correction;
import dev.leanindex.indexes.internal.changes.Rejections;
import dev.leanindex.indexes.internal.keys.SideKeys;
import dev.leanindex.indexes.internal.placement.SideTable;
import dev.leanindex.indexes.internal.side.SideRows;
import dev.leanindex.indexes.internal.values.Attributes;
import dev.leanindex.indexes.schema.Deployment;
import dev.leanindex.indexes.schema.Key;
import dev.leanindex.indexes.write.Reconciler.Outcome;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.ConditionalCheckFailedException;
import software.amazon.awssdk.services.dynamodb.model.DynamoDbException;
import software.amazon.awssdk.services.dynamodb.model.ReturnValuesOnConditionCheckFailure;

/** Takes a repair's {@link Correction}s back. It derives nothing, so any declaration will do. */
public record Undo(DynamoDbClient client, Deployment deployed) {

  /** A row is replaced unseen, so its content has to be read for the note. */
  public Correction ofRows(
      @Nullable Key item, List<String> sources, Collection<Key> rows, Budget budget) {
    Calls calls = new Calls(client, budget);
    Map<Key, Map<String, AttributeValue>> stored = new HashMap<>();
    for (List<Key> chunk : BatchGet.chunks(rows, BatchGet.MAX_KEYS)) {
      stored.putAll(new BatchGet(side(), chunk, List.of()).fetch(calls, true));
    }
    return new Correction(
        item == null ? Map.of() : item.attributes(),
        item == null
            ? Map.of()
            : Correction.valuesOf(
                new BatchGet(deployed, List.of(item), sources)
                    .fetch(calls, true)
                    .getOrDefault(item, Map.of()),
                sources),
        Map.of(),
        Map.of(),
        rows.stream()
            .map(row -> new Correction.Row(row.attributes(), stored.getOrDefault(row, Map.of())))
            .toList());
  }

  /**
   * {@code UNCHANGED} if the item is as it was already, and {@code SUPERSEDED} if it is no longer
   * as the repair left it.
   */
  public Outcome revert(Correction made, Budget budget) {
    return made.rows().isEmpty() ? revertKeys(made, budget) : revertRows(made, budget);
  }

  private Outcome revertKeys(Correction made, Budget budget) {
    Map<String, AttributeValue> left = new HashMap<>(made.key());
    List.of(made.fields(), made.now())
        .forEach(values -> values.forEach((name, value) -> left.compute(name, (it, old) -> value)));
    Change change = Change.undeclared(deployed, left);
    made.was().forEach(change::set);
    made.fields().keySet().forEach(change::relyOn);
    made.now().keySet().forEach(change::relyOn);
    if (change.isEmpty()) {
      return Outcome.UNCHANGED;
    }
    Delivery delivery = new Delivery(deployed.table().keyOf(left));
    try {
      new Calls(client, budget)
          .update(
              change
                  .update()
                  .returnValuesOnConditionCheckFailure(ReturnValuesOnConditionCheckFailure.ALL_OLD),
              delivery);
      return Outcome.REPAIRED;
    } catch (ConditionalCheckFailedException e) {
      if (e.item().isEmpty() || !has(e.item(), made.was())) {
        return Outcome.SUPERSEDED;
      }
      return delivery.inDoubt() ? Outcome.REPAIRED : Outcome.UNCHANGED;
    } catch (DynamoDbException e) {
      if (Rejections.explain(e).isEmpty()) {
        throw e;
      }
      return Outcome.REJECTED;
    }
  }

  private Outcome revertRows(Correction made, Budget budget) {
    Map<Key, Map<String, AttributeValue>> wanted = new HashMap<>();
    List<Key> rows = new ArrayList<>();
    for (Correction.Row row : made.rows()) {
      rows.add(SideTable.keyOf(row.key()));
      if (!row.was().isEmpty()) {
        wanted.put(SideTable.keyOf(row.key()), row.was());
      }
    }
    Key item = made.key().isEmpty() ? null : deployed.table().keyOf(made.key());
    Correction found = ofRows(item, List.copyOf(made.fields().keySet()), rows, budget);
    if (!has(found.fields(), made.fields())) {
      return Outcome.SUPERSEDED;
    }
    List<Key> differing = new ArrayList<>();
    for (int i = 0; i < rows.size(); i++) {
      if (!Attributes.same(
          AttributeValue.fromM(found.rows().get(i).was()),
          AttributeValue.fromM(made.rows().get(i).was()))) {
        differing.add(rows.get(i));
      }
    }
    SideRows.write(new Calls(client, budget), side(), differing, wanted);
    return differing.isEmpty() ? Outcome.UNCHANGED : Outcome.REPAIRED;
  }

  private static boolean has(
      Map<String, ? extends @Nullable AttributeValue> item,
      Map<String, @Nullable AttributeValue> values) {
    return values.entrySet().stream()
        .allMatch(one -> Attributes.same(item.get(one.getKey()), one.getValue()));
  }

  private Deployment side() {
    return Deployment.of(Deployment.SIDE_TABLE, deployed.name() + SideKeys.SUFFIX);
  }
}
