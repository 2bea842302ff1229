package dev.leanindex.cli;

import picocli.CommandLine;
import picocli.CommandLine.ParameterException;

/** Ports as the commands take them, where 0 means any free one. */
final class Ports {
  private static final int HIGHEST = 65_535;

  private Ports() {}

  /** Refuses a number that is no port, as wrong usage of the command. */
  static void check(CommandLine command, int port) {
    if (port < 0 || port > HIGHEST) {
      throw new ParameterException(
          command, "a port is a number from 0 to " + HIGHEST + ", not " + port);
    }
  }
}
