package dev.leanindex.operations.cost;

import static dev.leanindex.operations.internal.formats.NumberText.number;

import dev.leanindex.functions.catalog.Resource;
import dev.leanindex.operations.connect.Target;
import java.util.ArrayList;
import java.util.List;

/**
 * The shape of a real table, or of one of its entities or collections, from the start of a Scan.
 * That runs in the order of hashed partition keys, which has nothing to do with an item's size.
 *
 * @param name the table, entity or collection that the shape is of
 * @param sampled the items that were read
 * @param matched those of them that the shape is of
 * @param undeclared those of them that fit no entity
 * @param partitions the partitions that they are in
 * @param complete whether they are the whole table
 * @param counted whether the number of items is known; if not, it is that of the sample
 * @param readUnits what taking the sample consumed
 * @param lists those on an index that have a row in the sample
 */
public record TableSample(
    String table,
    String name,
    TableShape shape,
    int sampled,
    int matched,
    int undeclared,
    int partitions,
    boolean complete,
    boolean counted,
    double readUnits,
    List<ListSample> lists) {

  /** Below this, the mix of entities in a sample is that of a few partitions. */
  private static final int ENOUGH_PARTITIONS = 20;

  public TableSample {
    lists = List.copyOf(lists);
  }

  /** Of one entity or collection, from at most so many items of its table. */
  public static TableSample take(Target target, Resource resource, int most) {
    SampleScope scope = new SampleScope(resource.physical(), resource, null);
    return SampledItems.take(target.connection(), scope.table(), most).of(scope);
  }

  public String describe() {
    String read =
        "Sampled %s items of %s for %s read units."
            .formatted(number(sampled), table, number(readUnits));
    if (!name.equals(table)) {
      return "%s Of those, %s has %s.".formatted(read, name, number(matched));
    }
    return undeclared == 0 ? read : "%s Undeclared: %s.".formatted(read, number(undeclared));
  }

  /** What makes the figures less sure than they look. */
  public List<String> caveats(Workload workload) {
    List<String> caveats = new ArrayList<>();
    if (!counted && !workload.gives("items")) {
      caveats.add(
          "DynamoDB has no count of this table yet, so only the sample is priced. Set --items.");
    }
    if (!complete && partitions < Math.min(ENOUGH_PARTITIONS, sampled)) {
      caveats.add(
          "The sample is from only %d of the table's partitions, and the others may differ."
              .formatted(partitions));
    }
    return caveats;
  }
}
