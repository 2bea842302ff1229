package dev.leanindex.init;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A block of YAML with comments. Its values are written in flow style, and are quoted wherever a
 * reader could take them for anything but text.
 */
final class Yaml {
  private static final int WIDTH = 110;

  /** Comments line up, except after a line longer than this. */
  private static final int ALIGNED = 88;

  private static final Pattern PLAIN =
      Pattern.compile("(?!(?i:true|false|null|yes|no|on|off|y|n)$)[A-Za-z_][A-Za-z0-9_.-]*");
  private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{C}\\p{Z}&&[^ ]]");

  /** A member, or with no value a comment on lines of its own. */
  private record Entry(String name, @Nullable Object value, String comment) {}

  private final List<Entry> entries = new ArrayList<>();

  /** The value is text, a number, a Boolean, or a list or map of those. */
  void put(String name, Object value, String evidence) {
    entries.add(new Entry(name, value, evidence));
  }

  Yaml block(String name, String evidence) {
    Yaml block = new Yaml();
    put(name, block, evidence);
    return block;
  }

  void comment(String text) {
    entries.add(new Entry("", null, text));
  }

  /** A comment that asks a person for a decision. */
  void decide(String text) {
    entries.add(new Entry("Decide: ", null, text));
  }

  int decisions() {
    return entries.stream()
        .mapToInt(
            entry ->
                entry.value instanceof Yaml block
                    ? block.decisions()
                    : entry.value == null && !entry.name.isEmpty() ? 1 : 0)
        .sum();
  }

  /** What a parser makes of the text. */
  Map<String, Object> tree() {
    Map<String, Object> tree = new LinkedHashMap<>();
    for (Entry entry : entries) {
      if (entry.value != null) {
        tree.put(entry.name, entry.value instanceof Yaml block ? block.tree() : entry.value);
      }
    }
    return tree;
  }

  String text() {
    StringBuilder text = new StringBuilder();
    write(text, "");
    return text.toString();
  }

  private void write(StringBuilder text, String indent) {
    int column =
        entries.stream()
            .filter(
                entry ->
                    entry.value != null
                        && !(entry.value instanceof Yaml)
                        && !entry.comment.isEmpty())
            .mapToInt(entry -> line(entry, indent).length())
            .filter(length -> length <= ALIGNED)
            .max()
            .orElse(0);
    for (Entry entry : entries) {
      if (entry.value == null) {
        wrap(text, indent, entry.name + entry.comment);
        continue;
      }
      String line = line(entry, indent);
      text.append(line);
      if (!entry.comment.isEmpty()) {
        int gap = entry.value instanceof Yaml ? 0 : Math.max(0, column - line.length());
        text.append(" ".repeat(gap)).append("  # ").append(printable(entry.comment));
      }
      text.append('\n');
      if (entry.value instanceof Yaml block) {
        block.write(text, indent + "  ");
      }
    }
  }

  private static String line(Entry entry, String indent) {
    Object value = Objects.requireNonNull(entry.value);
    return indent + flow(entry.name) + ":" + (value instanceof Yaml ? "" : " " + flow(value));
  }

  private static void wrap(StringBuilder text, String indent, String comment) {
    StringBuilder line = new StringBuilder(indent + "#");
    for (String word : printable(comment).split(" ", -1)) {
      if (line.length() + word.length() >= WIDTH && line.length() > indent.length() + 1) {
        text.append(line).append('\n');
        line.setLength(indent.length() + 1);
      }
      line.append(' ').append(word);
    }
    text.append(line).append('\n');
  }

  static String flow(Object value) {
    if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .map(member -> flow(member.getKey()) + ": " + flow(member.getValue()))
          .collect(Collectors.joining(", ", "{", "}"));
    }
    if (value instanceof List<?> list) {
      return list.stream().map(Yaml::flow).collect(Collectors.joining(", ", "[", "]"));
    }
    return value instanceof String text && !PLAIN.matcher(text).matches()
        ? '"' + printable(text.replace("\\", "\\\\").replace("\"", "\\\"")) + '"'
        : value.toString();
  }

  /** With an escape for each line break, and for whatever else cannot be seen. */
  static String printable(String text) {
    return UNPRINTABLE
        .matcher(text)
        .replaceAll(
            found -> {
              int point = found.group().codePointAt(0);
              return (point > 0xFFFF ? "\\\\U%08X" : "\\\\u%04X").formatted(point);
            });
  }
}
