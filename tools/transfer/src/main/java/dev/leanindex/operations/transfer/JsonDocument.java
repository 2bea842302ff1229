package dev.leanindex.operations.transfer;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.leanindex.functions.internal.json.Json;
import dev.leanindex.indexes.Refusal;
import dev.leanindex.operations.OperationFailure;
import java.io.IOException;
import java.util.Set;
import java.util.function.Predicate;

/**
 * JSON whose line breaks mean nothing: the rows are the elements of the array at a pointer, or the
 * object there. Several documents may follow each other, as the pages of an answer do.
 */
record JsonDocument(InputFile file, JsonPointer pointer, ImportNotes notes) implements Rows {
  /** What DynamoDB and the AWS command line call the place at which an answer goes on. */
  private static final Set<String> MORE_PAGES = Set.of("LastEvaluatedKey", "NextToken");

  @Override
  public boolean anyMatch(Predicate<Row> test) throws IOException {
    try (RowParser parser = RowParser.of(file)) {
      try {
        return new Reading(parser, test).documents();
      } catch (JsonProcessingException e) {
        throw broken(e, parser);
      }
    }
  }

  static OperationFailure broken(JsonProcessingException e, RowParser parser) {
    return new OperationFailure(
        "line %s is not valid JSON: %s"
            .formatted(parser.currentLocation().getLineNr(), RowParser.cause(e)),
        e);
  }

  /** One pass. Each step tells whether a row passed the test. */
  private final class Reading {
    private final RowParser parser;
    private final Predicate<Row> test;
    private long rows;
    private long lastLine;
    private boolean found;
    private boolean goesOn;

    Reading(RowParser parser, Predicate<Row> test) {
      this.parser = parser;
      this.test = test;
    }

    boolean documents() throws IOException {
      while (parser.nextToken() != null) {
        long line = parser.line();
        parser.startRow();
        found = false;
        goesOn = false;
        if (descend(pointer)) {
          return true;
        }
        if (!found) {
          throw new OperationFailure(
              "the JSON at line %s has no rows at %s; --rows takes the names that lead to their array, such as /data/tickets"
                  .formatted(line, Refusal.quote(pointer.toString())));
        }
      }
      if (goesOn && file.label().isEmpty()) {
        notes.add("page", "The file ends with a key to a next page, so it may lack items.");
      }
      return false;
    }

    private boolean descend(JsonPointer rest) throws IOException {
      if (rest.matches()) {
        return rowsHere();
      }
      boolean object = parser.isExpectedStartObjectToken();
      boolean nested = object || parser.isExpectedStartArrayToken();
      for (int i = 0; nested && (object ? parser.nextMember() : parser.nextElement()); i++) {
        if (object ? rest.matchesProperty(parser.currentName()) : rest.matchesElement(i)) {
          if (descend(rest.tail())) {
            return true;
          }
        } else {
          goesOn |=
              object
                  && MORE_PAGES.contains(parser.currentName())
                  && !parser.hasToken(JsonToken.VALUE_NULL);
          if (!object) {
            parser.startRow();
          }
          parser.skip(true);
        }
      }
      return false;
    }

    private boolean rowsHere() throws IOException {
      found = pointer.matches() || parser.currentToken().isStructStart();
      if (!parser.isExpectedStartArrayToken()) {
        return found && row();
      }
      lastLine = parser.line();
      while (parser.nextElement()) {
        if (row()) {
          return true;
        }
      }
      return false;
    }

    private boolean row() throws IOException {
      parser.startRow();
      rows++;
      Origin origin = file.origin(parser.line(), parser.line() == lastLine ? rows : 0);
      lastLine = parser.line();
      return test.test(parser.row(origin, Json.value(parser)));
    }
  }
}
