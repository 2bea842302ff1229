package dev.leanindex.cli;

import java.net.URI;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads the value of {@code --endpoint}. */
final class EndpointConverter implements ITypeConverter<URI> {
  private static final Pattern URL = Pattern.compile("https?://[\\w.:\\[\\]-]+(/[\\w./-]*)?");

  @Override
  public URI convert(String value) {
    if (!URL.matcher(value).matches()) {
      throw new TypeConversionException(
          "'" + value + "' is not a URL such as http://127.0.0.1:8000");
    }
    return URI.create(value.replaceFirst("/$", ""));
  }
}
