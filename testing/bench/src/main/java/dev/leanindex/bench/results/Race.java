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

  private final Map<String, Entrant> entrants = new LinkedHashMap<>();

  public Race enter(String name, Entrant entrant) {
    entrants.put(name, entrant);
    return this;
  }

  public Timings run(int warmUpRounds, int rounds) throws Exception {
    List<Map.Entry<String, Entrant>> order = new ArrayList<>(entrants.entrySet());
    Random random = new Random(1);
    Timings timings = new Timings();
    for (int round = -warmUpRounds; round < rounds; round++) {
      Collections.shuffle(order, random);
      for (Map.Entry<String, Entrant> entrant : order) {
        Duration time = entrant.getValue().attempt();
        if (round >= 0) {
          timings.add(entrant.getKey(), time);
        }
      }
    }
    return timings;
  }
}
