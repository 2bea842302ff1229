package dev.leanindex.acceptance.client;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Phaser;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Callers that race each other. */
public final class Callers {
  private Callers() {}

  /** Starts all callers together, and gives their results in the order of their numbers. */
  public static <T> List<T> atOnce(int count, IntFunction<T> caller) {
    ExecutorService threads = Executors.newFixedThreadPool(count);
    var start = new Phaser(count);
    try {
      List<CompletableFuture<T>> results =
          IntStream.range(0, count)
              .mapToObj(
                  number ->
                      CompletableFuture.supplyAsync(
                          () -> {
                            start.arriveAndAwaitAdvance();
                            return caller.apply(number);
                          },
                          threads))
              .toList();
      // All end before a failure is thrown, so that none writes after the clean-up.
      CompletableFuture.allOf(results.toArray(CompletableFuture[]::new)).join();
      return results.stream().map(CompletableFuture::join).toList();
    } finally {
      threads.shutdown();
    }
  }
}
