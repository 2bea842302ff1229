package dev.leanindex.functions.internal.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.util.ByteArrayBuilder;
import dev.leanindex.indexes.internal.values.Times;
import dev.leanindex.indexes.schema.Item;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.SdkBytes;

/**
 * Reads JSON into Maps, Lists, Strings, BigDecimals and Booleans, and writes those and items. It
 * uses Jackson's streaming API alone, since loading a serializer is a large part of a cold start.
 */
public final class Json {
  /** The name of a member within a map is limited only by the size of an item. */
  private static final int LONGEST_NAME = 400 * 1024;

  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
          .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .streamReadConstraints(
              StreamReadConstraints.builder().maxNameLength(LONGEST_NAME).build())
          .build();

  /** JSON text in UTF-8. Within other JSON it is written as a string, without being decoded. */
  public static final class Encoded {
    private final byte[] utf8;

    private Encoded(byte[] utf8) {
      this.utf8 = utf8;
    }

    @Override
    public String toString() {
      return new String(utf8, StandardCharsets.UTF_8);
    }
  }

  /** JSON text that is written as it is. */
  public record Raw(String json) {}

  private Json() {}

  public static @Nullable Object read(InputStream in) throws IOException {
    try (JsonParser parser = FACTORY.createParser(in)) {
      return read(parser);
    }
  }

  /** Reads one value, which must be all that the parser has. */
  public static @Nullable Object read(JsonParser parser) throws IOException {
    if (parser.nextToken() == null) {
      throw new JsonParseException(parser, "There is no value");
    }
    Object value = value(parser);
    if (parser.nextToken() != null) {
      throw new JsonParseException(parser, "There is more than one value");
    }
    return value;
  }

  /** Reads the value at the current token, and leaves the parser at its end. */
  public static @Nullable Object value(JsonParser parser) throws IOException {
    return switch (parser.currentToken()) {
      case START_OBJECT -> object(parser);
      case START_ARRAY -> array(parser);
      case VALUE_STRING -> parser.getText();
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> number(parser);
      case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
      default -> null;
    };
  }

  /** The members of an object that was read here; none for any other value. */
  @SuppressWarnings("unchecked")
  public static Map<String, @Nullable Object> members(@Nullable Object value) {
    return value instanceof Map<?, ?> map ? (Map<String, @Nullable Object>) map : Map.of();
  }

  /** The elements of an array; none for any other value. */
  public static List<?> elements(@Nullable Object value) {
    return value instanceof List<?> list ? list : List.of();
  }

  /** The text of a string; null for any other value. */
  public static @Nullable String string(@Nullable Object value) {
    return value instanceof String text ? text : null;
  }

  public static String text(@Nullable Object value) {
    return encode(value).toString();
  }

  public static Encoded encode(@Nullable Object value) {
    ByteArrayBuilder bytes = new ByteArrayBuilder();
    try {
      write(bytes, value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new Encoded(bytes.toByteArray());
  }

  public static void write(OutputStream stream, @Nullable Object value) throws IOException {
    try (JsonGenerator out = FACTORY.createGenerator(stream)) {
      write(out, value);
    }
  }

  private static void write(JsonGenerator out, @Nullable Object value) throws IOException {
    if (value instanceof String text) {
      out.writeString(text);
    } else if (value instanceof Instant time) {
      out.writeString(Times.format(time));
    } else if (value instanceof LocalDate day) {
      out.writeString(day.toString());
    } else if (value instanceof SdkBytes bytes) {
      out.writeBinary(bytes.asByteArrayUnsafe());
    } else if (value instanceof Item item) {
      write(out, item.values());
    } else if (value instanceof Map<?, ?> map) {
      out.writeStartObject();
      for (Map.Entry<?, ?> member : map.entrySet()) {
        out.writeFieldName(member.getKey().toString());
        write(out, member.getValue());
      }
      out.writeEndObject();
    } else if (value instanceof Collection<?> elements) {
      out.writeStartArray();
      for (Object element : elements) {
        write(out, element);
      }
      out.writeEndArray();
    } else if (value instanceof Encoded text) {
      out.writeUTF8String(text.utf8, 0, text.utf8.length);
    } else if (value instanceof Raw raw) {
      out.writeRawValue(raw.json);
    } else if (value instanceof Optional<?> optional) {
      write(out, optional.orElse(null));
    } else {
      out.writeObject(value);
    }
  }

  private static BigDecimal number(JsonParser parser) throws IOException {
    try {
      return new BigDecimal(parser.getText());
    } catch (NumberFormatException e) {
      throw new JsonParseException(parser, "A number's exponent is out of range", e);
    }
  }

  private static Map<String, @Nullable Object> object(JsonParser parser) throws IOException {
    Map<String, @Nullable Object> members = new LinkedHashMap<>();
    while (parser.nextToken() != JsonToken.END_OBJECT) {
      String name = parser.currentName();
      parser.nextToken();
      members.put(name, value(parser));
    }
    return members;
  }

  private static List<@Nullable Object> array(JsonParser parser) throws IOException {
    List<@Nullable Object> elements = new ArrayList<>();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      elements.add(value(parser));
    }
    return elements;
  }
}
