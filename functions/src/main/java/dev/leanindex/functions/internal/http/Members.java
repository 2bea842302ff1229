package dev.leanindex.functions.internal.http;

import dev.leanindex.indexes.Refusal;
import java.util.Collection;

/** Refuses names that a route does not take, so that a misspelt one is never silently ignored. */
final class Members {
  private Members() {}

  static void requireKnown(String kind, String name, Collection<String> allowed) {
    if (!allowed.contains(name)) {
      String choice = allowed.isEmpty() ? "none" : String.join(", ", allowed);
      throw Refusal.invalid(
          "Unknown %s %s. This route takes %s.".formatted(kind, Refusal.quote(name), choice));
    }
  }

  static void requireKnown(String kind, Collection<String> names, Collection<String> allowed) {
    names.forEach(name -> requireKnown(kind, name, allowed));
  }
}
