package dev.leanindex.operations.declaration;

import java.util.List;

/** A declaration file has mistakes. The message has one on each line. */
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
