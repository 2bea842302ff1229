package dev.leanindex.operations.transfer;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The file formats. */
public enum Format {
  /** An import takes any JSON for it: lines, an array, or an array within an object. */
  JSONL("jsonl", "ndjson", "json"),
  CSV("csv", "tsv"),
  /** Whole items of a table, with their stored types. No file name stands for it. */
  DYNAMODB;

  @SuppressWarnings("ImmutableEnumChecker") // List.of makes an immutable list.
  private final List<String> extensions;

  Format(String... extensions) {
    this.extensions = List.of(extensions);
  }

  public static Optional<Format> ofFileName(Path file) {
    String name = file.toString().toLowerCase(Locale.ROOT).replaceFirst("\\.gz$", "");
    return Stream.of(values())
        .filter(format -> format.extensions.stream().anyMatch(end -> name.endsWith("." + end)))
        .findFirst();
  }
}
