package dev.leanindex.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/**
 * Answers DescribeStacks for one stack on loopback. While it is open, every SDK client that would
 * reach AWS reaches it or the test engine, and reads its profiles from the given folder.
 */
public final class FakeCloudFormation implements AutoCloseable {
  public static final String STACK = "leanindex-prod";

  private final HttpServer server;
  private final Map<String, String> properties;
  private final Map<String, String> outputs = new ConcurrentHashMap<>();
  private volatile String authorization = "";
  private volatile String status = "UPDATE_COMPLETE";

  public FakeCloudFormation(Path folder) throws IOException {
    this(folder, TestEngine.shared().endpoint());
  }

  public FakeCloudFormation(Path folder, URI dynamoDb) throws IOException {
    server =
        HttpServer.create(
            new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
    server.createContext("/", this::answer);
    server.start();
    properties =
        Map.of(
            "aws.endpointUrl",
            "http://127.0.0.1:" + server.getAddress().getPort(),
            "aws.endpointUrlDynamoDb",
            dynamoDb.toString(),
            "aws.configFile",
            folder.resolve("aws-config").toString(),
            "aws.sharedCredentialsFile",
            folder.resolve("aws-credentials").toString(),
            "aws.accessKeyId",
            "local",
            "aws.secretAccessKey",
            "local",
            "aws.disableEc2Metadata",
            "true");
    properties.forEach(System::setProperty);
  }

  /** The stack's outputs, to be changed at will. */
  public Map<String, String> outputs() {
    return outputs;
  }

  public void deployedWith(Map<String, String> settings) {
    outputs.put("Settings", new ObjectMapper().valueToTree(settings).toString());
  }

  public void status(String stackStatus) {
    status = stackStatus;
  }

  /** The options by which another JVM reaches the same. */
  public List<String> jvmOptions() {
    return properties.entrySet().stream()
        .map(one -> "-D" + one.getKey() + "=" + one.getValue())
        .toList();
  }

  /** The Authorization header of the last request, which names the key and the region. */
  public String authorization() {
    return authorization;
  }

  @Override
  public void close() {
    properties.keySet().forEach(System::clearProperty);
    server.stop(0);
  }

  private void answer(HttpExchange exchange) throws IOException {
    authorization = String.valueOf(exchange.getRequestHeaders().getFirst("Authorization"));
    List<String> form =
        List.of(new String(exchange.getRequestBody().readAllBytes(), UTF_8).split("&"));
    boolean known = form.containsAll(List.of("Action=DescribeStacks", "StackName=" + STACK));
    byte[] body =
        (known
                ? "<DescribeStacksResponse><DescribeStacksResult><Stacks><member><StackStatus>"
                    + status
                    + "</StackStatus><Outputs>"
                    + members()
                    + "</Outputs></member></Stacks></DescribeStacksResult></DescribeStacksResponse>"
                : "<ErrorResponse><Error><Code>ValidationError</Code>"
                    + "<Message>Stack with id x does not exist</Message></Error></ErrorResponse>")
            .getBytes(UTF_8);
    exchange.sendResponseHeaders(known ? 200 : 400, body.length);
    exchange.getResponseBody().write(body);
    exchange.close();
  }

  private String members() {
    return outputs.entrySet().stream()
        .map(
            output ->
                "<member><OutputKey>%s</OutputKey><OutputValue><![CDATA[%s]]></OutputValue></member>"
                    .formatted(output.getKey(), output.getValue()))
        .collect(Collectors.joining());
  }
}
