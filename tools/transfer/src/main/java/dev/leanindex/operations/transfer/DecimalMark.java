package dev.leanindex.operations.transfer;

import java.util.regex.Pattern;

/** The decimal mark, and what may then separate thousands. */
public enum DecimalMark {
  POINT('.', ','),
  COMMA(',', '.');

  private final char decimal;
  private final String grouping;
  private final Pattern number;

  DecimalMark(char decimal, char thousands) {
    this.decimal = decimal;
    grouping = "[" + thousands + " '’]";
    number =
        Pattern.compile(
            "[-+]?(\\d*|[1-9]\\d{0,2}("
                + grouping
                + "\\d{3}){1,42})(["
                + decimal
                + "]\\d*)?([eE][-+]?\\d+)?");
  }

  boolean writes(String text) {
    return number.matcher(text).matches();
  }

  /** The number with a decimal point, and with nothing between thousands. */
  String plain(String text) {
    return text.replaceAll(grouping, "").replace(decimal, '.');
  }
}
