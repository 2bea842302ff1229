package dev.leanindex.engine;

import static org.apiguardian.api.API.Status.STABLE;

import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/** The engine could not start. The message is one line, fit to show to a user. */
@API(status = STABLE)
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
