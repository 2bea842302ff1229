package dev.leanindex.bench.typical;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestHandler;
import com.amazonaws.services.lambda.runtime.events.APIGatewayProxyRequestEvent;
import com.amazonaws.services.lambda.runtime.events.APIGatewayProxyResponseEvent;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import software.amazon.awssdk.enhanced.dynamodb.DynamoDbEnhancedClient;
import software.amazon.awssdk.enhanced.dynamodb.DynamoDbTable;
import software.amazon.awssdk.enhanced.dynamodb.Key;
import software.amazon.awssdk.enhanced.dynamodb.TableSchema;
import software.amazon.awssdk.enhanced.dynamodb.model.Page;
import software.amazon.awssdk.enhanced.dynamodb.model.QueryConditional;
import software.amazon.awssdk.enhanced.dynamodb.model.ReadBatch;

/** The enhanced client with a bean, the default HTTP client, and Jackson databind. */
public final class TypicalHandler
    implements RequestHandler<APIGatewayProxyRequestEvent, APIGatewayProxyResponseEvent> {
  private static final DateTimeFormatter TIME =
      new DateTimeFormatterBuilder().appendInstant(3).toFormatter();

  private final ObjectMapper json = new ObjectMapper();
  private final DynamoDbEnhancedClient client = DynamoDbEnhancedClient.create();
  private final DynamoDbTable<Post> posts = client.table("posts", TableSchema.fromBean(Post.class));

  @Override
  public APIGatewayProxyResponseEvent handleRequest(
      APIGatewayProxyRequestEvent event, Context context) {
    Map<String, String> query = event.getQueryStringParameters();
    QueryConditional byAuthor =
        QueryConditional.keyEqualTo(Key.builder().partitionValue(query.get("authorId")).build());
    Page<Post> rows =
        posts
            .index(Post.BY_AUTHOR)
            .query(request -> request.queryConditional(byAuthor).scanIndexForward(false).limit(20))
            .iterator()
            .next();
    boolean whole = query.containsKey("fields");
    Map<String, Object> body = new LinkedHashMap<>();
    body.put("data", fetch(rows.items()).stream().map(post -> view(post, whole)).toList());
    if (rows.lastEvaluatedKey() != null) {
      String last = rows.items().get(rows.items().size() - 1).getPostId();
      body.put(
          "next", Base64.getUrlEncoder().encodeToString(last.getBytes(StandardCharsets.UTF_8)));
    }
    try {
      return new APIGatewayProxyResponseEvent()
          .withStatusCode(200)
          .withHeaders(Map.of("Content-Type", "application/json"))
          .withBody(json.writeValueAsString(body));
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A batch of the enhanced client takes no projection, so whole posts come back. */
  private List<Post> fetch(List<Post> rows) {
    ReadBatch.Builder<Post> batch = ReadBatch.builder(Post.class).mappedTableResource(posts);
    rows.forEach(batch::addGetItem);
    Map<String, Post> byId =
        client
            .batchGetItem(request -> request.addReadBatch(batch.build()))
            .resultsForTable(posts)
            .stream()
            .collect(Collectors.toMap(Post::getPostId, post -> post));
    return rows.stream().map(row -> byId.get(row.getPostId())).filter(Objects::nonNull).toList();
  }

  private static Map<String, Object> view(Post post, boolean whole) {
    Map<String, Object> view = new LinkedHashMap<>();
    view.put("postId", post.getPostId());
    view.put("authorId", post.getAuthorId());
    view.put("title", post.getTitle());
    view.put("excerpt", post.getExcerpt());
    view.put("createdAt", TIME.format(Instant.ofEpochMilli(post.getCreatedAt())));
    if (whole) {
      view.put("body", post.getBody());
      view.put("tag", post.getTag());
      view.put("kind", post.getKind());
      view.put("flagged", post.getFlagged());
      view.put("updatedAt", TIME.format(Instant.ofEpochMilli(post.getUpdatedAt())));
    }
    return view;
  }
}
