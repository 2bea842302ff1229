package dev.leanindex.cli;

import dev.leanindex.operations.transfer.Format;
import java.util.stream.Stream;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads {@code --format}. */
final class FormatConverter implements ITypeConverter<Format> {
  @Override
  public Format convert(String name) {
    return Stream.of(Format.values())
        .filter(format -> format.name().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(() -> new TypeConversionException("use jsonl, csv or dynamodb"));
  }
}
