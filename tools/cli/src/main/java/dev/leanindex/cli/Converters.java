package dev.leanindex.cli;

import dev.leanindex.operations.transfer.DecimalMark;
import dev.leanindex.operations.transfer.Format;
import dev.leanindex.operations.transfer.NestedForm;
import dev.leanindex.operations.transfer.ReadOptions;
import java.net.URI;
import java.nio.charset.Charset;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.TypeConversionException;

/** Reads the values of options by their types. A refusal says what to write instead. */
final class Converters {
  private static final Pattern URL = Pattern.compile("https?://[\\w.:\\[\\]-]+(/[\\w./-]*)?");

  private Converters() {}

  /** They then hold for every option of these types, in all its subcommands. */
  static void register(CommandLine commandLine) {
    commandLine
        .registerConverter(URI.class, Converters::endpoint)
        .registerConverter(Format.class, Converters::format)
        .registerConverter(Character.class, Converters::delimiter)
        .registerConverter(Charset.class, Converters::encoding)
        .registerConverter(ZoneId.class, Converters::zone)
        .registerConverter(NestedForm.class, Converters::nested)
        .registerConverter(DecimalMark.class, Converters::decimal);
  }

  private static URI endpoint(String value) {
    if (!URL.matcher(value).matches()) {
      throw new TypeConversionException(
          "'" + value + "' is not a URL such as http://127.0.0.1:8000");
    }
    return URI.create(value.replaceFirst("/$", ""));
  }

  private static Format format(String name) {
    return Stream.of(Format.values())
        .filter(format -> format.name().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(() -> new TypeConversionException("use jsonl, csv or dynamodb"));
  }

  private static Character delimiter(String text) {
    String meant = text.equalsIgnoreCase("tab") || text.equals("\\t") ? "\t" : text;
    return ReadOptions.DELIMITERS.stream()
        .filter(delimiter -> meant.equals(delimiter.toString()))
        .findFirst()
        .orElseThrow(() -> new TypeConversionException("use ',', ';', '|' or tab"));
  }

  private static Charset encoding(String name) {
    try {
      return Charset.forName(name);
    } catch (IllegalArgumentException e) {
      throw new TypeConversionException("use a name such as UTF-8, windows-1252 or UTF-16");
    }
  }

  private static ZoneId zone(String name) {
    try {
      return ZoneId.of(name);
    } catch (DateTimeException e) {
      throw new TypeConversionException(
          "use a name such as UTC or America/New_York, or an offset such as +02:00");
    }
  }

  private static NestedForm nested(String name) {
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "plain" -> NestedForm.PLAIN;
      case "dynamodb" -> NestedForm.DYNAMODB;
      default -> throw new TypeConversionException("use plain or dynamodb");
    };
  }

  private static DecimalMark decimal(String name) {
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "point", "." -> DecimalMark.POINT;
      case "comma", "," -> DecimalMark.COMMA;
      default -> throw new TypeConversionException("use point or comma");
    };
  }
}
