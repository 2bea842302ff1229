package dev.leanindex.indexes.read;

import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.Index;
import dev.leanindex.indexes.schema.Item;
import dev.leanindex.indexes.schema.Placement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** Makes items from the rows of one index, with no second hop. */
final class RowReader {
  private final Index index;
  private final Predicate<Field> held;
  private final Function<Map<String, AttributeValue>, Item> reader;

  RowReader(ReadContext context, Index index) {
    this.index = index;
    held = field -> context.table().projects(index, field);
    List<Field> wanted = new ArrayList<>(context.view().fields());
    wanted.removeIf(held.negate());
    reader = context.table().readerOf(wanted);
  }

  /** Empty if the row's own fields show that it does not belong under these keys. */
  Optional<Item> read(Row row, Placement.In keys) {
    return index.admits(row.attributes(), keys, held)
        ? Optional.of(reader.apply(row.attributes()))
        : Optional.empty();
  }
}
