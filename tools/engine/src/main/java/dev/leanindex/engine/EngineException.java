package dev.leanindex.engine;

import org.jspecify.annotations.Nullable;

/** The engine could not start. The message is one line, fit to show to a user. */
public final class EngineException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  EngineException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  /** Whether another program has the port. */
  public boolean isPortBusy() {
    return String.valueOf(getMessage()).matches(".*port \\d+ is in use.*");
  }
}
