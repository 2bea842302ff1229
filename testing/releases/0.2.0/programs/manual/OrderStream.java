import com.example.orders.Orders;
import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestHandler;
import com.amazonaws.services.lambda.runtime.events.DynamodbEvent;
import com.amazonaws.services.lambda.runtime.events.StreamsEventResponse;
import dev.leanindex.functions.stream.StreamHandler;

public class OrderStream implements RequestHandler<DynamodbEvent, StreamsEventResponse> {
  private final StreamHandler handler = StreamHandler.of(new Orders().get());

  @Override
  public StreamsEventResponse handleRequest(DynamodbEvent event, Context context) {
    return handler.handleRequest(event, context);
  }
}
