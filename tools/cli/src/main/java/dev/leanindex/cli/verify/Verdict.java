package dev.leanindex.cli.verify;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/** What verify found, for people or as JSON. */
record Verdict(
    List<String> tables, List<Difference> differences, List<String> notes, List<Step> steps) {

  static Verdict of(List<Comparison> tables, Goal goal, CommandLines lines) {
    List<String> notes = new ArrayList<>(goal.notes());
    for (Comparison table : tables) {
      notes.addAll(table.notes);
      int changes = table.toCreate.size() + table.dropAtOnce.size() + table.dropBySetting.size();
      if (table.subject.isOwned() && changes > 1) {
        notes.add(
            "One deploy would fail: %s needs %d indexes created or dropped, and CloudFormation does one per update and changes none in place."
                .formatted(table.subject.name(), changes));
      }
    }
    return new Verdict(
        tables.stream().map(table -> table.subject.name()).toList(),
        tables.stream().flatMap(table -> table.differences.stream()).toList(),
        notes,
        Procedure.of(tables, goal, lines));
  }

  String text() {
    List<String> lines = new ArrayList<>();
    for (String table : tables) {
      List<Difference> own = differences.stream().filter(one -> one.table().equals(table)).toList();
      lines.add(table + (own.isEmpty() ? ": as declared" : ":"));
      for (Difference difference : own) {
        lines.add(
            "  "
                + Objects.requireNonNullElse(difference.index(), "the table")
                + " "
                + difference.detail());
      }
    }
    notes.forEach(note -> lines.addAll(List.of("", note)));
    for (int i = 0; i < steps.size(); i++) {
      lines.addAll(List.of("", "# " + (i + 1) + ". " + steps.get(i).description()));
      Optional.ofNullable(steps.get(i).command()).ifPresent(lines::add);
    }
    // A line break in a name would end a comment, and turn the rest into a command.
    return lines.stream()
        .map(line -> line.replaceAll("\\p{Cc}", "?"))
        .collect(Collectors.joining("\n"));
  }

  String json() {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    ArrayNode found = json.putArray("differences");
    for (Difference difference : differences) {
      found
          .addObject()
          .put("table", difference.table())
          .put("index", difference.index())
          .put("kind", difference.kind().toString())
          .put("detail", difference.detail());
    }
    notes.forEach(json.putArray("notes")::add);
    ArrayNode todo = json.putArray("steps");
    steps.forEach(
        step ->
            todo.addObject().put("description", step.description()).put("command", step.command()));
    return json.toString();
  }
}
