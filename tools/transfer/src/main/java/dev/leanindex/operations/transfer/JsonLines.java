package dev.leanindex.operations.transfer;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.leanindex.functions.internal.json.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.function.Predicate;

/** One JSON object a line. A line that is broken spoils no other. */
record JsonLines(InputFile file) implements Rows {
  @Override
  public boolean anyMatch(Predicate<Row> test) throws IOException {
    try (TextInput text = file.read();
        BufferedReader lines = new BufferedReader(text)) {
      long number = 1;
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        String json = TextInput.withoutMark(line);
        boolean empty = Cells.isBlank(json);
        if (!empty && test.test(parse(file.origin(number, 0), json))) {
          return true;
        }
        text.rowWas(empty);
        text.rowStartsAt(++number);
      }
      return false;
    }
  }

  static Row parse(Origin origin, String json) throws IOException {
    try (RowParser parser = RowParser.of(json, origin.line())) {
      return parser.row(origin, Json.read(parser));
    } catch (JsonProcessingException e) {
      return new Row.Malformed(
          origin, "The line is not one valid JSON object: " + RowParser.cause(e) + ".");
    }
  }
}
