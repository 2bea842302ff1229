package dev.leanindex.operations.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.leanindex.operations.connect.Target;
import dev.leanindex.testkit.TestEngine;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Clock;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A local endpoint that applies a write and never answers it. */
@Tag("slow")
class StalledCallTest {
  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final AtomicInteger puts = new AtomicInteger();

  @Test
  void theCallIsSentAgainAndItsRowCountsAsCreated() throws IOException {
    TestTable tickets = new TestTable("tickets");
    HttpServer proxy =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    proxy.createContext("/", this::forward);
    proxy.start();
    URI endpoint = URI.create("http://127.0.0.1:" + proxy.getAddress().getPort());
    try (Target target = Target.local(endpoint, tickets.target.settings())) {
      Loaded result =
          new TestTable(tickets.resource, target, Clock.systemUTC())
              .load("ticketId,customerId,subject\nt1,c,s\nt2,c,s\n");

      assertThat(result.counts()).contains("2 created, 0 overwritten, 0 skipped");
      assertThat(puts).hasValueGreaterThan(2);
      assertThat(tickets.items("ticketId")).containsExactly("t1", "t2");
    } finally {
      proxy.stop(0);
    }
  }

  private void forward(HttpExchange call) throws IOException {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(TestEngine.shared().endpoint())
            .POST(HttpRequest.BodyPublishers.ofByteArray(call.getRequestBody().readAllBytes()));
    Stream.of("X-Amz-Target", "X-Amz-Date", "Authorization", "Content-Type")
        .forEach(name -> request.header(name, call.getRequestHeaders().getFirst(name)));
    HttpResponse<byte[]> reply =
        http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofByteArray()).join();
    boolean put = call.getRequestHeaders().getFirst("X-Amz-Target").endsWith(".PutItem");
    if (!put || puts.incrementAndGet() > 1) {
      call.sendResponseHeaders(reply.statusCode(), reply.body().length);
      call.getResponseBody().write(reply.body());
      call.close();
    }
  }
}
