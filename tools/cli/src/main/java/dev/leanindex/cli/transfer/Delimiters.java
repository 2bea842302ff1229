package dev.leanindex.cli.transfer;

import java.util.List;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** What may separate the cells of a CSV file. As a converter, it reads {@code --delimiter}. */
final class Delimiters implements ITypeConverter<Character> {
  static final List<Character> ALL = List.of(',', ';', '\t', '|');

  @Override
  public Character convert(String text) {
    String meant = text.equalsIgnoreCase("tab") || text.equals("\\t") ? "\t" : text;
    return ALL.stream()
        .filter(delimiter -> meant.equals(delimiter.toString()))
        .findFirst()
        .orElseThrow(() -> new TypeConversionException("use ',', ';', '|' or tab"));
  }
}
