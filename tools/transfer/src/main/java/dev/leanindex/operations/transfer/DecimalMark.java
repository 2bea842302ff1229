package dev.leanindex.operations.transfer;

import static org.apiguardian.api.API.Status.STABLE;

import java.util.regex.Pattern;
import org.apiguardian.api.API;

/** The decimal mark, and what may then separate thousands. */
@API(status = STABLE)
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
