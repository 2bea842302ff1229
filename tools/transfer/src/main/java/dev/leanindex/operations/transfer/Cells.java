package dev.leanindex.operations.transfer;

import dev.leanindex.functions.internal.json.Json;
import dev.leanindex.indexes.Refusal;
import java.io.IOException;
import java.text.Normalizer;
import org.jspecify.annotations.Nullable;

/** Text as people type it. */
final class Cells {
  private Cells() {}

  /** With full-width letters and no-break spaces made ordinary, and no spaces around it. */
  static String plain(String cell) {
    return Normalizer.normalize(cell, Normalizer.Form.NFKC).strip();
  }

  /** The JSON in a cell, or a refusal that names what it is for. */
  static @Nullable Object json(String name, String cell, Origin origin) {
    try (RowParser parser = RowParser.of(cell, origin.line())) {
      return Json.read(parser);
    } catch (IOException notJson) {
      throw Refusal.invalid(name + " must be JSON. Found " + Refusal.quote(cell) + ".");
    }
  }

  static boolean isBlank(@Nullable Object cell) {
    return cell == null
        || (cell instanceof String text
            && text.chars().allMatch(c -> Character.isWhitespace(c) || Character.isSpaceChar(c)));
  }
}
