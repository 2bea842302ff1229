package dev.leanindex.operations.cost;

import java.util.Optional;

/**
 * Where a wider projection becomes cheaper than keys-only.
 *
 * @param reads the pages a month, with storage counted
 * @param readsPerWrite the pages that pay for one write's extra units, storage aside
 */
public record BreakEven(double reads, double readsPerWrite) {

  /** Empty if the wider projection saves nothing on a page, and so never catches up. */
  static Optional<BreakEven> between(Estimate keysOnly, Estimate wider) {
    double saved = keysOnly.pageDollars() - wider.pageDollars();
    if (saved <= 0) {
      return Optional.empty();
    }
    double perWrite = wider.prices().ofWrites(wider.writeUnits() - keysOnly.writeUnits());
    return Optional.of(
        new BreakEven((wider.dollarsAt(0) - keysOnly.dollarsAt(0)) / saved, perWrite / saved));
  }
}
