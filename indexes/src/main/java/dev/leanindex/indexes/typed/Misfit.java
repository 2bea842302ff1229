package dev.leanindex.indexes.typed;

import dev.leanindex.indexes.Refusal;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.SdkBytes;

/** Why a stored value cannot become its Java type. Each reason begins with its path from there. */
final class Misfit extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient List<String> reasons;

  Misfit(List<String> reasons, @Nullable Throwable cause) {
    super(null, cause, false, false);
    this.reasons = reasons;
  }

  static Misfit of(@Nullable Object value, Class<?> type) {
    String name = type.getSimpleName();
    return new Misfit(List.of(": " + name + " cannot hold " + describe(value)), null);
  }

  private static String describe(@Nullable Object value) {
    if (value instanceof String text) {
      return Refusal.quote(text);
    }
    if (value instanceof Map) {
      return "this map";
    }
    if (value instanceof List) {
      return "this list";
    }
    return value instanceof SdkBytes ? "binary" : Objects.toString(value, "an absent value");
  }

  /** The reasons, as seen from the value that holds this one at that step. */
  List<String> under(String step) {
    return reasons.stream().map(reason -> step + reason).toList();
  }
}
