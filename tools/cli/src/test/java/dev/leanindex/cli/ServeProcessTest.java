package dev.leanindex.cli;

import static dev.leanindex.testkit.Eventually.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.leanindex.local.internal.web.LoopbackServer;
import dev.leanindex.testkit.RawHttp;
import java.io.IOException;
import java.net.ConnectException;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** {@code serve} as a process of its own: signals, locks and what other commands see of it. */
@Timeout(120)
@Tag("slow")
class ServeProcessTest {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String LIST_ALICE =
      """
      {"httpMethod":"GET","resource":"/posts","path":"/posts",
       "queryStringParameters":{"authorId":"alice"},"multiValueQueryStringParameters":{"authorId":["alice"]},
       "requestContext":{"resourcePath":"/posts","httpMethod":"GET","stage":"$default","requestId":"r1"}}""";

  private record Serve(Process process, RawHttp api, URI endpoint) {}

  @TempDir Path folder;
  private final LoopbackServer refusingProxy = LoopbackServer.listen(0);
  private final List<Process> started = new ArrayList<>();

  @AfterEach
  void stopAll() throws InterruptedException {
    refusingProxy.close();
    for (Process process : started) {
      process.destroy();
      process.waitFor();
    }
  }

  @Test
  void dataOutlivesAKillAndAChangeOfIndexesAndNoChildOutlivesTheServer() throws Exception {
    Serve first = serve();
    assertThat(folder.resolve("log")).as("a first start logs nothing").isEmptyFile();
    assertThat(first.api().get("/posts/post-1").status()).isEqualTo(200);
    assertThat(first.api().send("DELETE", "/posts/post-1", "").status()).isEqualTo(204);
    assertThat(
            first
                .api()
                .post("/posts", "{\"postId\":\"mine\",\"authorId\":\"me\",\"title\":\"Kept\"}")
                .status())
        .isEqualTo(201);
    assertThat(commands().run("serve", "--port=0", "--dynamodb-port=0").err())
        .contains("another serve is using");

    first.process().destroyForcibly().waitFor();
    eventually(() -> assertNobodyListens(first.endpoint()));
    assertThat(invoke().err()).contains("no serve is running");

    Serve second = serve("-c", "listingIndex=include");
    RawHttp.Answer mine = second.api().get("/posts?authorId=me");
    assertThat(mine.json().at("/data/0/title").asText()).isEqualTo("Kept");
    assertThat(mine.head()).containsIgnoringCase("X-Read-Plan: index");
    assertThat(second.api().get("/posts/post-1").status())
        .as("samples are loaded once")
        .isEqualTo(404);

    List<ProcessHandle> children = second.process().descendants().toList();
    second.process().destroy();
    second.process().waitFor();
    assertThat(children).isNotEmpty().noneMatch(ProcessHandle::isAlive);
    assertThat(folder.resolve("running")).isEmptyDirectory();
  }

  @Test
  void otherCommandsFindTheServerAndItsSettings() throws Exception {
    Serve serve = serve("--in-memory", "-c", "listingIndex=include");

    assertThat(plan(invoke())).isEqualTo("index");
    assertThat(invoke("-c", "ticketShards=4").err()).contains("serve reads only 1");
    assertThat(plan(invoke("--endpoint", serve.endpoint() + "/"))).isEqualTo("index");
    assertThat(plan(invoke("-c", "listingIndex=none"))).isEqualTo("two-hop");

    Serve other = serve("--endpoint", serve.endpoint().toString(), "--no-stream");
    assertThat(other.api().get("/posts?authorId=alice").json().get("data")).hasSize(4);
    assertThat(invoke().err()).contains("more than one serve is running");

    serve.process().children().forEach(ProcessHandle::destroyForcibly);
    assertThat(serve.process().waitFor()).isEqualTo(2);
    assertThat(Files.readString(folder.resolve("log")))
        .contains("the local engine ended unexpectedly");
  }

