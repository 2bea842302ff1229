package dev.leanindex.cli;

/** What a command's exit code means. */
final class ExitCode {
  static final int OK = 0;

  /** The command ran, and found something wrong: drift, rejected rows. */
  static final int FINDINGS = 1;

  /** Wrong usage, or the command could not do its work. */
  static final int FAILURE = 2;

  private ExitCode() {}
}
