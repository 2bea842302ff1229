package dev.leanindex.cli;

import dev.leanindex.functions.internal.json.Json;
import dev.leanindex.internal.text.Failures;
import dev.leanindex.operations.internal.formats.ShellLine;
import dev.leanindex.operations.transfer.ImportReport;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The result of an import, for people or as JSON. */
record ImportOutput(String table, ImportReport report) {
  String text() {
    return "%s %s for %s: %s."
            .formatted(report.rows(), report.rows() == 1 ? "row" : "rows", table, report.counts())
        + (report.skippedLines().isEmpty()
            ? ""
            : "\nSkipped rows have a key that is in the table or earlier in the file, first at lines "
                + report.skippedLines()
                + "; --overwrite replaces those items.")
        + (report.generatedIds() == 0
            ? ""
            : "\nRows without an id got one made from their content: "
                + report.generatedIds()
                + ".")
        + String.join("", report.datedNow().stream().map(dated -> "\n" + advice(dated)).toList());
  }

  private static String advice(ImportReport.DatedNow dated) {
    return Failures.oneLine(
        "%s %s no %s, and got the time of the import. If the file has that time, import again with %s --overwrite."
            .formatted(
                dated.rows(),
                dated.rows() == 1 ? "row had" : "rows had",
                dated.field(),
                ShellLine.quoted(
                    List.of("--map", dated.column().orElse("COLUMN") + "=" + dated.field()))));
  }

  String json() {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("table", table);
    json.put("rows", report.rows());
    json.put("created", report.counts().created());
    json.put("overwritten", report.counts().overwritten());
    json.put("deleted", report.counts().deleted());
    json.put("skipped", report.counts().skipped());
    json.put("rejected", report.counts().rejected());
    json.put("otherEntities", report.otherEntities());
    json.put("madeIds", report.generatedIds());
    json.put("datedNow", report.datedNow().stream().mapToLong(ImportReport.DatedNow::rows).sum());
    json.put("leftOut", report.leftOut());
    json.put(
        "notes",
        Stream.concat(report.notes().stream(), report.datedNow().stream().map(ImportOutput::advice))
            .toList());
    json.put(
        "rejections",
        report.rejections().stream()
            .map(row -> new TreeMap<>(Map.of("line", row.line(), "cause", row.cause())))
            .toList());
    return Json.text(json);
  }
}
