package dev.leanindex.operations;

/** An operation could not do its work. The message is all that its user needs to see. */
public final class OperationFailure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public OperationFailure(String message) {
    super(message);
  }

  public OperationFailure(String message, Throwable cause) {
    super(message, cause);
  }
}
