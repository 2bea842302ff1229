package dev.leanindex.local.internal.lambda;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.functions.internal.plan.FunctionSpec;
import dev.leanindex.functions.internal.runtime.FixedContext;
import dev.leanindex.functions.internal.start.Handlers;
import dev.leanindex.internal.text.Failures;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.time.Clock;
import java.time.Duration;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;

/** A handler with what Lambda puts around it: a context, a deadline and the payload limits. */
public record LocalFunction(
    String name, Duration timeout, RequestStreamHandler handler, PrintStream log) {
  /** Lambda's limit on an event, and on an answer. */
  public static final int MAX_PAYLOAD_BYTES = 6 * 1024 * 1024;

  /** The handler threw, or answered too much. */
  public static final class InvocationFailure extends Exception {
    private static final long serialVersionUID = 1L;

    private InvocationFailure(String message, @Nullable Throwable cause) {
      super(message, cause);
    }
  }

  /** The real handler of a function. */
  public static LocalFunction of(
      FunctionSpec spec, Settings settings, DynamoDbClient client, Clock clock, PrintStream log) {
    return new LocalFunction(
        spec.name(), spec.timeout(), Handlers.create(spec, settings, client, clock, log), log);
  }

  /** Gives the handler an event in JSON, and returns its answer in JSON. */
  public byte[] invoke(byte[] event) throws InvocationFailure {
    ByteArrayOutputStream answer = new ByteArrayOutputStream();
    Context context = new FixedContext(name, UUID.randomUUID().toString(), timeout, log);
    try {
      handler.handleRequest(new ByteArrayInputStream(event), answer, context);
    } catch (IOException | RuntimeException e) {
      throw new InvocationFailure(name + " failed: " + Failures.describe(e), e);
    }
    if (answer.size() > MAX_PAYLOAD_BYTES) {
      throw new InvocationFailure(
          name + " answered " + answer.size() + " bytes, over Lambda's limit of 6 MB", null);
    }
    return answer.toByteArray();
  }
}
