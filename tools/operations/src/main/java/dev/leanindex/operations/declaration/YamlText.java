package dev.leanindex.operations.declaration;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/** Parses a file's text, and puts what the parser stumbles over into a user's terms. */
final class YamlText {

  private static final int MAX_RETRIES = 50;
  private static final int LONGEST_MENDED_LINE = 500;

  /** Quoted text, to be passed over; or else a bare word with a placeholder, as group 1. */
  private static final Pattern BARE_TEMPLATE =
      Pattern.compile(
          "\"[^\"]*\"|'[^']*'|(?<=[\\s\\[,])((?:[^\\s\"'\\[\\],{}]*+\\{[\\w|:-]++})++[^\\s\"'\\[\\],{}]*+)");

  private final List<String> lines;
  private final List<LineMistake> mistakes;

  YamlText(String text, List<LineMistake> mistakes) {
    lines = new ArrayList<>(text.lines().toList());
    this.mistakes = mistakes;
  }

  /** Empty if nothing can be made of it. What is wrong goes to the list either way. */
  Optional<YamlTree> parse() {
    for (int retries = 0; retries <= MAX_RETRIES; retries++) {
      String text = String.join("\n", lines) + "\n";
      try {
        YamlTree tree = new YamlTree(text);
        mistakes.addAll(tree.mistakes());
        return Optional.of(tree);
      } catch (MarkedYamlEngineException e) {
        int line = e.getProblemMark().map(Mark::getLine).orElse(0);
        if (!mend(Math.min(line, lines.size() - 1))) {
          explain(e, line);
          break;
        }
      } catch (ReaderException e) {
        long line =
            text.codePoints().takeWhile(c -> c != e.getCodePoint()).filter(c -> c == '\n').count();
        add(
            (int) line,
            "YAML does not allow the character U+%04X. Remove it.".formatted(e.getCodePoint()));
        break;
      } catch (YamlEngineException e) {
        add(0, "This is not YAML 1.2: " + e.getMessage());
        break;
      } catch (LineMistake e) {
        mistakes.add(e);
        break;
      }
    }
    return Optional.empty();
  }

  /** Puts in the quotes that a line lacks, so that the mistakes after it are found too. */
  private boolean mend(int line) {
    String text = lines.get(line);
    if (text.length() > LONGEST_MENDED_LINE) {
      return false;
    }
    String mended =
        BARE_TEMPLATE
            .matcher(text)
            .replaceAll(
                found -> {
                  if (found.group(1) == null) {
                    return "$0";
                  }
                  add(
                      line,
                      "YAML cannot read a bare template. Put quotes around it: \""
                          + found.group(1)
                          + "\".");
                  return "'$1'";
                });
    return !lines.set(line, mended).equals(mended);
  }

  private void explain(MarkedYamlEngineException failure, int line) {
    if (line < lines.size() && lines.get(line).contains("\t")) {
      for (int i = 0; i < lines.size(); i++) {
        String text = lines.get(i);
        String indentation = text.substring(0, text.length() - text.stripLeading().length());
        if (i == line || (indentation.contains("\t") && !text.isBlank())) {
          add(i, "YAML does not allow a tab here. Use spaces.");
        }
      }
      return;
    }
    int begun = failure.getContextMark().map(Mark::getLine).orElse(line);
    // The parser takes such a line for text, and may only stumble on the next.
    for (int i : List.of(begun, line - 1, line)) {
      if (i >= 0 && i < lines.size() && lines.get(i).contains("\u00A0")) {
        add(
            i,
            "This line has a no-break space, which YAML does not take for a space. Type it again.");
        return;
      }
    }
    String within = begun == line ? "" : ", in what begins at line " + (begun + 1);
    add(
        Math.min(line, lines.size() - 1),
        "This is not YAML: %s%s. Check the indentation, the brackets and the quotes."
            .formatted(failure.getProblem(), within));
  }

  private void add(int line, String message) {
    mistakes.add(new LineMistake(line + 1, message));
  }
}
