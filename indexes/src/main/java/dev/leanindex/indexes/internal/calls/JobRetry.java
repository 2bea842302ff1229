package dev.leanindex.indexes.internal.calls;

import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.calls.Budget;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/**
 * Keeps a long job going where a request would give up. The call must be harmless to repeat, even
 * after a lost reply.
 *
 * @param timePerAttempt after which an attempt that has no answer counts as failed
 * @param attempts the failures after which it gives up
 * @param outlastsThrottling whether a throttled attempt goes uncounted
 */
public record JobRetry(Duration timePerAttempt, int attempts, boolean outlastsThrottling) {
  /** For all attempts of one call. */
  static final Duration TIME = Duration.ofMinutes(5);

  /** A sweep has a checkpoint, so it leaves a table that stays throttled to its other users. */
  public static final JobRetry SWEEP = new JobRetry(Duration.ofMinutes(1), 4, false);

  /** An import or export would have to start again, so it waits for as long as DynamoDB answers. */
  public static final JobRetry TRANSFER = new JobRetry(TIME, 2, true);

  /** An item that is not found was deleted under the call, and the next attempt will know. */
  private static final Set<Refusal.Reason> MAY_PASS =
      EnumSet.of(
          Refusal.Reason.UNAVAILABLE, Refusal.Reason.OUTCOME_UNKNOWN, Refusal.Reason.NOT_FOUND);

  <T> T run(Function<Budget, T> call, Budget budget, BooleanSupplier stopped) {
    int failures = 0;
    for (int attempt = 0; ; attempt++) {
      try {
        return call.apply(budget.slice(timePerAttempt));
      } catch (Refusal e) {
        failures += outlastsThrottling && Calls.isBusy(e.getCause()) ? 0 : 1;
        if (!MAY_PASS.contains(e.reason()) || failures == attempts || stopped.getAsBoolean()) {
          throw e;
        }
        budget.meter().pause(attempt);
      }
    }
  }
}
