package dev.leanindex.operations.transfer;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/**
 * The row that names the columns.
 *
 * @param linesAbove how many lines, such as a title, come before it
 * @param offset how many characters those are
 */
record CsvHeader(int linesAbove, int offset, char delimiter, List<String> names) {
  private static final int LINES_SEARCHED = 50;
  private static final Pattern LINE_END = Pattern.compile("\\r\\n?|\\n");

  /**
   * The first line and delimiter that name the most fields and keys or, if none names any, the
   * widest.
   */
  static Optional<CsvHeader> find(String head, List<Character> delimiters, Columns columns)
      throws IOException {
    CsvHeader best = null;
    long bestScore = 0;
    int start = 0;
    Matcher lineEnd = LINE_END.matcher(head);
    for (int above = 0; above < LINES_SEARCHED; above++) {
      for (char delimiter : delimiters) {
        CsvHeader candidate =
            new CsvHeader(above, start, delimiter, firstRow(head.substring(start), delimiter));
        long known =
            TypedCsv.isHeader(candidate.names)
                ? candidate.width()
                : columns.countKnown(candidate.names) + columns.countKeys(candidate.names);
        long score = known > 0 ? known * head.length() : candidate.width();
        if (score > bestScore) {
          best = candidate;
          bestScore = score;
        }
      }
      if (!lineEnd.find()) {
        break;
      }
      start = lineEnd.end();
    }
    return Optional.ofNullable(best);
  }

  /** Empty lines stay rows, so that lines can be counted. */
  static CSVFormat dialect(char delimiter) {
    return CSVFormat.RFC4180
        .builder()
        .setDelimiter(delimiter)
        .setIgnoreSurroundingSpaces(true)
        .get();
  }

  /** The number of columns, not counting nameless ones at the end. */
  int width() {
    int width = names.size();
    while (width > 0 && Cells.isBlank(names.get(width - 1))) {
      width--;
    }
    return width;
  }

  private static List<String> firstRow(String text, char delimiter) throws IOException {
    try (CSVParser parser = CSVParser.parse(text, dialect(delimiter))) {
      return parser.stream().findFirst().map(CSVRecord::toList).orElse(List.of());
    } catch (UncheckedIOException notCsvWithThisDelimiter) {
      return List.of();
    }
  }
}
