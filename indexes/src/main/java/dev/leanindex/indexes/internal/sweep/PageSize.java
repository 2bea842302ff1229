package dev.leanindex.indexes.internal.sweep;

/**
 * How many items to ask of one segment's next page. A full page can cost 128 units, so under a
 * lower limit pages start small and follow the size of the items, to keep each within a second's
 * capacity.
 */
final class PageSize {

  private static final double LEAST_UNITS = 0.5;
  private static final int FULL_PAGE_UNITS = 128;
  private static final int MAX_GROWTH = 4;

  private final double targetUnits;
  private final int maxItems;
  private int items;
  private double expectedUnits = LEAST_UNITS;

  PageSize(double unitsPerSecond, int maxItems) {
    this.maxItems = maxItems;
    // Any page is rounded up to half a unit, so a smaller one would waste most of what it costs.
    targetUnits = Math.max(unitsPerSecond, 2 * LEAST_UNITS);
    items = unitsPerSecond >= FULL_PAGE_UNITS ? maxItems : 1;
  }

  int items() {
    return items;
  }

  double expectedUnits() {
    return expectedUnits;
  }

  void learn(int itemsRead, double units) {
    if (itemsRead > 0 && units > 0) {
      double unitsPerItem = units / itemsRead;
      int most = Math.min(maxItems, items * MAX_GROWTH);
      items = (int) Math.max(1, Math.min(most, targetUnits / unitsPerItem));
      expectedUnits = items * unitsPerItem;
    }
  }
}