  @Test
  void aCommandTakesTheDeclarationOfTheServerUnlessItHasItsOwn() throws Exception {
    String yaml =
        "tables: {pets: {key: [PK, SK], entities: {cats: {key: ['CAT#{id}', CAT], fields: {id: id}}}}}";
    Path served = Files.writeString(folder.resolve("served.yaml"), yaml);
    Path other = Files.writeString(folder.resolve("other.yaml"), yaml.replace("CAT", "DOG"));
    Serve serve = serve("--in-memory", "-c", "declaration=" + served, "-c", "petsShards=2");
    assertThat(serve.api().post("/cats", "{}").status()).isEqualTo(201);
    Files.delete(served);

    assertThat(commands().run("audit", "pets", "--json").out())
        .contains("\"scanned\":1", "\"undeclared\":0");
    assertThat(commands().run("audit", "pets", "--json", "-c", "declaration=" + other).out())
        .contains("\"undeclared\":1");
    assertThat(commands().run("audit", "tickets").err()).contains("Use one of pets");
    assertThat(commands().run("repair", "pets", "-c", "petsShards=3").err())
        .contains("serve reads only 2");
  }

  @Test
  void aSmallHeapOutlastsLargeBodiesAndHalfSentRequests() throws Exception {
    Serve serve = serve("--in-memory");
    RawHttp api = serve.api();
    List<Socket> halfSent = new ArrayList<>();
    for (int i = 0; i < 128; i++) {
      halfSent.add(new Socket(api.base().getHost(), api.base().getPort()));
      String rest = i % 2 == 0 ? "" : "Content-Length: 1000000\r\n\r\n{";
      String request = "POST /posts HTTP/1.1\r\nHost: localhost\r\n" + rest;
      halfSent.get(i).getOutputStream().write(request.getBytes(UTF_8));
    }
    assertThat(api.get("/posts?authorId=alice").status()).isEqualTo(200);
    String large = "{\"authorId\":\"a\",\"title\":\"T\",\"body\":\"%s\"}";
    assertThat(api.post("/posts", large.formatted("x".repeat(100_000))).status()).isEqualTo(201);
    for (Socket socket : halfSent) {
      try (socket) {
        socket.setSoTimeout(60_000);
        assertThat(socket.getInputStream().read()).as("closed by the server").isEqualTo(-1);
      }
    }

    ExecutorService clients = Executors.newCachedThreadPool();
    for (int bytes : new int[] {5_000_000, 3_000_000}) {
      String post = large.formatted("x".repeat(bytes));
      Callable<Integer> send = () -> api.post("/posts", post).status();
      for (Future<Integer> status : clients.invokeAll(Collections.nCopies(32, send))) {
        assertThat(status.get()).isEqualTo(413);
      }
    }
    clients.shutdown();
    assertThat(api.get("/-/health").status()).isEqualTo(200);
  }

  private Commands commands() {
    return new Commands(folder);
  }

  private Commands.Result invoke(String... options) {
    List<String> args = new ArrayList<>(List.of("invoke", "PostReader", "-e", "-"));
    args.addAll(List.of(options));
    return commands().pipe(LIST_ALICE, args.toArray(String[]::new));
  }

  private static String plan(Commands.Result result) throws IOException {
    assertThat(result.exitCode()).as(result.err()).isZero();
    return JSON.readTree(result.out()).at("/headers/X-Read-Plan").asText();
  }

  private static void assertNobodyListens(URI url) {
    assertThatThrownBy(() -> new Socket(url.getHost(), url.getPort()).close())
        .isInstanceOf(ConnectException.class);
  }

  private Serve serve(String... options) throws IOException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    List<String> command =
        new ArrayList<>(
            List.of(
                java,
                "-XX:TieredStopAtLevel=1",
                "-Xmx128m",
                "-Dsun.net.httpserver.maxReqTime=10",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
    command.addAll(List.of("serve", "--json", "--port=0"));
    command.addAll(List.of(options));
    if (!command.contains("--endpoint")) {
      command.add("--dynamodb-port=0");
    }
    Path log = folder.resolve("log");
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.appendTo(log.toFile()));
    builder.environment().put("LEANINDEX_STATE", folder.toString());
    // As behind a company's proxy, which calls to loopback must not go through.
    builder
        .environment()
        .keySet()
        .removeIf(name -> name.toLowerCase(Locale.ROOT).endsWith("_proxy"));
    builder.environment().put("HTTP_PROXY", refusingProxy.origin().toString());
    Process process = builder.start();
    started.add(process);

    String line = process.inputReader(UTF_8).readLine();
    assertThat(line).as(Files.readString(log)).isNotNull();
    JsonNode ready = JSON.readTree(line);
    RawHttp api = new RawHttp(URI.create(ready.get("url").asText()));
    return new Serve(process, api, URI.create(ready.get("endpoint").asText()));
  }
}
