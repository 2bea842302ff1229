package dev.leanindex.operations.sweep;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.leanindex.functions.internal.json.Json;
import dev.leanindex.functions.internal.json.WireJson;
import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.internal.changes.Correction;
import dev.leanindex.indexes.schema.Deployment;
import dev.leanindex.operations.OperationFailure;
import dev.leanindex.operations.internal.formats.TypedValues;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.commons.io.input.ReversedLinesFileReader;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * A repair's {@link Correction}s as JSON Lines, under a line that says what they are of. It is a
 * stored format.
 *
 * @param table its name in the declaration
 * @param binding which table that is, as in a checkpoint
 * @param checkpoint the file of the repair's checkpoint; empty if it had none
 */
record UndoFile(Path path, String table, String binding, String checkpoint) {

  private static final String FORMAT = "leanindex-undo";
  private static final int VERSION = 1;
  private static final int LONGEST_HEADER = 64 * 1024;
  private static final int CHUNK_CHARACTERS = 256 * 1024;
  private static final Set<String> MEMBERS = Set.of("key", "fields", "was", "now", "rows");
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("yyyyMMdd'T'HHmmss'Z'").withZone(ZoneOffset.UTC);

  /** Goes on with that of an interrupted repair, so that one undo covers both. */
  static LineFile open(
      Path folder,
      LineFile.Mark earlier,
      Deployment table,
      String binding,
      @Nullable Path checkpoint,
      Instant now)
      throws IOException {
    if (!earlier.path().isEmpty() && Path.of(earlier.path()).toFile().length() >= earlier.bytes()) {
      return new LineFile(Path.of(earlier.path()), Long.MAX_VALUE);
    }
    // It holds items' values, and a temporary file is for its owner alone.
    String start = table.name() + "-" + TIME.format(now) + "-";
    LineFile file =
        new LineFile(Files.createTempFile(Files.createDirectories(folder), start, ".jsonl"), 0);
    Map<String, Object> header = new LinkedHashMap<>();
    header.put("format", FORMAT);
    header.put("version", VERSION);
    header.put("table", table.table().name());
    header.put("binding", binding);
    header.put("checkpoint", checkpoint == null ? "" : checkpoint.toAbsolutePath().toString());
    file.append(List.of(header));
    return file;
  }

  static void note(LineFile file, Correction correction) {
    Map<String, Object> line = new LinkedHashMap<>();
    line.put("key", json(correction.key()));
    line.put("fields", json(correction.fields()));
    line.put("was", json(correction.was()));
    line.put("now", json(correction.now()));
    line.put(
        "rows",
        correction.rows().stream()
            .map(row -> new TreeMap<>(Map.of("key", json(row.key()), "was", json(row.was()))))
            .toList());
    file.append(List.of(line));
    file.sync();
  }

  /** Reads its first line. */
  static UndoFile at(Path path) throws IOException {
    if (Files.isDirectory(path)) {
      throw new OperationFailure("--undo needs a file, and " + path + " is a folder");
    }
    Map<String, @Nullable Object> header;
    try (InputStream in = Files.newInputStream(path)) {
      String start = new String(in.readNBytes(LONGEST_HEADER), ISO_8859_1);
      header = object(start.lines().filter(line -> !line.isBlank()).findFirst().orElse(""));
    }
    if (!FORMAT.equals(header.get("format"))) {
      throw new OperationFailure(
          path
              + " is not the undo file of a repair: in UTF-8, that begins with its format, "
              + FORMAT);
    }
    if (!Integer.toString(VERSION).equals(String.valueOf(header.get("version")))) {
      throw new OperationFailure(
          path + " has another format version than " + VERSION + ", which this release reads");
    }
    return new UndoFile(
        path,
        String.valueOf(header.get("table")),
        String.valueOf(header.get("binding")),
        Objects.requireNonNullElse(Json.string(header.get("checkpoint")), ""));
  }

