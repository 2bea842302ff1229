package dev.leanindex.operations.transfer;

import com.fasterxml.jackson.core.JsonPointer;
import dev.leanindex.indexes.Refusal;
import dev.leanindex.internal.text.Failures;
import dev.leanindex.operations.OperationFailure;
import dev.leanindex.operations.internal.formats.ShellLine;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows of a JSON file: its lines, its objects, its array, or an array within it.
 *
 * @param given what {@code --rows} says
 */
record JsonLayout(RowValues values, @Nullable String given, ImportNotes notes) {
  private static final Pattern ARRAY_OF_OBJECTS = Pattern.compile("\\[\\s*[{\\]]");
  private static final JsonPointer ITEMS = JsonPointer.compile("/Items");
  private static final Set<String> SCAN_ANSWER =
      Set.of(
          "Items",
          "Count",
          "ScannedCount",
          "ConsumedCapacity",
          "LastEvaluatedKey",
          "NextToken",
          "ResponseMetadata",
          "$metadata");

  Rows rows(InputFile file) throws IOException {
    String head = file.head().stripLeading();
    if (head.startsWith("$ion")) {
      throw new OperationFailure("the file is Amazon Ion; export the table as DynamoDB JSON");
    }
    if (given != null) {
      if (!given.isEmpty() && !given.startsWith("/")) {
        throw new OperationFailure(
            "--rows takes a JSON pointer, such as " + Refusal.quote("/" + given));
      }
      return new JsonDocument(file, JsonPointer.compile(given), notes);
    }
    if (head.isEmpty() && file.label().isEmpty()) {
      notes.add("empty", "The file is empty.");
    }
    if (head.startsWith("{")) {
      return ofObject(file, head);
    }
    boolean array =
        ARRAY_OF_OBJECTS.matcher(head).lookingAt() || (head.startsWith("[") && !hasLines(head));
    return array ? new JsonDocument(file, JsonPointer.empty(), notes) : new JsonLines(file);
  }

  private Rows ofObject(InputFile file, String head) throws IOException {
    JsonOutline outline = JsonOutline.of(file, names -> fits(names) && !values.needed().isEmpty());
    if (outline.broken != null) {
      boolean indented = head.lines().findFirst().orElseThrow().strip().equals("{");
      if (hasLines(head) || (outline.arrays.isEmpty() && !indented)) {
        return new JsonLines(file);
      }
      throw outline.broken;
    }
    Optional<JsonPointer> array = wrapped(outline);
    array
        .filter(pointer -> !pointer.equals(ITEMS))
        .ifPresent(
            pointer -> notes.add("rows", "The rows are the array at " + quote(pointer) + "."));
    return array.isEmpty() && outline.oneLine
        ? new JsonLines(file)
        : new JsonDocument(file, array.orElse(JsonPointer.empty()), notes);
  }

  /** The array that the object is wrapped around, unless the object is a row itself. */
  private Optional<JsonPointer> wrapped(JsonOutline outline) {
    List<String> own = outline.names;
    if (own.contains("Items") && SCAN_ANSWER.containsAll(own)) {
      return Optional.of(ITEMS);
    }
    List<JsonPointer> pointers = new ArrayList<>(outline.arrays.keySet());
    long known = known(own);
    boolean better =
        outline.arrays.entrySet().stream()
            .filter(array -> fits(array.getValue()))
            .anyMatch(
                array ->
                    known(array.getValue()) > known
                        || !fits(own)
                        || isNamedForRows(array.getKey()));
    if (fits(own)) {
      if (better && outline.alone) {
        throw choose("the file is a row, and holds rows too", pointers, ", or --rows ''");
      }
      return Optional.empty();
    }
    // An empty page must not give way to the array of something else.
    List<JsonPointer> emptyPages =
        outline.emptyArrays.stream().filter(this::isNamedForRows).toList();
    if (pointers.isEmpty()) {
      return (emptyPages.isEmpty() && outline.alone ? outline.emptyArrays : emptyPages)
          .stream().findFirst().filter(any -> known == 0);
    }
    pointers.addAll(emptyPages);
    boolean plausible =
        outline.alone && outline.arrays.values().stream().anyMatch(first -> known(first) >= known);
    if (!better && !plausible) {
      return Optional.empty();
    }
    if (pointers.size() > 1) {
      throw choose("the file has several arrays", pointers, "");
    }
    return pointers.stream().findFirst();
  }

  /** Whether an array has the entity's name, and none of its fields has. */
  private boolean isNamedForRows(JsonPointer array) {
    String name = array.last().getMatchingProperty();
    return name.equalsIgnoreCase(values.table().name()) && known(List.of(name)) == 0;
  }

  private boolean fits(List<String> names) {
    return values.couldBeRow(names) || DynamoDbJson.couldBeItem(names, values.table().physical());
  }

  private long known(List<String> names) {
    return values.columns().countKnown(names);
  }

  /** Whether a later line is a row, whatever is wrong with those before, and in no array. */
  private static boolean hasLines(String head) throws IOException {
    for (String line : head.lines().filter(one -> !one.isBlank()).skip(1).toList()) {
      if (line.startsWith("{") && JsonLines.parse(Origin.ofLine(2), line) instanceof Row.Read) {
        return true;
      }
      if (!line.startsWith("{") || line.stripTrailing().endsWith("},")) {
        return false;
      }
    }
    return false;
  }

  private static OperationFailure choose(
      String problem, Collection<JsonPointer> pointers, String more) {
    List<String> options = pointers.stream().map(pointer -> "--rows " + quote(pointer)).toList();
    return new OperationFailure(problem + "; choose with " + String.join(" or ", options) + more);
  }

  private static String quote(JsonPointer pointer) {
    return Failures.oneLine(ShellLine.quoted(List.of(pointer.toString())));
  }
}
