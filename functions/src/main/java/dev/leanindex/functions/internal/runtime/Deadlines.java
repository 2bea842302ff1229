package dev.leanindex.functions.internal.runtime;

import com.amazonaws.services.lambda.runtime.Context;
import dev.leanindex.indexes.calls.Budget;
import java.time.Duration;

/** Turns the time that Lambda has left into a budget. */
public final class Deadlines {
  /** Kept back to write the answer and the log line. */
  private static final long RESERVE_MILLIS = 500;

  /** Below the gateways' 29 and 30 seconds, whatever the function's own timeout. */
  private static final long LONGEST_MILLIS = 25_000;

  private Deadlines() {}

  public static Budget budget(Context context) {
    return budget(context, 1);
  }

  /** For the first of so many jobs, each of which must get its turn. */
  public static Budget budget(Context context, int jobs) {
    long remaining = context.getRemainingTimeInMillis();
    long usable = remaining - Math.min(RESERVE_MILLIS, remaining / 2);
    return Budget.of(Duration.ofMillis(Math.min(usable / jobs, LONGEST_MILLIS)));
  }

  /** Whether there is only the time left to answer. */
  public static boolean isNear(Context context) {
    return context.getRemainingTimeInMillis() <= RESERVE_MILLIS;
  }
}
