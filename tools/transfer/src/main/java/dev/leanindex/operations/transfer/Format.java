package dev.leanindex.operations.transfer;

import static org.apiguardian.api.API.Status.STABLE;

import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apiguardian.api.API;

/** The file formats. */
@API(status = STABLE)
public enum Format {
  JSONL("jsonl", "ndjson", "json"),
  CSV("csv", "tsv");

  private final Pattern fileName;

  Format(String... extensions) {
    fileName = Pattern.compile("(?i)\\.(" + String.join("|", extensions) + ")$");
  }

  public static Optional<Format> ofFileName(Path file) {
    return Stream.of(values())
        .filter(format -> format.fileName.matcher(file.toString()).find())
        .findFirst();
  }
}
