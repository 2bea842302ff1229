package dev.leanindex.functions.internal.http;

import dev.leanindex.indexes.calls.Budget;
import dev.leanindex.indexes.internal.calls.Calls;
import dev.leanindex.indexes.internal.values.Attributes;
import dev.leanindex.indexes.read.Hops;
import dev.leanindex.indexes.read.Plan;
import dev.leanindex.indexes.read.Selection;
import dev.leanindex.indexes.read.View;
import dev.leanindex.indexes.schema.GlobalIndex;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.BatchGetItemResponse;
import software.amazon.awssdk.services.dynamodb.model.DynamoDbResponse;
import software.amazon.awssdk.services.dynamodb.model.QueryResponse;

/**
 * What made a page take a second hop.
 *
 * @param fields those that the index lacks
 * @param remedy null for a side table, whose rows can hold no fields, and for a local index, whose
 *     projection cannot change
 */
record SecondHop(List<String> fields, @Nullable Remedy remedy) {
  private static final double READ_BLOCK_BYTES = 4096;
  private static final double UNITS_PER_BLOCK = 0.5;

  /** A wider projection: what it would have saved on the page, and would add for each item. */
  record Remedy(
      List<String> projection,
      int callsSaved,
      double readUnitsSaved,
      long storedBytes,
      int writeUnitsPerCreate,
      int writeUnitsPerEdit) {}

  /** From the recorded replies. Empty unless it was a lack of fields that forced the hop. */
  static Optional<SecondHop> of(Selection selection, View view, Plan plan, Budget budget) {
    Map<String, Set<String>> missing =
        selection.scope().missing(plan.index(), view.fields(), view.mode() != View.Mode.FIRST_HOP);
    boolean forConsistency =
        view.mode() == View.Mode.CONSISTENT
            && !selection.scope().physical().isConsistent(plan.index());
    if (plan.hops() != Hops.TWO_HOP || forConsistency || missing.isEmpty()) {
      return Optional.empty();
    }
    Set<String> added = new LinkedHashSet<>();
    missing.values().forEach(added::addAll);
    Optional<GlobalIndex> index = selection.scope().physical().indexOf(plan.index());
    return Optional.of(
        new SecondHop(
            List.copyOf(missing.keySet()),
            index
                .filter(one -> !plan.index().isInSideTable() && !one.isLocal())
                .map(one -> remedy(one, added, budget))
                .orElse(null)));
  }

  private static Remedy remedy(GlobalIndex index, Set<String> added, Budget budget) {
    double addedBytes = averageBytes(added, budget);
    int queries = 0;
    int rows = 0;
    double rowBytes = 0;
    double units = 0;
    for (DynamoDbResponse response : budget.meter().responses()) {
      if (response instanceof QueryResponse query) {
        // The rows may hold more than was asked for, and then only their units tell of it.
        double blocks = Calls.units(query.consumedCapacity()) / UNITS_PER_BLOCK;
        long asked = query.items().stream().mapToLong(Attributes::size).sum();
        double bytes = Math.max((double) asked, (blocks - 1) * READ_BLOCK_BYTES);
        double wider = Math.ceil((bytes + query.count() * addedBytes) / READ_BLOCK_BYTES);
        units += UNITS_PER_BLOCK * Math.max(blocks, wider);
        rowBytes += bytes;
        rows += query.count();
        queries++;
      }
    }
    rowBytes /= Math.max(1, rows);
    Set<String> projection = new LinkedHashSet<>(index.included());
    projection.addAll(added);
    int widerRow = Attributes.writeUnits(Math.round(rowBytes + addedBytes));
    return new Remedy(
        List.copyOf(projection),
        budget.meter().responses().size() - queries,
        budget.readUnits() - units,
        Math.round(addedBytes),
        widerRow - Attributes.writeUnits(Math.round(rowBytes)),
        widerRow);
  }

  /** Of these attributes, in the items that the second hop fetched. */
  private static double averageBytes(Set<String> attributes, Budget budget) {
    return budget.meter().responses().stream()
        .filter(BatchGetItemResponse.class::isInstance)
        .flatMap(batch -> ((BatchGetItemResponse) batch).responses().values().stream())
        .flatMap(List::stream)
        .mapToLong(
            item -> {
              Map<String, AttributeValue> part = new HashMap<>(item);
              part.keySet().retainAll(attributes);
              return Attributes.size(part);
            })
        .average()
        .orElse(0);
  }
}
