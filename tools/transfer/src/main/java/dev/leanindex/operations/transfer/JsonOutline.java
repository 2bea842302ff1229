package dev.leanindex.operations.transfer;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonProcessingException;
import dev.leanindex.operations.OperationFailure;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The names in the object that a file starts with, and its arrays. No value is kept. */
final class JsonOutline {
  private static final int ARRAYS_KEPT = 20;
  private static final int NAMES_KEPT = 1_000;
  private static final int NAMES_WEIGHED = 50;

  /** A list within an item, and what an answer cost. */
  private static final Set<String> DYNAMODB_ARRAYS = Set.of("L", "ConsumedCapacity");

  final List<String> names = new ArrayList<>();

  /** Those that hold objects, each with the names in its first. */
  final Map<JsonPointer, List<String>> arrays = new LinkedHashMap<>();

  final List<JsonPointer> emptyArrays = new ArrayList<>();
  @Nullable OperationFailure broken;
  boolean oneLine;

  /** Whether nothing follows it. */
  boolean alone;

  private JsonOutline() {}

  /** Once its names make the object a row, the rest of it is held to the limits of one. */
  static JsonOutline of(InputFile file, Predicate<List<String>> isRow) throws IOException {
    JsonOutline outline = new JsonOutline();
    try (RowParser parser = RowParser.of(file)) {
      try {
        parser.nextToken();
        long line = parser.line();
        boolean row = false;
        while (parser.nextMember()) {
          keep(parser.currentName(), outline.names);
          row = row || (outline.names.size() <= NAMES_WEIGHED && isRow.test(outline.names));
          outline.member(parser, JsonPointer.empty(), !row);
        }
        outline.oneLine = parser.line() == line;
        outline.alone = isAtEnd(parser);
      } catch (JsonProcessingException e) {
        outline.broken = JsonDocument.broken(e, parser);
      }
    }
    return outline;
  }

  private void member(RowParser parser, JsonPointer parent, boolean holdsRows) throws IOException {
    String name = parser.currentName();
    if (parser.isExpectedStartObjectToken()) {
      JsonPointer here = parent.appendProperty(name);
      while (parser.nextMember()) {
        member(parser, here, holdsRows);
      }
    } else if (parser.isExpectedStartArrayToken() && !DYNAMODB_ARRAYS.contains(name)) {
      array(parser, parent.appendProperty(name), holdsRows);
    } else {
      parser.skip(false);
    }
  }

  private void array(RowParser parser, JsonPointer here, boolean holdsRows) throws IOException {
    boolean empty = true;
    boolean described = arrays.size() == ARRAYS_KEPT;
    while (parser.nextElement()) {
      empty = false;
      boolean object = parser.isExpectedStartObjectToken();
      if (object && holdsRows) {
        parser.startRow();
      }
      if (object && !described) {
        described = true;
        List<String> first = new ArrayList<>();
        arrays.put(here, first);
        while (parser.nextMember()) {
          keep(parser.currentName(), first);
          parser.skip(false);
        }
      } else {
        parser.skip(false);
      }
    }
    if (empty && emptyArrays.size() < ARRAYS_KEPT) {
      emptyArrays.add(here);
    }
  }

  private static void keep(String name, List<String> names) {
    if (names.size() < NAMES_KEPT) {
      names.add(name);
    }
  }

  private static boolean isAtEnd(RowParser parser) throws IOException {
    try {
      return parser.nextToken() == null;
    } catch (JsonProcessingException aBrokenLineFollows) {
      return false;
    }
  }
}
