package dev.leanindex.bench.lab;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A wrong answer ends the run, since its time would mean nothing. */
public final class Check {
  private Check() {}

  public static void same(String what, @Nullable Object expected, @Nullable Object actual) {
    if (!Objects.equals(expected, actual)) {
      throw new IllegalStateException(
          "Wrong %s.\nExpected: %.1000s\nGot: %.1000s".formatted(what, expected, actual));
    }
  }
}
