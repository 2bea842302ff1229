package dev.leanindex.cli.transfer;

import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** The file formats. */
enum Format {
  JSONL("jsonl", "ndjson", "json"),
  CSV("csv", "tsv");

  private final Pattern fileName;

  Format(String... extensions) {
    fileName = Pattern.compile("(?i)\\.(" + String.join("|", extensions) + ")$");
  }

  static Optional<Format> ofFileName(Path file) {
    return Stream.of(values())
        .filter(format -> format.fileName.matcher(file.toString()).find())
        .findFirst();
  }

  /** Reads {@code --format}. */
  static final class Converter implements ITypeConverter<Format> {
    @Override
    public Format convert(String name) {
      return Stream.of(values())
          .filter(format -> format.name().equalsIgnoreCase(name))
          .findFirst()
          .orElseThrow(() -> new TypeConversionException("use jsonl or csv"));
    }
  }
}
