package dev.leanindex.acceptance.releases;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.leanindex.acceptance.releases.recorder.Request;
import java.util.List;
import java.util.Map;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

/**
 * An entry of {@code breaks.yaml}.
 *
 * @param name the first cell of its row in the changelog
 * @param lines each recorded line that is broken, and those that hold in its place
 * @param answers the title of each exchange that is broken, and the answer that it gets
 * @param edits each text of the recorded programs that users must replace, and its replacement
 */
record Break(
    String name,
    Map<String, List<String>> lines,
    Map<String, Request.Answer> answers,
    Map<String, String> edits) {
  static final String FILE = "breaks.yaml";

  Break {
    lines = lines == null ? Map.of() : lines;
    answers = answers == null ? Map.of() : answers;
    edits = edits == null ? Map.of() : edits;
  }

  /** By the version that makes them. */
  static Map<String, List<Break>> parse(String yaml) {
    return new ObjectMapper()
        .enable(DeserializationFeature.ACCEPT_SINGLE_VALUE_AS_ARRAY)
        .convertValue(
            new Load(LoadSettings.builder().build()).loadFromString(yaml),
            new TypeReference<>() {});
  }

  /** Whether that version's part of the changelog has a row of this name, with an upgrade step. */
  boolean isIn(String changelog, String version) {
    return changelog
        .lines()
        .dropWhile(line -> !line.equals("## " + version))
        .skip(1)
        .takeWhile(line -> !line.startsWith("## "))
        .map(line -> line.split("\\|"))
        .anyMatch(
            cells -> cells.length > 2 && cells[1].strip().equals(name) && !cells[2].isBlank());
  }
}
