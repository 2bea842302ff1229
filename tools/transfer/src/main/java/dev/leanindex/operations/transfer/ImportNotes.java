package dev.leanindex.operations.transfer;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What the user should know though nothing was rejected. Each topic is told once. */
final class ImportNotes {
  private final Map<String, String> byTopic = new LinkedHashMap<>();

  void add(String topic, String note) {
    byTopic.putIfAbsent(topic, note);
  }

  List<String> all() {
    return List.copyOf(byTopic.values());
  }
}
