package dev.leanindex.operations.transfer;

import dev.leanindex.operations.OperationFailure;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;

/** A file's text. It stops, naming the line, at a byte that is not text and at an endless row. */
final class TextInput extends Reader {
  static final String BYTE_ORDER_MARK = "\uFEFF";

  /** Far above the largest item, even with every character escaped. */
  private static final int LONGEST_ROW = 8_000_000;

  /** Half a surrogate pair, which no valid bytes decode to. */
  private static final char UNDECODABLE = '\uDC00';

  private final Reader decoded;
  private final Charset encoding;
  private long line = 1;
  private char previous;
  private long rowLine = 1;
  private long rowLength;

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

  static String withoutMark(String text) {
    return text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text;
  }

  void rowStartsAt(long number) {
    rowLine = number;
    rowLength = 0;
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
      previous = c;
    }
    rowLength += Math.max(count, 0);
    if (rowLength > LONGEST_ROW) {
      throw new OperationFailure(
          "the row at line %s is longer than %s characters; look for an unclosed quote or missing line ends"
              .formatted(rowLine, LONGEST_ROW));
    }
    return count;
  }

  @Override
  public void close() throws IOException {
    decoded.close();
  }
}
