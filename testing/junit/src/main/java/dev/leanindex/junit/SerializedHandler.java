package dev.leanindex.junit;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestHandler;
import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import com.amazonaws.services.lambda.runtime.events.DynamodbEvent;
import com.amazonaws.services.lambda.runtime.events.StreamsEventResponse;
import com.amazonaws.services.lambda.runtime.serialization.PojoSerializer;
import com.amazonaws.services.lambda.runtime.serialization.events.LambdaEventSerializers;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.function.Consumer;

/**
 * A user's handler behind the serializer of Lambda's own runtime, so that it gets the same event.
 */
final class SerializedHandler implements RequestStreamHandler {

  private final PojoSerializer<DynamodbEvent> events = serializer(DynamodbEvent.class);
  private final PojoSerializer<StreamsEventResponse> responses =
      serializer(StreamsEventResponse.class);
  private final RequestHandler<DynamodbEvent, StreamsEventResponse> handler;
  private final Consumer<Throwable> thrown;

  SerializedHandler(
      RequestHandler<DynamodbEvent, StreamsEventResponse> handler, Consumer<Throwable> thrown) {
    this.handler = handler;
    this.thrown = thrown;
  }

  private static <T> PojoSerializer<T> serializer(Class<T> type) {
    return LambdaEventSerializers.serializerFor(type, type.getClassLoader());
  }

  /** One batch at a time, as in Lambda, also where there are several streams. */
  @Override
  public synchronized void handleRequest(InputStream in, OutputStream out, Context context) {
    StreamsEventResponse response;
    try {
      response = handler.handleRequest(events.fromJson(in), context);
    } catch (RuntimeException | AssertionError | LinkageError e) {
      thrown.accept(e);
      // An Error would end the poller's thread, and nobody would hear of it.
      throw new IllegalStateException(e.toString(), e);
    }
    responses.toJson(response == null ? new StreamsEventResponse(List.of()) : response, out);
  }
}
