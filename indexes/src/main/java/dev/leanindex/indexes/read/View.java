package dev.leanindex.indexes.read;

import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.Table;
import java.util.ArrayList;
import java.util.List;

/**
 * What a read returns of each item. The key always comes along.
 *
 * @param maxWeight the most that the items of one answer may weigh together
 */
public record View(List<Field> fields, Mode mode, long maxWeight, Scale scale) {

  /** How far a read goes for its fields. */
  public enum Mode {
    /** From the index if it covers the fields, otherwise from the table. */
    CHEAPEST,
    /** Only what the index holds. */
    FIRST_HOP,
    /** Always from the table, with a consistent read. */
    CONSISTENT
  }

  public View {
    fields = List.copyOf(fields);
  }

  /** These fields, by the cheapest way, however much they weigh. */
  public static View of(List<Field> fields) {
    return new View(fields, Mode.CHEAPEST, Long.MAX_VALUE, item -> 0);
  }

  public View in(Mode other) {
    return new View(fields, other, maxWeight, scale);
  }

  public View weighingAtMost(long limit, Scale weigh) {
    return new View(fields, mode, limit, weigh);
  }

  /** Those of its fields that are this entity's. */
  List<Field> fieldsOf(Table entity) {
    List<Field> own = new ArrayList<>(fields);
    own.retainAll(entity.fields());
    return own;
  }

  boolean hasLargeField() {
    for (Field field : fields) {
      if (field.kind().isLarge()) {
        return true;
      }
    }
    return false;
  }

  boolean isConsistent() {
    return mode == Mode.CONSISTENT;
  }
}
