package dev.leanindex.cli.transfer;

import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.calls.Budget;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.Function;
import software.amazon.awssdk.core.exception.SdkServiceException;

/** Keeps a long job going where a request would give up: on a table that throttles for a while. */
final class Patience {
  private static final Duration LIMIT = Duration.ofMinutes(5);
  private static final Set<Refusal.Reason> MAY_PASS =
      EnumSet.of(
          Refusal.Reason.UNAVAILABLE, Refusal.Reason.OUTCOME_UNKNOWN, Refusal.Reason.NOT_FOUND);

  private Patience() {}

  /**
   * Repeats a call that is harmless to repeat: while it is throttled, and once if DynamoDB did not
   * answer or an item was deleted under it.
   */
  static <T> T retrying(Function<Budget, T> call) {
    Budget budget = Budget.of(LIMIT);
    boolean failedBefore = false;
    for (int attempt = 0; ; attempt++) {
      try {
        return call.apply(budget);
      } catch (Refusal e) {
        boolean throttled =
            e.getCause() instanceof SdkServiceException error && error.isThrottlingException();
        if (!MAY_PASS.contains(e.reason()) || (failedBefore && !throttled)) {
          throw e;
        }
        failedBefore |= !throttled;
        budget.pause(attempt);
      }
    }
  }
}
