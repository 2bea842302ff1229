package dev.leanindex.functions.model;

import dev.leanindex.functions.model.Listing.SortField;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.function.Predicate;

/** A request for some partitions of a list, with what it should let through and in which order. */
final class Query {
  private final Listing listing;
  private final StringBuilder url;

  /** The widest bounds, as far as the list needs some and has not got others. */
  private final Map<Boolean, String> widest = new HashMap<>();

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
    if (listing.index() != null && listing.selector().equals("siteId")) {
      // The table has the same partition as its local index.
      add("index", listing.index());
    }
    filter = fields -> !Collections.disjoint(listing.indexedUnder(fields), values);
    listing.sort().forEach(field -> order = order.thenComparingInt(field::place));
    order = ascending ? order : order.reversed();
    if (listing.keys().stream().anyMatch(key -> key.role() == IndexKey.Role.CUT)) {
      List<?> times = listing.sort().get(0).scale();
      widest.put(true, "&from=" + times.get(0));
      widest.put(false, "&to=" + times.get(times.size() - 1));
    }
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
    // The scale of a reversed number falls, and bounds go by its value.
    boolean rises =
        !(next.scale().get(0) instanceof Integer first && first > (Integer) next.scale().get(1));
    switch (random.nextInt(4)) {
      case 0 -> require(rises ? "from" : "to", next, low, place -> place >= low);
      case 1 -> require(rises ? "after" : "before", next, low, place -> place > low);
      default -> {}
    }
    switch (random.nextInt(4)) {
      case 0 -> require(rises ? "to" : "from", next, high, place -> place <= high);
      case 1 -> require(rises ? "before" : "after", next, high, place -> place < high);
      default -> {}
    }
    return this;
  }

  Listing listing() {
    return listing;
  }

  String url() {
    return url + String.join("", widest.values());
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
    widest.remove(parameter.matches("from|after"));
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
