package dev.leanindex.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.leanindex.operations.report.Difference;
import dev.leanindex.operations.verify.VerifyReport;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/** What verify found, for people or as JSON. */
record VerifyOutput(VerifyReport report) {
  String text() {
    List<String> lines = new ArrayList<>();
    for (String table : report.tables()) {
      List<Difference> own =
          report.differences().stream()
              .filter(one -> !one.kind().isOfStack() && one.table().equals(table))
              .toList();
      lines.add(table + (own.isEmpty() ? ": as declared" : ":"));
      for (Difference difference : own) {
        lines.add(
            "  "
                + Objects.requireNonNullElse(difference.index(), "the table")
                + " "
                + difference.detail());
      }
    }
    report.differences().stream()
        .filter(one -> one.kind().isOfStack())
        .forEach(one -> lines.add("Stack " + one.table() + " " + one.detail()));
    report.notes().forEach(note -> lines.addAll(List.of("", note)));
    for (int i = 0; i < report.steps().size(); i++) {
      lines.addAll(List.of("", "# " + (i + 1) + ". " + report.steps().get(i).description()));
      Optional.ofNullable(report.steps().get(i).command()).ifPresent(lines::add);
    }
    // A line break in a name would end a comment, and turn the rest into a command.
    return lines.stream()
        .map(line -> line.replaceAll("\\p{Cc}", "?"))
        .collect(Collectors.joining("\n"));
  }

  String json() {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    ArrayNode found = json.putArray("differences");
    for (Difference difference : report.differences()) {
      found
          .addObject()
          .put("table", difference.table())
          .put("index", difference.index())
          .put("kind", difference.kind().toString())
          .put("detail", difference.detail());
    }
    report.notes().forEach(json.putArray("notes")::add);
    ArrayNode todo = json.putArray("steps");
    report
        .steps()
        .forEach(
            step ->
                todo.addObject()
                    .put("description", step.description())
                    .put("command", step.command()));
    return json.toString();
  }
}
