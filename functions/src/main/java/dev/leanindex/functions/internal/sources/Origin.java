package dev.leanindex.functions.internal.sources;

import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where a catalog came from. With neither JSON nor a class, it is compiled into its program.
 *
 * @param stack the first part of its stack's name, unless that is the default
 * @param builtIn the built-in tables that a file has, by the names that it gives them
 */
public record Origin(
    @Nullable String json,
    @Nullable Class<?> type,
    @Nullable String stack,
    Map<String, String> builtIn) {

  public static final String BUILT_IN_STACK = "leanindex";

  public Origin(@Nullable Class<?> type, @Nullable String stack) {
    this(null, type, stack, Map.of());
  }

  public static Origin ofFile(String json, @Nullable String stack, Map<String, String> builtIn) {
    return new Origin(
        json,
        null,
        stack == null && !builtIn.isEmpty() ? BUILT_IN_STACK : stack,
        Map.copyOf(builtIn));
  }

  /** The user's declaration: a file as JSON, or the name of a class. */
  public Optional<String> declaration() {
    return Optional.ofNullable(type == null ? json : type.getName());
  }
}