  /**
   * Counts the changes, and refuses a file with a damaged one. A last line that has no end and
   * makes no sense is of a change that a kill kept from being made.
   */
  long check(Deployment deployed) throws IOException {
    long changes = 0;
    boolean ended = endsInNewline();
    try (BufferedReader lines = Files.newBufferedReader(path, ISO_8859_1)) {
      String line = lines.readLine();
      for (long number = 1; line != null; number++) {
        String next = lines.readLine();
        try {
          changes += parse(line, deployed) == null ? 0 : 1;
        } catch (Refusal e) {
          if (next != null || ended) {
            throw new OperationFailure(
                "%s:%d: %s Nothing was written.".formatted(path, number, e.getMessage()), e);
          }
        }
        line = next;
      }
    }
    return changes;
  }

  /** Gives a {@linkplain #check checked} file's changes in chunks, the last one first. */
  void backwards(Deployment deployed, Consumer<List<Correction>> reader) throws IOException {
    // Bytes are taken as they are, and the parser reads them as UTF-8.
    try (ReversedLinesFileReader lines =
        ReversedLinesFileReader.builder().setPath(path).setCharset(ISO_8859_1).get()) {
      List<Correction> chunk = new ArrayList<>();
      long characters = 0;
      for (String line; (line = lines.readLine()) != null; ) {
        Correction change = object(line).isEmpty() ? null : parse(line, deployed);
        if (change != null) {
          chunk.add(change);
          characters += line.length();
        }
        if (characters > CHUNK_CHARACTERS) {
          reader.accept(List.copyOf(chunk));
          chunk.clear();
          characters = 0;
        }
      }
      reader.accept(chunk);
    }
  }

  /** Null for a blank line, and for the first. */
  private @Nullable Correction parse(String line, Deployment deployed) throws IOException {
    Map<String, @Nullable Object> json = object(line);
    if (line.isBlank()
        || (FORMAT.equals(json.get("format")) && binding.equals(json.get("binding")))) {
      return null;
    }
    List<Correction.Row> rows = new ArrayList<>();
    for (Object row : Json.elements(json.get("rows"))) {
      rows.add(
          new Correction.Row(
              item(Json.members(row).get("key")), item(Json.members(row).get("was"))));
    }
    Correction change =
        new Correction(
            item(json.get("key")),
            values(json.get("fields")),
            values(json.get("was")),
            values(json.get("now")),
            rows);
    boolean sound =
        json.keySet().equals(MEMBERS)
            && (deployed.table().hasKey(change.key())
                || (change.key().isEmpty() && !rows.isEmpty()))
            && change.was().keySet().equals(change.now().keySet())
            && Collections.disjoint(change.was().keySet(), change.key().keySet())
            && rows.stream().allMatch(row -> Deployment.SIDE_TABLE.hasKey(row.key()));
    if (!sound) {
      throw Refusal.invalid("This is no change that a repair of this table has noted.");
    }
    return change;
  }

  /** Empty if the line is no JSON object. */
  private static Map<String, @Nullable Object> object(String line) throws IOException {
    try {
      return Json.members(Json.read(new ByteArrayInputStream(line.getBytes(ISO_8859_1))));
    } catch (JsonProcessingException | CharConversionException e) {
      return Map.of();
    }
  }

  private boolean endsInNewline() throws IOException {
    try (InputStream in = Files.newInputStream(path)) {
      in.skipNBytes(Files.size(path) - 1);
      return in.read() == '\n';
    }
  }

  private static Map<String, AttributeValue> item(@Nullable Object json) {
    return TypedValues.item(Json.members(json));
  }

  private static Map<String, @Nullable AttributeValue> values(@Nullable Object json) {
    Map<String, @Nullable AttributeValue> values = new TreeMap<>();
    Json.members(json)
        .forEach(
            (name, value) ->
                values.put(
                    name, value == null ? null : TypedValues.read(Refusal.quote(name), value)));
    return values;
  }

  private static Map<String, @Nullable Object> json(
      Map<String, ? extends @Nullable AttributeValue> values) {
    Map<String, @Nullable Object> json = new TreeMap<>();
    values.forEach((name, value) -> json.put(name, WireJson.orNull(value)));
    return json;
  }
}
