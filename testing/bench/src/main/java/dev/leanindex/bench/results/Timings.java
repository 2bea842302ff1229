package dev.leanindex.bench.results;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Times by contender. */
public final class Timings {
  private final Map<String, List<Double>> millis = new TreeMap<>();

  public void add(String name, Duration time) {
    millis.computeIfAbsent(name, first -> new ArrayList<>()).add(time.toNanos() / 1e6);
  }

  boolean has(String name) {
    return millis.containsKey(name);
  }

  public Figure of(String name) {
    return Figure.of(name, "ms", millis.getOrDefault(name, List.of()));
  }

  /** The fastest of those whose name starts so. */
  public Figure fastest(String prefix) {
    return Figure.least(all().stream().filter(figure -> figure.name().startsWith(prefix)).toList());
  }

  public List<Figure> all() {
    return millis.keySet().stream().map(this::of).toList();
  }
}
