package dev.leanindex.indexes;

import org.jspecify.annotations.Nullable;

/** An operation that was not carried out, with a message that is fit to show to its caller. */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1L;
  private static final int QUOTED_CHARACTERS = 80;

  /** Why an operation was refused. */
  public enum Reason {
    INVALID,
    NOT_FOUND,
    ALREADY_EXISTS,
    PRECONDITION_FAILED,
    IDEMPOTENCY_KEY_REUSED,
    /** DynamoDB rejects updates of this item as another writer left it. */
    ITEM_UNWRITABLE,
    ITEM_TOO_LARGE,
    REQUEST_TOO_LARGE,
    RESPONSE_TOO_LARGE,
    INDEX_SKIPPED,
    INDEX_NOT_READY,
    /** Throttled, unreachable or out of time. Nothing was written. */
    UNAVAILABLE,
    /** A write was sent, and whether it was applied cannot be told. */
    OUTCOME_UNKNOWN
  }

  private final Reason reason;

  public Refusal(Reason reason, String message) {
    this(reason, message, null);
  }

  public Refusal(Reason reason, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.reason = reason;
  }

  public static Refusal invalid(String message) {
    return new Refusal(Reason.INVALID, message);
  }

  /** A caller's text, cut to a length that suits a message. */
  public static String quote(String text) {
    if (text.codePointCount(0, text.length()) <= QUOTED_CHARACTERS) {
      return "'" + text + "'";
    }
    return "'" + text.substring(0, text.offsetByCodePoints(0, QUOTED_CHARACTERS)) + "...'";
  }

  public Reason reason() {
    return reason;
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }
}
