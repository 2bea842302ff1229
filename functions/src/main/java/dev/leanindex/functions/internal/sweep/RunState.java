package dev.leanindex.functions.internal.sweep;

import dev.leanindex.functions.internal.json.Json;
import dev.leanindex.indexes.internal.sweep.SegmentProgress;
import dev.leanindex.indexes.internal.sweep.Tallies;
import dev.leanindex.indexes.report.Tally;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * All that a run knows between two rounds. It is an execution's input and its output, and the last
 * one in an execution's history is what a run resumes from.
 *
 * @param begun how many segments have been begun, which happens in their order
 * @param running those that are begun and not done, and in the round that follows
 * @param waiting the others that are begun and not done
 * @param tally of all that lies before the positions of the segments
 * @param repeated whether items may have been repaired that the tally does not count
 */
public record RunState(
    RunOptions options,
    int round,
    int begun,
    List<SegmentProgress> running,
    List<SegmentProgress> waiting,
    Tally tally,
    boolean repeated) {

  /** Begins the name of each state whose output is one of these. */
  public static final String PLANNING_STATE = "Plan";

  private static final int TALLY_BYTES = 24 * 1024;

  public static RunState start(RunOptions options) {
    return new RunState(options, 0, 0, List.of(), List.of(), Tallies.NONE, false);
  }

  public static RunState parse(String json) throws IOException {
    return of(Message.parse(json));
  }

  /** The input of an execution that goes on from here. The options must have the same segments. */
  public RunState resumed(RunOptions other) {
    return new RunState(other, 0, begun, List.of(), open(), tally, repeated || other.repairs());
  }

  public int segmentsDone() {
    return begun - running.size() - waiting.size();
  }

  public boolean isComplete() {
    return segmentsDone() == options.segments();
  }

  /** The segments that are begun and not done. */
  public List<SegmentProgress> open() {
    return Stream.concat(running.stream(), waiting.stream()).toList();
  }

  public String text() {
    return Json.text(json());
  }

  static RunState of(Message json) {
    return new RunState(
        RunOptions.of(json.object("run")),
        json.number("round").intValue(),
        json.number("begun").intValue(),
        json.objects("running").stream().map(ProgressJson::segment).toList(),
        json.objects("waiting").stream().map(ProgressJson::segment).toList(),
        ProgressJson.tally(json.object("tally")),
        json.flag("repeated"));
  }

  Map<String, Object> json() {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("run", options.json());
    json.put("round", round);
    json.put("begun", begun);
    json.put("running", running.stream().map(ProgressJson::position).toList());
    json.put("waiting", waiting.stream().map(ProgressJson::position).toList());
    json.put("tally", ProgressJson.tally(tally, TALLY_BYTES));
    json.put("repeated", repeated);
    return json;
  }
}
