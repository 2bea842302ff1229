package dev.leanindex.operations.transfer;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.util.JsonParserDelegate;
import dev.leanindex.functions.internal.json.Json;
import dev.leanindex.operations.OperationFailure;
import java.io.IOException;
import java.util.Map;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Parses JSON a value at a time, and holds each row to a size that fits a small heap. */
final class RowParser extends JsonParserDelegate {
  /** A token takes far more memory than its few characters. A list of 400 KB has 820,000. */
  private static final int MOST_TOKENS = 850_000;

  /** A name takes most, and the same list has 205,000. */
  private static final int MOST_NAMES = 210_000;

  private static final int TOKEN_WEIGHT = 30;

  private static final JsonFactory PARSERS =
      JsonFactory.builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          // A table of the names so far would grow with the file.
          .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
          .streamReadConstraints(
              StreamReadConstraints.builder().maxNameLength(DynamoDbJson.MAX_ITEM_BYTES).build())
          .build();

  private final LongConsumer onRow;
  private long rowLine;
  private long tokens;
  private long names;
  private long characters;

  private RowParser(JsonParser parser, long rowLine, LongConsumer onRow) {
    super(parser);
    this.rowLine = rowLine;
    this.onRow = onRow;
  }

  /** For one row or cell, which starts at that line of its file. */
  static RowParser of(String json, long line) throws IOException {
    return new RowParser(PARSERS.createParser(json), line, any -> {});
  }

  static RowParser of(InputFile file) throws IOException {
    TextInput text = file.read();
    return new RowParser(PARSERS.createParser(text), 1, text::rowStartsAt);
  }

  /** What follows a colon or a bracket is about the parser, not the file. */
  static String cause(JsonProcessingException e) {
    String cause = e.getOriginalMessage().split(": | \\((for|start marker|\\d+, from) ", 2)[0];
    return cause + (e.getLocation() == null ? "" : ", at column " + e.getLocation().getColumnNr());
  }

  @Override
  public @Nullable JsonToken nextToken() throws IOException {
    JsonToken token = super.nextToken();
    names += token == JsonToken.FIELD_NAME ? 1 : 0;
    if (++tokens > MOST_TOKENS || names > MOST_NAMES) {
      throw new OperationFailure(
          "the row at line %s has more than %s, which no item can hold"
              .formatted(
                  rowLine,
                  names > MOST_NAMES
                      ? MOST_NAMES + " JSON names"
                      : MOST_TOKENS + " JSON names, values and brackets"));
    }
    characters += getTextLength();
    return token;
  }

  long line() {
    return currentTokenLocation().getLineNr();
  }

  /** The limits count anew from the current token. */
  void startRow() {
    rowLine = line();
    tokens = 0;
    names = 0;
    characters = 0;
    onRow.accept(rowLine);
  }

  /** Moves to the next member's value, or to the end of the object. */
  boolean nextMember() throws IOException {
    return nextToken() == JsonToken.FIELD_NAME && nextToken() != null;
  }

  /** Moves to the next element, or to the end of the array. */
  boolean nextElement() throws IOException {
    return nextToken() != JsonToken.END_ARRAY;
  }

  /** The row that a value is which was just read. */
  Row row(Origin origin, @Nullable Object value) {
    return value instanceof Map
        ? Row.Read.of(origin, Json.members(value), characters + TOKEN_WEIGHT * tokens)
        : new Row.Malformed(origin, "The row must be one JSON object.");
  }

  /**
   * Passes over the value at the current token.
   *
   * @param holdsRows whether each object in an array has the limits of a row to itself
   */
  void skip(boolean holdsRows) throws IOException {
    if (isExpectedStartObjectToken()) {
      while (nextMember()) {
        skip(holdsRows);
      }
    } else if (isExpectedStartArrayToken()) {
      while (nextElement()) {
        if (holdsRows && isExpectedStartObjectToken()) {
          startRow();
        }
        skip(holdsRows);
      }
    }
  }
}
