package dev.leanindex.operations.cost;

import static org.apiguardian.api.API.Status.STABLE;

import org.apiguardian.api.API;

/**
 * What a table holds.
 *
 * @param indexes how many indexes hold an item, on average
 * @param keys a row of a keys-only index
 * @param included a row of an INCLUDE index, with its keys
 */
@API(status = STABLE)
public record TableShape(
    double items, double indexes, ItemSize keys, ItemSize included, ItemSize item) {
  static final TableShape DEFAULT =
      new TableShape(
          1_000_000, 1, ItemSize.of(100), ItemSize.of(ItemSize.KB), ItemSize.of(5 * ItemSize.KB));

  ItemSize row(Projection projection) {
    return switch (projection) {
      case KEYS_ONLY -> keys;
      case INCLUDE -> included;
      case ALL -> item;
    };
  }
}
