package dev.leanindex.cli;

import dev.leanindex.operations.transfer.ReadOptions;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads {@code --delimiter}. */
final class DelimiterConverter implements ITypeConverter<Character> {

  @Override
  public Character convert(String text) {
    String meant = text.equalsIgnoreCase("tab") || text.equals("\\t") ? "\t" : text;
    return ReadOptions.DELIMITERS.stream()
        .filter(delimiter -> meant.equals(delimiter.toString()))
        .findFirst()
        .orElseThrow(() -> new TypeConversionException("use ',', ';', '|' or tab"));
  }
}
