package dev.leanindex.testkit.lambda;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/**
 * Invokes a sweep's workers as the state machine does, for tests and benchmarks that have no Step
 * Functions. It retries nothing: an error is caught into the segment's result.
 */
public final class SweepLoop {
  private static final ObjectMapper JSON = new ObjectMapper();

  /** The function. A lane is one of the segments that run at a time, counted from 0. */
  public interface Worker {
    byte[] invoke(int lane, byte[] event) throws Exception;
  }

  private final Worker worker;
  private int largestState;

  public SweepLoop(Worker worker) {
    this.worker = worker;
  }

  /** Returns the last state, whose status is complete or failed. */
  public ObjectNode run(String input) throws Exception {
    ObjectNode state = plan((ObjectNode) JSON.readTree(input));
    while (state.path("status").asText().equals("running")) {
      state = plan(withResults(state));
    }
    return state;
  }

  public ObjectNode plan(ObjectNode state) throws Exception {
    largestState = Math.max(largestState, JSON.writeValueAsBytes(state).length);
    return invoke(0, state);
  }

  /** One round of the Map. */
  public ObjectNode withResults(ObjectNode state) throws InterruptedException, ExecutionException {
    List<Callable<JsonNode>> lanes = new ArrayList<>();
    for (JsonNode segment : state.path("running")) {
      int lane = lanes.size();
      ObjectNode start = state.deepCopy().retain("run", "share").set("segment", segment.deepCopy());
      lanes.add(() -> steps(lane, start));
    }
    ExecutorService threads = Executors.newFixedThreadPool(lanes.size());
    try {
      ObjectNode output = state.deepCopy();
      ArrayNode results = output.putArray("results");
      for (Future<JsonNode> result : threads.invokeAll(lanes)) {
        results.add(result.get());
      }
      return output;
    } finally {
      threads.shutdown();
    }
  }

  /** In bytes. */
  public int largestState() {
    return largestState;
  }

  private JsonNode steps(int lane, ObjectNode start) {
    ObjectNode step = start;
    try {
      do {
        step = invoke(lane, JSON.createObjectNode().put("retries", 0).set("step", step));
      } while (step.path("more").asBoolean());
    } catch (Exception e) {
      step.withObjectProperty("segment")
          .putObject("error")
          .put("Error", e.getClass().getName())
          .put("Cause", e.getMessage());
    }
    return step.get("segment");
  }

  private ObjectNode invoke(int lane, JsonNode event) throws Exception {
    return (ObjectNode) JSON.readTree(worker.invoke(lane, JSON.writeValueAsBytes(event)));
  }
}
