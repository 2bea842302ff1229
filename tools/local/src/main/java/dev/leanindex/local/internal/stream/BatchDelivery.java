package dev.leanindex.local.internal.stream;

import static dev.leanindex.internal.text.Jackson.JSON;

import com.fasterxml.jackson.databind.JsonNode;
import dev.leanindex.internal.text.Failures;
import dev.leanindex.local.internal.lambda.LocalFunction;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicLong;
import software.amazon.awssdk.services.dynamodb.model.Record;

/**
 * Hands records to a function as Lambda does with ReportBatchItemFailures and bisecting on: a retry
 * starts at the first record reported, and a batch that fails as a whole is halved.
 */
final class BatchDelivery {
  static final int MAX_ATTEMPTS = 6;

  private final LocalFunction function;
  private final Duration firstPause;
  private final AtomicLong delivered = new AtomicLong();
  private final AtomicLong skipped = new AtomicLong();

  /** The pause between attempts at one record doubles from {@code firstPause}. */
  BatchDelivery(LocalFunction function, Duration firstPause) {
    this.function = function;
    this.firstPause = firstPause;
  }

  /** Returns once each record has been handled, or given up on. */
  void deliver(String streamArn, List<Record> records) throws InterruptedException {
    int next = 0;
    int failures = 0;
    while (next < records.size()) {
      List<Record> batch = records.subList(next, records.size());
      OptionalInt handled = attempt(streamArn, batch);
      if (handled.isEmpty() && batch.size() > 1) {
        int half = batch.size() / 2;
        deliver(streamArn, batch.subList(0, half));
        deliver(streamArn, batch.subList(half, batch.size()));
        return;
      }
      next += handled.orElse(0);
      failures = handled.orElse(0) > 0 ? 1 : failures + 1;
      if (next == records.size()) {
        return;
      }
      if (failures < MAX_ATTEMPTS) {
        Thread.sleep(firstPause.toMillis() << (failures - 1));
      } else {
        giveUp(streamArn, records.get(next++));
        failures = 0;
      }
    }
  }

  /** How many records the function has been given, repeats included. */
  long delivered() {
    return delivered.get();
  }

  long skipped() {
    return skipped.get();
  }

  /** How many records precede the first that failed, or nothing if the batch failed as a whole. */
  private OptionalInt attempt(String streamArn, List<Record> batch) {
    delivered.addAndGet(batch.size());
    JsonNode answer;
    try {
      answer =
          JSON.readTree(function.invoke(JSON.writeValueAsBytes(StreamEvent.of(streamArn, batch))));
    } catch (LocalFunction.InvocationFailure | IOException e) {
      function.log().println(Failures.describe(e));
      return OptionalInt.empty();
    }
    List<String> numbers =
        batch.stream().map(record -> record.dynamodb().sequenceNumber()).toList();
    int handled = batch.size();
    for (JsonNode failure : answer.path("batchItemFailures")) {
      handled = Math.min(handled, numbers.indexOf(failure.path("itemIdentifier").asText()));
    }
    // An identifier that is empty or not of this batch fails all of it.
    return handled < 0 ? OptionalInt.empty() : OptionalInt.of(handled);
  }

  private void giveUp(String streamArn, Record record) {
    skipped.incrementAndGet();
    function
        .log()
        .printf(
            "%s failed %d times on record %s of %s; skipped it%n",
            function.name(), MAX_ATTEMPTS, record.dynamodb().sequenceNumber(), streamArn);
  }
}
