package dev.leanindex.cli.cost;

import dev.leanindex.indexes.Refusal;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The inputs of the model, for the command and the console alike. */
final class WorkloadOptions {
  private static final int LARGEST_ITEM_KB = 400;
  private static final int MOST_INDEXES = 20;
  private static final int LARGEST_PAGE = 100;
  private static final double HIGHEST_PRICE = 1000;
  private static final double SMALLEST_KB = 0.001;

  @Option(names = "--items", paramLabel = "N", description = "Items in the table. Default: 1M.")
  private @Nullable String items;

  @Option(names = "--item-kb", paramLabel = "KB", description = "The size of an item. Default: 5.")
  private @Nullable String itemKb;

  @Option(
      names = "--include-kb",
      paramLabel = "KB",
      description = "The size of an INCLUDE row: the keys and what a list shows. Default: 1.")
  private @Nullable String includeKb;

  @Option(
      names = "--key-bytes",
      paramLabel = "BYTES",
      description = "The size of a keys-only row. Default: 100.")
  private @Nullable String keyBytes;

  @Option(
      names = "--indexes",
      paramLabel = "N",
      description = "Indexes that hold an item; a sparse one counts as a fraction. Default: 1.")
  private @Nullable String indexes;

  @Option(names = "--page-size", paramLabel = "N", description = "Items on a page. Default: 20.")
  private @Nullable String pageSize;

  @Option(names = "--reads", paramLabel = "N", description = "Pages read a month. Default: 1M.")
  private @Nullable String reads;

  @Option(
      names = "--whole-pages",
      paramLabel = "PERCENT",
      description = "The share of pages that need a field which INCLUDE lacks. Default: 0.")
  private @Nullable String wholePages;

  @Option(names = "--consistent", description = "Pages are read with consistent=true.")
  private boolean consistent;

  @Option(
      names = "--writes",
      paramLabel = "N",
      description = "Writes a month that reach every index, such as creates. Default: 1M.")
  private @Nullable String writes;

  @Option(
      names = "--edits",
      paramLabel = "N",
      description = "Updates a month of an included field, which change no key. Default: 0.")
  private @Nullable String edits;

  @Option(
      names = "--read-price",
      paramLabel = "USD",
      description = "For a million read units. Default: 0.125.")
  private @Nullable String readPrice;

  @Option(
      names = "--write-price",
      paramLabel = "USD",
      description = "For a million write units. Default: 0.625.")
  private @Nullable String writePrice;

  @Option(
      names = "--storage-price",
      paramLabel = "USD",
      description = "For a GB-month. Default: 0.25.")
  private @Nullable String storagePrice;

  /** The options that were given, over a shape that supplies the others. */
  Comparison over(Shape base) {
    return new Comparison(shape(base), traffic(), prices());
  }

  /** Finds what is wrong whatever the table, before a sample is paid for. */
  void checkAlone() {
    Size largest = Size.of(LARGEST_ITEM_KB * Size.KB);
    over(new Shape(1, 1, Size.of(1), largest, largest));
  }

  private Shape shape(Shape base) {
    Size item = kilobytes("--item-kb", itemKb, base.item());
    Size included = kilobytes("--include-kb", includeKb, base.included().atMost(item));
    Size keys =
        keyBytes == null
            ? base.keys().atMost(included)
            : Size.of(Amounts.decimal("--key-bytes", keyBytes, 1, LARGEST_ITEM_KB * Size.KB, 0));
    if (includeKb == null) {
      included = included.atLeast(keys);
    }
    if (keys.bytes() > included.bytes() || included.bytes() > item.bytes()) {
      throw Refusal.invalid(
          "--key-bytes must fit in --include-kb, and that in --item-kb: a row is part of its item.");
    }
    return new Shape(
        Amounts.count("--items", items, base.items()),
        Amounts.decimal("--indexes", indexes, 0.0001, MOST_INDEXES, base.indexes()),
        keys,
        included,
        item);
  }

  private Traffic traffic() {
    return new Traffic(
        Amounts.count("--reads", reads, 1_000_000),
        Amounts.whole("--page-size", pageSize, LARGEST_PAGE, 20),
        Amounts.decimal("--whole-pages", wholePages, 0, 100, 0),
        consistent,
        Amounts.count("--writes", writes, 1_000_000),
        Amounts.count("--edits", edits, 0));
  }

  private Prices prices() {
    Prices usual = Prices.DEFAULT;
    return new Prices(
        Amounts.decimal("--read-price", readPrice, 0, HIGHEST_PRICE, usual.read()),
        Amounts.decimal("--write-price", writePrice, 0, HIGHEST_PRICE, usual.write()),
        Amounts.decimal("--storage-price", storagePrice, 0, HIGHEST_PRICE, usual.storage()));
  }

  private static Size kilobytes(String option, @Nullable String given, Size fallback) {
    return given == null
        ? fallback
        : Size.of(Size.KB * Amounts.decimal(option, given, SMALLEST_KB, LARGEST_ITEM_KB, 0));
  }
}
