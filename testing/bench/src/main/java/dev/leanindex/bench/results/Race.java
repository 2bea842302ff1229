package dev.leanindex.bench.results;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Runs every entrant once in each round, in a shuffled order, so that noise falls on all alike. */
public final class Race {
  /** One attempt. It checks its own answer, outside the time that it returns. */
  public interface Entrant {
    Duration attempt() throws Exception;
  }

  private static final String EARLIER = "Earlier ";

  private final Map<String, List<Map.Entry<String, Entrant>>> heats = new LinkedHashMap<>();

  /**
   * The name of an entrant's earlier release. The two run back to back and take turns to go first,
   * so that they meet the machine in the same state.
   */
  public static String earlier(String name) {
    return EARLIER + name;
  }

  public Race enter(String name, Entrant entrant) {
    heats
        .computeIfAbsent(name.replace(EARLIER, ""), first -> new ArrayList<>())
        .add(Map.entry(name, entrant));
    return this;
  }

  public Timings run(int warmUpRounds, int rounds) throws Exception {
    List<List<Map.Entry<String, Entrant>>> order = new ArrayList<>(heats.values());
    Random random = new Random(1);
    Timings timings = new Timings();
    for (int round = -warmUpRounds; round < rounds; round++) {
      Collections.shuffle(order, random);
      for (List<Map.Entry<String, Entrant>> heat : order) {
        Collections.rotate(heat, 1);
        for (Map.Entry<String, Entrant> entrant : heat) {
          Duration time = entrant.getValue().attempt();
          if (round >= 0) {
            timings.add(entrant.getKey(), time);
          }
        }
      }
    }
    return timings;
  }
}
