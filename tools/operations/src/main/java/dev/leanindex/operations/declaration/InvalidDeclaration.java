package dev.leanindex.operations.declaration;

import static org.apiguardian.api.API.Status.STABLE;

import java.util.List;
import org.apiguardian.api.API;

/** A declaration file has mistakes. The message has one on each line. */
@API(status = STABLE)
public final class InvalidDeclaration extends RuntimeException {

  private static final long serialVersionUID = 1L;

  InvalidDeclaration(List<String> mistakes) {
    super(String.join("\n", mistakes));
  }

  /** Each as {@code FILE:LINE: what is wrong, and its fix}. */
  public List<String> mistakes() {
    return String.valueOf(getMessage()).lines().toList();
  }
}
