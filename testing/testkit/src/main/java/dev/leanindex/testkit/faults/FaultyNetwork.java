package dev.leanindex.testkit.faults;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import software.amazon.awssdk.http.AbortableInputStream;
import software.amazon.awssdk.http.ContentStreamProvider;
import software.amazon.awssdk.http.ExecutableHttpRequest;
import software.amazon.awssdk.http.HttpExecuteRequest;
import software.amazon.awssdk.http.HttpExecuteResponse;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.SdkHttpResponse;

/**
 * An HTTP client that records every attempt and passes it through the injected faults. It sits
 * below the SDK's retries, so those are the real ones.
 */
public final class FaultyNetwork implements SdkHttpClient {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final SdkHttpClient real;
  private final List<Fault> faults = new CopyOnWriteArrayList<>();
  private final List<Call> calls = new ArrayList<>();

  public FaultyNetwork(SdkHttpClient real) {
    this.real = real;
  }

  public void inject(Fault fault) {
    faults.add(fault);
  }

  public void heal() {
    faults.clear();
  }

  /** The attempts that no earlier call of this method returned. */
  public synchronized List<Call> takeCalls() {
    List<Call> taken = List.copyOf(calls);
    calls.clear();
    return taken;
  }

  private synchronized void record(Call call) {
    calls.add(call);
  }

  @Override
  public ExecutableHttpRequest prepareRequest(HttpExecuteRequest request) {
    return new ExecutableHttpRequest() {
      @Override
      public HttpExecuteResponse call() throws IOException {
        String target = request.httpRequest().firstMatchingHeader("X-Amz-Target").orElseThrow();
        Call call =
            new Call(
                target.substring(target.indexOf('.') + 1),
                parse(request.contentStreamProvider().orElseThrow().newStream()));
        record(call);
        Reply reply = pass(List.copyOf(faults), request.httpRequest(), call);
        InputStream body = new ByteArrayInputStream(JSON.writeValueAsBytes(reply.body()));
        return HttpExecuteResponse.builder()
            .response(SdkHttpResponse.builder().statusCode(reply.status()).build())
            .responseBody(AbortableInputStream.create(body))
            .build();
      }

      @Override
      public void abort() {}
    };
  }

  private Reply pass(List<Fault> ahead, SdkHttpRequest head, Call call) throws IOException {
    if (!ahead.isEmpty()) {
      return ahead.get(0).strike(call, next -> pass(ahead.subList(1, ahead.size()), head, next));
    }
    byte[] body = JSON.writeValueAsBytes(call.body());
    HttpExecuteResponse response =
        real.prepareRequest(
                HttpExecuteRequest.builder()
                    .request(
                        head.toBuilder()
                            .putHeader("Content-Length", Integer.toString(body.length))
                            .build())
                    .contentStreamProvider(ContentStreamProvider.fromByteArrayUnsafe(body))
                    .build())
            .call();
    return new Reply(
        response.httpResponse().statusCode(), parse(response.responseBody().orElseThrow()));
  }

  private static ObjectNode parse(InputStream json) throws IOException {
    return (ObjectNode) JSON.readTree(json);
  }

  @Override
  public void close() {
    real.close();
  }
}
