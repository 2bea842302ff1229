package dev.leanindex.acceptance.client;

import dev.leanindex.testkit.OtherWriter;
import java.util.List;
import java.util.Map;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.utils.http.SdkHttpUtils;

/** Another writer within a run of the suite: {@code @} is the run's prefix, and it cleans up. */
public record PrefixedWriter(OtherWriter table, Api api) {
  public static PrefixedWriter ofPosts(DynamoDbClient dynamo, Api api) {
    return new PrefixedWriter(new OtherWriter(dynamo, "posts", List.of("postId")), api);
  }

  public static PrefixedWriter ofTickets(DynamoDbClient dynamo, Api api) {
    return new PrefixedWriter(new OtherWriter(dynamo, "tickets", List.of("ticketId")), api);
  }

  /** Puts an item, which the API client deletes with its own. */
  public void put(String id, Map<String, ?> attributes) {
    var item = table.key(api.expand(id));
    attributes.forEach((name, value) -> item.put(name, attribute(value)));
    table.put(item);
    api.deleteOnClose(
        "/%s/_?%s=%s"
            .formatted(
                table.name(),
                table.keyAttributes().get(0),
                SdkHttpUtils.urlEncode(api.expand(id))));
  }

  public void set(String id, String name, Object value) {
    table.set(api.expand(id), name, attribute(value));
  }

  public Map<String, AttributeValue> get(String id) {
    return table.get(api.expand(id));
  }

  private AttributeValue attribute(Object value) {
    return OtherWriter.value(value instanceof String text ? api.expand(text) : value);
  }
}
