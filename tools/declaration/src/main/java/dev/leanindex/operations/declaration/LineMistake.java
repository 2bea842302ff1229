package dev.leanindex.operations.declaration;

/** A mistake and its fix, at a line of the file. It is thrown where reading cannot go on. */
final class LineMistake extends RuntimeException {

  private static final long serialVersionUID = 1L;

  private final int line;

  LineMistake(int line, String message) {
    super(message, null, false, false);
    this.line = line;
  }

  int line() {
    return line;
  }
}
