package dev.leanindex.acceptance.client;

import java.nio.file.Path;

/** Files of the checkout that the tests read. */
public final class Project {
  private Project() {}

  public static Path file(String path) {
    return Path.of(System.getProperty("leanindex.home", "../..")).resolve(path).toAbsolutePath();
  }
}
