package dev.leanindex.operations.cost;

import dev.leanindex.indexes.Refusal;
import java.util.Map;
import java.util.Set;

/**
 * The inputs of the cost model. What is not given comes from a sample of a table, or has a default.
 */
public final class Workload {
  private static final int LARGEST_ITEM_KB = 400;
  private static final int MOST_INDEXES = 20;
  private static final int LARGEST_PAGE = 100;
  private static final double HIGHEST_PRICE = 1000;
  private static final double SMALLEST_KB = 0.001;
  private static final Set<String> OPTIONS =
      Set.of(
          "items",
          "item-kb",
          "include-kb",
          "key-bytes",
          "indexes",
          "page-size",
          "reads",
          "whole-pages",
          "consistent",
          "writes",
          "edits",
          "read-price",
          "write-price",
          "storage-price");

  private final Map<String, String> given;

  private Workload(Map<String, String> given) {
    this.given = Map.copyOf(given);
  }

  /**
   * Takes the options of the {@code cost} command without their dashes, such as {@code reads} with
   * {@code 2.5M}. What is wrong whatever the table is refused here, before a sample is paid for.
   */
  public static Workload of(Map<String, String> options) {
    for (String name : options.keySet()) {
      if (!OPTIONS.contains(name)) {
        throw Refusal.invalid("Unknown option: " + Refusal.quote("--" + name));
      }
    }
    Workload workload = new Workload(options);
    ItemSize largest = ItemSize.of(LARGEST_ITEM_KB * ItemSize.KB);
    workload.over(new TableShape(1, 1, ItemSize.of(1), largest, largest));
    return workload;
  }

  /** For a table of the default shape. */
  public CostComparison compare() {
    return over(TableShape.DEFAULT);
  }

  public CostComparison compare(TableSample sample) {
    return over(sample.shape());
  }

  boolean gives(String option) {
    return given.containsKey(option);
  }

  private CostComparison over(TableShape base) {
    return new CostComparison(shape(base), traffic(), prices());
  }

  private TableShape shape(TableShape base) {
    ItemSize item = size("item-kb", SMALLEST_KB, ItemSize.KB, base.item());
    ItemSize indexed = gives("item-kb") ? item : base.indexed();
    ItemSize included =
        size("include-kb", SMALLEST_KB, ItemSize.KB, base.included().atMost(indexed));
    ItemSize keys = size("key-bytes", 1, 1, base.keys().atMost(included));
    if (!gives("include-kb")) {
      included = included.atLeast(keys);
    }
    if (keys.bytes() > included.bytes() || included.bytes() > indexed.bytes()) {
      throw Refusal.invalid(
          "--key-bytes must fit in --include-kb, and that in --item-kb: a row is part of its item.");
    }
    return new TableShape(
        items(base.items()),
        decimal("indexes", 0.0001, MOST_INDEXES, base.indexes()),
        keys,
        included,
        indexed,
        item,
        gives("include-kb") ? 0 : base.answeredByKeys(),
        base.local());
  }

  double items(double sampled) {
    return count("items", sampled);
  }

  Traffic traffic() {
    return new Traffic(
        count("reads", 1_000_000),
        NumberInput.whole("--page-size", given.get("page-size"), LARGEST_PAGE, 20),
        decimal("whole-pages", 0, 100, 0),
        isConsistent(),
        count("writes", 1_000_000),
        count("edits", 0));
  }

  Prices prices() {
    Prices usual = Prices.DEFAULT;
    return new Prices(
        decimal("read-price", 0, HIGHEST_PRICE, usual.read()),
        decimal("write-price", 0, HIGHEST_PRICE, usual.write()),
        decimal("storage-price", 0, HIGHEST_PRICE, usual.storage()));
  }

  private boolean isConsistent() {
    String value = given.getOrDefault("consistent", "");
    if (!value.matches("(?i)true|false|")) {
      throw Refusal.invalid(
          "--consistent must be true or false, not " + Refusal.quote(value) + ".");
    }
    return Boolean.parseBoolean(value);
  }

  private ItemSize size(String name, double least, double unitBytes, ItemSize fallback) {
    double most = LARGEST_ITEM_KB * ItemSize.KB / unitBytes;
    return gives(name) ? ItemSize.of(unitBytes * decimal(name, least, most, 0)) : fallback;
  }

  private double count(String name, double fallback) {
    return NumberInput.count("--" + name, given.get(name), fallback);
  }

  private double decimal(String name, double least, double most, double fallback) {
    return NumberInput.decimal("--" + name, given.get(name), least, most, fallback);
  }
}
