package dev.leanindex.indexes.read;

import dev.leanindex.indexes.schema.Attributes;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.Index;
import dev.leanindex.indexes.schema.Item;
import dev.leanindex.indexes.schema.Placement;
import dev.leanindex.indexes.schema.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** Makes items from what DynamoDB returned, and rechecks that each belongs where it was found. */
final class ItemReader {

  private final ReadContext context;
  private final Scope scope;
  private final @Nullable Index source;
  private final Map<Table, Function<Map<String, AttributeValue>, Item>> readers = new HashMap<>();

  /** For rows of that index, or with null for items of the table. */
  ItemReader(ReadContext context, @Nullable Index source) {
    this.context = context;
    this.scope = context.scope();
    this.source = source;
  }

  /** An item of the table, unless it is of another entity or has expired. */
  Optional<Item> read(Map<String, AttributeValue> stored) {
    return read(context.entityOf(stored, true), stored, null, null);
  }

  /** Empty without an entity, or if its fields show that it does not belong under these keys. */
  Optional<Item> read(
      @Nullable Table entity,
      Map<String, AttributeValue> stored,
      @Nullable Index list,
      Placement.@Nullable In keys) {
    if (entity == null) {
      return Optional.empty();
    }
    Map<String, AttributeValue> item = entity.unpack(stored);
    if (list != null
        && keys != null
        && !list.isTableItself()
        && !belongs(entity, item, list, keys)) {
      return Optional.empty();
    }
    return Optional.of(readers.computeIfAbsent(entity, this::reader).apply(item));
  }

  private boolean belongs(
      Table entity, Map<String, AttributeValue> item, Index list, Placement.In keys) {
    Index declared = scope.declared(entity, list);
    if (declared != null) {
      return declared.admits(item, keys, field -> source == null || entity.projects(source, field));
    }
    return source != null
        || (Selection.storedKeys(list, item) instanceof Placement.In in
            && Attributes.same(in.partition(), keys.partition())
            && Attributes.same(in.sort(), keys.sort()));
  }

  private Function<Map<String, AttributeValue>, Item> reader(Table entity) {
    List<Field> wanted = context.view().fieldsOf(entity);
    wanted.removeIf(field -> source != null && !entity.projects(source, field));
    return entity.unpackedReader(wanted, scope.isCollection());
  }
}
