package dev.leanindex.cli.cost;

/**
 * What a table holds.
 *
 * @param indexes how many indexes hold an item, on average
 * @param keys a row of a keys-only index
 * @param included a row of an INCLUDE index, with its keys
 */
record Shape(double items, double indexes, Size keys, Size included, Size item) {
  static final Shape DEFAULT =
      new Shape(1_000_000, 1, Size.of(100), Size.of(Size.KB), Size.of(5 * Size.KB));

  Size row(Projection projection) {
    return switch (projection) {
      case KEYS_ONLY -> keys;
      case INCLUDE -> included;
      case ALL -> item;
    };
  }
}
