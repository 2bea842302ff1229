package dev.leanindex.cli.command;

/** What a command's exit code means. */
public final class ExitCode {
  public static final int OK = 0;

  /** The command ran, and found something wrong: drift, rejected rows. */
  public static final int FINDINGS = 1;

  /** Wrong usage, or the command could not do its work. */
  public static final int FAILURE = 2;

  private ExitCode() {}
}
