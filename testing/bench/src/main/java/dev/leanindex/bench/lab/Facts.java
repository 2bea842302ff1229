package dev.leanindex.bench.lab;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Reads files of {@code name: value} or {@code name="value"} lines. */
final class Facts {
  private Facts() {}

  static Optional<String> find(Path file, String name) throws IOException {
    return Files.readAllLines(file).stream()
        .map(line -> line.split("[:=]", 2))
        .filter(parts -> parts[0].strip().equals(name))
        .map(parts -> parts[1].replace("\"", "").strip())
        .findFirst();
  }
}
