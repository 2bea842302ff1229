package dev.leanindex.local.internal.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.leanindex.testkit.RawHttp;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoopbackServerTest {
  private final LoopbackServer server = LoopbackServer.listen(0);
  private final RawHttp http = new RawHttp(server.origin());

  @AfterEach
  void stop() {
    server.close();
  }

  @ParameterizedTest
  @CsvSource({
    "127.0.0.1:3000, , 200",
    "LocalHost:9, , 200",
    "localhost:3000, http://localhost:3000, 200",
    "elsewhere.example, , 403",
    "localhost.elsewhere.example:3000, , 403",
    "localhost:3000, https://elsewhere.example, 403",
    "localhost:3000, http://localhost:5173, 403",
    "localhost:3000, null, 403"
  })
  void servesOnlyLoopbackHostsAndItsOwnPages(String host, String origin, int status) {
    server.mount(path -> true, exchange -> Replies.message(exchange, 200, "served"));

    RawHttp.Answer answer =
        origin == null
            ? http.get("/", "Host: " + host)
            : http.get("/", "Host: " + host, "Origin: " + origin);

    assertThat(answer.status()).isEqualTo(status);
  }

  @Test
  void isUnavailableUntilMountedAndThenPrefersTheLatestMount() {
    assertThat(http.get("/").status()).isEqualTo(503);

    server.mount(path -> true, exchange -> Replies.message(exchange, 200, "api"));
    server.mount("/"::equals, exchange -> Replies.message(exchange, 200, "page"));

    assertThat(http.get("/").body()).contains("page");
    assertThat(http.get("/posts").body()).contains("api");
  }

  @Test
  void servesThirtyTwoClientsAtOnce() {
    CyclicBarrier allInside = new CyclicBarrier(32);
    server.mount(
        path -> true,
        exchange -> {
          try {
            allInside.await(20, TimeUnit.SECONDS);
            Replies.message(exchange, 200, "together");
          } catch (Exception e) {
            Replies.message(exchange, 500, e.toString());
          }
        });
    ExecutorService clients = Executors.newCachedThreadPool();

    var answers =
        Stream.generate(() -> CompletableFuture.supplyAsync(() -> http.get("/"), clients))
            .limit(32)
            .toList();

    assertThat(answers).allSatisfy(answer -> assertThat(answer.join().status()).isEqualTo(200));
    clients.shutdown();
  }

  @Test
  void aBusyPortIsNamed() {
    int port = server.origin().getPort();

    assertThatThrownBy(() -> LoopbackServer.listen(port))
        .hasMessage("port " + port + " is in use; choose another with --port");
  }
}
