package dev.leanindex.functions.model;

import dev.leanindex.functions.model.Listing.SortField;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.function.Predicate;

/** A request for some partitions of a list, with what it should let through and in which order. */
final class Query {
  private final Listing listing;
  private final StringBuilder url;
  private Predicate<Map<String, Object>> filter;
  private Comparator<Map<String, Object>> order = (one, other) -> 0;

  Query(Listing listing, List<String> values, Random random) {
    this(listing, values, random.nextBoolean());
  }

  static Query ascending(Listing listing, List<String> values) {
    return new Query(listing, values, true);
  }

  private Query(Listing listing, List<String> values, boolean ascending) {
    this.listing = listing;
    url = new StringBuilder("/" + listing.route());
    url.append("?order=").append(ascending ? "asc" : "desc");
    values.forEach(value -> add(listing.selector(), value));
    filter = fields -> !Collections.disjoint(listing.indexedUnder(fields), values);
    listing.sort().forEach(field -> order = order.thenComparingInt(field::place));
    order = ascending ? order : order.reversed();
  }

  /** Gives some leading sort fields, and may bound the next from either side. */
  Query narrowed(Random random) {
    int leading = random.nextInt(listing.sort().size());
    for (SortField field : listing.sort().subList(0, leading)) {
      int given = random.nextInt(field.scale().size());
      require(field.name(), field, given, place -> place == given);
    }
    SortField next = listing.sort().get(leading);
    int middle = next.scale().size() / 2;
    int low = random.nextInt(middle + 1);
    int high = middle + random.nextInt(next.scale().size() - middle);
    switch (random.nextInt(4)) {
      case 0 -> require("from", next, low, place -> place >= low);
      case 1 -> require("after", next, low, place -> place > low);
      default -> {}
    }
    switch (random.nextInt(4)) {
      case 0 -> require("to", next, high, place -> place <= high);
      case 1 -> require("before", next, high, place -> place < high);
      default -> {}
    }
    return this;
  }

  Listing listing() {
    return listing;
  }

  String url() {
    return url.toString();
  }

  /** The same partition and bounds, for a count. */
  String countUrl() {
    return url().replaceFirst("\\?order=[a-z]+&", "/-/count?");
  }

  boolean lists(Map<String, Object> fields, Instant now) {
    return filter.test(fields) && listing.isDue(fields, now);
  }

  Comparator<Map<String, Object>> order() {
    return order;
  }

  private void require(String parameter, SortField field, int given, IntPredicate places) {
    add(parameter, Values.sent(field.scale().get(given)).toString());
    filter = filter.and(fields -> places.test(field.place(fields)));
  }

  private void add(String parameter, String value) {
    url.append('&')
        .append(parameter)
        .append('=')
        .append(URLEncoder.encode(value, StandardCharsets.UTF_8));
  }
}
