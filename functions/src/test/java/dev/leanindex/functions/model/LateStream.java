package dev.leanindex.functions.model;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.leanindex.functions.fixtures.Given;
import dev.leanindex.functions.fixtures.Service;
import dev.leanindex.testkit.OtherWriter;
import dev.leanindex.testkit.StreamTail;
import dev.leanindex.testkit.TestEngine;
import dev.leanindex.testkit.faults.Faults;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import software.amazon.awssdk.services.dynamodb.model.Record;

/** A table's stream at its worst, and a copy of the table that stands for its lagging indexes. */
final class LateStream {
  private static final int MAX_BATCH = 6;
  private static final int MAX_ROUNDS = 3;

  private final Service service;
  private final String table;
  private final OtherWriter copy;
  private final StreamTail copyFeed;
  private final List<Record> notYetIndexed = new ArrayList<>();
  private final List<JsonNode> undelivered = new ArrayList<>();
  private final List<JsonNode> delivered = new ArrayList<>();

  LateStream(Service service, String table) {
    this.service = service;
    this.table = table;
    String name = service.stored(table).name();
    copy = Given.copyOf(service, table);
    copyFeed = TestEngine.shared().tail(name);
    service.network.inject(Faults.laggingIndexes(name, copy.name()));
  }

  /** Some records from anywhere in the backlog, and some that were delivered long ago. */
  void deliverSome(Random random) {
    undelivered.addAll(service.records(table));
    List<JsonNode> batch = new ArrayList<>();
    for (int i = random.nextInt(MAX_BATCH); i < MAX_BATCH && !undelivered.isEmpty(); i++) {
      batch.add(undelivered.remove(random.nextInt(undelivered.size())));
    }
    if (!delivered.isEmpty() && random.nextBoolean()) {
      batch.add(Values.pick(delivered, random));
    }
    deliver(batch);
  }

  /** Delivers until the stream handler's own writes have stopped coming back. */
  void deliverAll() {
    for (int round = 0; ; round++) {
      undelivered.addAll(service.records(table));
      if (undelivered.isEmpty()) {
        return;
      }
      assertThat(round).as("rounds until the stream is quiet").isLessThan(MAX_ROUNDS);
      List<JsonNode> batch = List.copyOf(undelivered);
      undelivered.clear();
      deliver(batch);
    }
  }

  /** Moves the indexes on to where the table was, so many records ago. */
  void indexUpTo(int recordsBehind) {
    notYetIndexed.addAll(copyFeed.drain());
    List<Record> due = notYetIndexed.subList(0, Math.max(0, notYetIndexed.size() - recordsBehind));
    Map<String, Record> latest = new HashMap<>();
    due.forEach(record -> latest.put(copy.id(record.dynamodb().keys()), record));
    due.clear();
    latest.forEach(
        (id, record) -> {
          if (record.dynamodb().hasNewImage()) {
            copy.put(record.dynamodb().newImage());
          } else {
            copy.delete(id);
          }
        });
  }

  /** Like Lambda, keeps everything from the lowest failed sequence number for another try. */
  private void deliver(List<JsonNode> batch) {
    Optional<BigInteger> retryFrom =
        service.deliver(batch).stream().map(BigInteger::new).min(Comparator.naturalOrder());
    for (JsonNode record : batch) {
      BigInteger sequence = new BigInteger(record.at("/dynamodb/SequenceNumber").asText());
      (retryFrom.filter(from -> sequence.compareTo(from) >= 0).isPresent()
              ? undelivered
              : delivered)
          .add(record);
    }
  }
}
