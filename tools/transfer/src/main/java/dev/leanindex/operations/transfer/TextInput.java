package dev.leanindex.operations.transfer;

import dev.leanindex.operations.OperationFailure;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import org.apache.commons.io.ByteOrderMark;

/** A file's text. It stops, naming the line, at a byte that is not text and at an endless row. */
final class TextInput extends Reader {

  /** Far above the largest item, even with every character escaped. */
  private static final int LONGEST_ROW = 8_000_000;

  /** A cell takes far more memory than its few characters. No item holds so many of any. */
  private static final int MOST_DELIMITERS = 500_000;

  /** A spreadsheet has half as many rows. */
  private static final int MOST_EMPTY_ROWS = 2_100_000;

  /** Half a surrogate pair, which no valid bytes decode to. */
  private static final char UNDECODABLE = '\uDC00';

  private final Reader decoded;
  private final Charset encoding;
  private long line = 1;
  private char previous;
  private long rowLine = 1;
  private long rowLength;
  private int delimiter = -1;
  private long rowDelimiters;
  private long emptyRows;

  TextInput(InputStream bytes, Charset encoding) {
    this.encoding = encoding;
    // A decoder's own exception would not say where.
    decoded =
        new InputStreamReader(
            bytes,
            encoding
                .newDecoder()
                .onMalformedInput(CodingErrorAction.REPLACE)
                .onUnmappableCharacter(CodingErrorAction.REPLACE)
                .replaceWith(String.valueOf(UNDECODABLE)));
  }

  /** For a row at which another file may begin, since files that were joined keep their marks. */
  static String withoutMark(String row) {
    return row.indexOf(ByteOrderMark.UTF_BOM) == 0 ? row.substring(1) : row;
  }

  void rowStartsAt(long number) {
    rowLine = number;
    rowLength = 0;
    rowDelimiters = 0;
  }

  void separatesCellsBy(char character) {
    delimiter = character;
  }

  /** Gzip packs millions of empty rows into a few bytes. */
  void rowWas(boolean empty) {
    emptyRows = empty ? emptyRows + 1 : 0;
    if (emptyRows > MOST_EMPTY_ROWS) {
      throw new OperationFailure(
          "more than %s rows on end are empty, up to line %s".formatted(MOST_EMPTY_ROWS, rowLine));
    }
  }

  @Override
  public int read(char[] buffer, int offset, int length) throws IOException {
    int count = decoded.read(buffer, offset, length);
    for (int i = offset; i < offset + count; i++) {
      char c = buffer[i];
      if (c == UNDECODABLE && !Character.isHighSurrogate(previous)) {
        throw new OperationFailure(
            "line %s is not %s text; set --encoding (Excel saves windows-1252 or UTF-16), or save the file as CSV UTF-8"
                .formatted(line, encoding));
      }
      if (c == '\r' || (c == '\n' && previous != '\r')) {
        line++;
      }
      rowDelimiters += c == delimiter ? 1 : 0;
      previous = c;
    }
    rowLength += Math.max(count, 0);
    if (rowLength > LONGEST_ROW) {
      throw new OperationFailure(
          "the row at line %s is longer than %s characters; look for an unclosed quote or missing line ends"
              .formatted(rowLine, LONGEST_ROW));
    }
    if (rowDelimiters > MOST_DELIMITERS) {
      throw new OperationFailure(
          "the row at line %s has more than %s delimiters; look for an unclosed quote or missing line ends"
              .formatted(rowLine, MOST_DELIMITERS));
    }
    return count;
  }

  @Override
  public void close() throws IOException {
    decoded.close();
  }
}
