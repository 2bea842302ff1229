package dev.leanindex.operations.transfer;

import java.text.Normalizer;
import org.jspecify.annotations.Nullable;

/** Text as people type it. */
final class Cells {
  private Cells() {}

  /** With full-width letters and no-break spaces made ordinary, and no spaces around it. */
  static String plain(String cell) {
    return Normalizer.normalize(cell, Normalizer.Form.NFKC).strip();
  }

  static boolean isBlank(@Nullable Object cell) {
    return cell == null
        || (cell instanceof String text
            && text.chars().allMatch(c -> Character.isWhitespace(c) || Character.isSpaceChar(c)));
  }
}
