package dev.leanindex.functions.internal.sweep;

import dev.leanindex.indexes.internal.sweep.SegmentProgress;
import dev.leanindex.indexes.internal.sweep.Tallies;
import dev.leanindex.indexes.report.Tally;
import dev.leanindex.indexes.schema.PhysicalTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Adds up a round of a run, and plans the next. In a round each worker takes one segment on by a
 * few steps, under an equal share of the limits. Rounds keep a run's whole state within one state
 * of Step Functions, so that nothing else has to store it.
 */
final class Rounds {
  /** Of 256 KiB. The rest is for what the state machine wraps around a state. */
  private static final int STATE_BYTES = 250 * 1024;

  /** Beside a segment's result, for the error of one that failed. */
  private static final int ERROR_BYTES = 1024;

  /** Rounds grow, so that a year's fit in the 25,000 events of an execution's history. */
  private static final double GROWTH = 1.01;

  /** At seven events each, in the history of the segment's own execution. */
  private static final int MAX_STEPS = 2_000;

  private static final int MAX_CAUSE = 300;

  private Rounds() {}

  /** Takes a state with the Map's {@code results}, unless it is an execution's input. */
  static Map<String, Object> next(PhysicalTable table, Message input) {
    RunState before = RunState.of(input);
    Map<Integer, Message> results = new HashMap<>();
    input.objects("results").stream()
        .filter(result -> result.has("number"))
        .forEach(result -> results.put(result.number("number").intValue(), result));

    List<Tally> tallies = new ArrayList<>(List.of(before.tally()));
    List<SegmentProgress> open = new ArrayList<>();
    Map<String, List<Integer>> failures = new LinkedHashMap<>();
    boolean repeated = before.repeated();
    for (SegmentProgress sent : before.running()) {
      Message result = results.getOrDefault(sent.number(), Message.of(null));
      SegmentProgress reached = result.has("tally") ? ProgressJson.segment(result) : sent;
      if (!result.has("tally") || result.has("error")) {
        Message error = result.has("error") ? result.object("error") : input.object("error");
        failures.computeIfAbsent(cause(error), first -> new ArrayList<>()).add(sent.number());
      }
      tallies.add(reached.tally());
      repeated |= reached.repeated();
      if (!reached.done()) {
        open.add(reached);
      }
    }
    open.addAll(before.waiting());

    RunState after =
        new RunState(
            before.options(),
            before.round(),
            before.begun(),
            List.of(),
            open,
            Tallies.sum(table, tallies),
            repeated);
    if (failures.isEmpty() && !after.isComplete()) {
      return planned(table, after);
    }
    Map<String, Object> json = after.json();
    json.put("status", failures.isEmpty() ? "complete" : "failed");
    json.put(
        "cause",
        failures.entrySet().stream()
            .map(one -> named(one.getValue()) + " " + one.getKey())
            .collect(Collectors.joining("; ")));
    return json;
  }

  /** How many steps each segment may take in a round. */
  static int steps(int round) {
    return (int) Math.min(MAX_STEPS, Math.pow(GROWTH, round));
  }

  private static Map<String, Object> planned(PhysicalTable table, RunState state) {
    RunOptions options = state.options();
    int room = STATE_BYTES - Message.bytes(state.json());
    // Very long keys leave room for fewer results.
    int fitting = Math.max(1, room / (ProgressJson.mostBytes(table) + ERROR_BYTES));
    int workers =
        Math.min(Math.min(options.workers(), fitting), options.segments() - state.segmentsDone());

    List<SegmentProgress> open = new ArrayList<>(state.waiting());
    int begun = state.begun();
    while (open.size() < workers) {
      open.add(new SegmentProgress(begun++, List.of(), false, Tallies.NONE, false));
    }
    Map<String, Object> json =
        new RunState(
                options,
                state.round() + 1,
                begun,
                open.subList(0, workers),
                open.subList(workers, open.size()),
                state.tally(),
                state.repeated())
            .json();
    json.put("status", "running");
    json.put(
        "share",
        Map.of(
            "steps", steps(state.round()),
            "readUnits", options.readUnits() / workers,
            "writeUnits", options.writeUnits() / workers,
            "partitionUnits", (double) RunOptions.PARTITION_UNITS / workers,
            "bytes", room / workers - ERROR_BYTES));
    return json;
  }

  private static String named(List<Integer> segments) {
    return (segments.size() == 1 ? "segment " : "segments ")
        + segments.stream().map(String::valueOf).collect(Collectors.joining(", "));
  }

  /** The cause of a function's error is JSON in a string. Other causes are plain text. */
  private static String cause(Message error) {
    if (!error.has("Error")) {
      return "gave no result";
    }
    String cause;
    try {
      cause = Message.parse(error.text("Cause")).text("errorMessage");
    } catch (IOException plain) {
      cause = error.text("Cause");
    }
    cause = cause.isEmpty() ? error.text("Error") : cause;
    return "failed: " + cause.substring(0, Math.min(cause.length(), MAX_CAUSE));
  }
}
