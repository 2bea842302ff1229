package dev.leanindex.operations.transfer;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import dev.leanindex.functions.json.Json;
import dev.leanindex.operations.OperationFailure;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One JSON object a line. */
record JsonRows(InputFile file) implements Rows {
  private static final JsonFactory PARSERS =
      JsonFactory.builder().enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION).build();
  private static final Pattern ARRAY_OF_OBJECTS = Pattern.compile("\\s*\\[\\s*\\{");

  static JsonRows of(InputFile file, String head, ImportNotes notes) {
    if (head.isEmpty()) {
      notes.add("empty", "The file is empty.");
    }
    if (ARRAY_OF_OBJECTS.matcher(head).lookingAt()) {
      throw new OperationFailure(
          "the file is one JSON array, and JSON Lines has one object a line; jq -c '.[]' converts it");
    }
    return new JsonRows(file);
  }

  @Override
  public void forEach(Consumer<Row> action) throws IOException {
    try (TextInput text = file.read();
        BufferedReader lines = new BufferedReader(text)) {
      long number = 1;
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        String json = TextInput.withoutMark(line);
        if (!Cells.isBlank(json)) {
          action.accept(parse(number, json));
        }
        text.rowStartsAt(++number);
      }
    }
  }

  static Row parse(long line, String json) throws IOException {
    try (JsonParser parser = PARSERS.createParser(json)) {
      Object value = Json.read(parser);
      if (!(value instanceof Map)) {
        return new Row.Malformed(line, "The line must be one JSON object.");
      }
      Map<String, @Nullable Object> members = Json.members(value);
      return new Row.Read(
          line, List.copyOf(members.keySet()), new ArrayList<>(members.values()), json.length());
    } catch (JsonProcessingException e) {
      // What follows a colon is about the parser, not the line.
      String cause = e.getOriginalMessage().split(": ", 2)[0];
      String place = e.getLocation() == null ? "" : ", at column " + e.getLocation().getColumnNr();
      return new Row.Malformed(
          line, "The line is not one valid JSON object: " + cause + place + ".");
    }
  }
}
