package dev.leanindex.operations.transfer;

import java.util.regex.Pattern;

/**
 * Keeps a spreadsheet from running text, with a leading apostrophe. Text that already looks guarded
 * gets another, so that taking one off always gives back the original.
 */
final class FormulaGuard {
  private static final Pattern RISKY =
      Pattern.compile("'*+(?:[\\t\\r\\n]|[\\p{Z}\\p{C}]*+[-=+@－＝＋＠])");

  private FormulaGuard() {}

  static String guard(String text) {
    return RISKY.matcher(text).lookingAt() ? "'" + text : text;
  }

  static String unguard(String cell) {
    return cell.startsWith("'") && RISKY.matcher(cell).lookingAt() ? cell.substring(1) : cell;
  }
}
