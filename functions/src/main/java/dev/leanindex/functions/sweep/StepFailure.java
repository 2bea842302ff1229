package dev.leanindex.functions.sweep;

/** Why a step failed, with no stack trace: the errors of all workers share one state. */
public class StepFailure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public StepFailure(String message) {
    super(message, null, false, false);
  }

  /** One that no retry would mend. The state machine knows it by its name. */
  public static final class Final extends StepFailure {
    private static final long serialVersionUID = 1L;

    public Final(String message) {
      super(message);
    }
  }
}
