package dev.leanindex.operations.cost;

/**
 * What a table holds.
 *
 * @param indexes how many indexes hold an item, on average
 * @param keys a row of a keys-only index
 * @param included a row of an INCLUDE index, with its keys
 * @param indexed an item that an index holds: a row of an ALL index, and what a second hop fetches
 * @param item any item, whether an index holds it or not
 * @param answeredByKeys the share of rows whose keys hold all that their list returns
 * @param local the share of rows in local indexes, which can be read consistently
 */
public record TableShape(
    double items,
    double indexes,
    ItemSize keys,
    ItemSize included,
    ItemSize indexed,
    ItemSize item,
    double answeredByKeys,
    double local) {
  static final TableShape DEFAULT =
      new TableShape(
          1_000_000, 1, ItemSize.of(100), ItemSize.of(ItemSize.KB), ItemSize.of(5 * ItemSize.KB));

  /** Where all items are alike, and lists need more than their keys. */
  TableShape(double items, double indexes, ItemSize keys, ItemSize included, ItemSize item) {
    this(items, indexes, keys, included, item, item, 0, 0);
  }

  ItemSize row(Projection projection) {
    return switch (projection) {
      case KEYS_ONLY -> keys;
      case INCLUDE -> included;
      case ALL -> indexed;
    };
  }
}
