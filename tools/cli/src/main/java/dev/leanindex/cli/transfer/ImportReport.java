package dev.leanindex.cli.transfer;

import dev.leanindex.cli.command.ExitCode;
import dev.leanindex.cli.command.Failures;
import dev.leanindex.cli.command.Shell;
import dev.leanindex.functions.json.Json;
import dev.leanindex.indexes.write.Writer;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** What became of the rows. Each rejection is printed at once, so none need be kept. */
final class ImportReport {
  private static final int REJECTIONS_IN_JSON = 100;
  private static final int SKIPPED_LINES_SHOWN = 10;

  private final PrintStream err;
  private final Progress progress;
  private final long rows;
  private final Map<Writer.Restored, Long> outcomes = new EnumMap<>(Writer.Restored.class);
  private final List<Map<String, Object>> rejections = new ArrayList<>();
  private final List<Long> skippedLines = new ArrayList<>();
  private long rejected;
  private long madeIds;
  private long done;

  ImportReport(Shell shell, long rows) {
    err = shell.err();
    progress = new Progress(shell);
    this.rows = rows;
  }

  void count(long line, Writer.Restored outcome) {
    if (outcome == Writer.Restored.SKIPPED && skippedLines.size() < SKIPPED_LINES_SHOWN) {
      skippedLines.add(line);
    }
    outcomes.merge(outcome, 1L, Long::sum);
    done++;
  }

  void countMadeId() {
    madeIds++;
  }

  void reject(long line, String cause) {
    err.println("line " + line + ": " + Failures.oneLine(cause));
    if (rejected++ < REJECTIONS_IN_JSON) {
      rejections.add(new TreeMap<>(Map.of("line", line, "cause", cause)));
    }
    done++;
  }

  void tellProgress() {
    progress.tell(() -> done + " of " + rows + " rows: " + counts());
  }

  int exitCode() {
    return rejected == 0 ? ExitCode.OK : ExitCode.FINDINGS;
  }

  String counts() {
    return "%s created, %s overwritten, %s skipped, %s rejected"
        .formatted(
            of(Writer.Restored.CREATED),
            of(Writer.Restored.OVERWRITTEN),
            of(Writer.Restored.SKIPPED),
            rejected);
  }

  String text(String table) {
    return "%s %s for %s: %s.".formatted(rows, rows == 1 ? "row" : "rows", table, counts())
        + (of(Writer.Restored.SKIPPED) == 0
            ? ""
            : "\nSkipped rows have an id that is in the table or earlier in the file, first at lines "
                + skippedLines
                + "; --overwrite replaces those items.")
        + (madeIds == 0
            ? ""
            : "\nRows without an id got one made from their content: " + madeIds + ".");
  }

  String json(String table, List<String> leftOut, List<String> notes) {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("table", table);
    json.put("rows", rows);
    for (Writer.Restored outcome : Writer.Restored.values()) {
      json.put(outcome.name().toLowerCase(Locale.ROOT), of(outcome));
    }
    json.put("rejected", rejected);
    json.put("madeIds", madeIds);
    json.put("leftOut", leftOut);
    json.put("notes", notes);
    json.put("rejections", rejections);
    return Json.text(json);
  }

  private long of(Writer.Restored outcome) {
    return outcomes.getOrDefault(outcome, 0L);
  }
}
