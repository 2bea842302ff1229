package dev.leanindex.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.List;

/** Splits a line into words with a real shell. */
public final class ShellWords {
  private ShellWords() {}

  public static List<String> of(String line) throws IOException {
    Process shell = new ProcessBuilder("sh", "-c", "printf '%s\\0' " + line).start();
    List<String> words =
        List.of(new String(shell.getInputStream().readAllBytes(), UTF_8).split("\0", -1));
    return words.subList(0, words.size() - 1);
  }
}
