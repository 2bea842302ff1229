package dev.leanindex.bench.lab;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.indexes.audit.Sweep;
import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.operations.declaration.DeclarationFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;

/**
 * A table of the blog example. Every post has the tag {@link #TAG}, and one of a hundred others.
 */
public record TaggedPosts(Settings settings, int size) {
  public static final String TAG = "java";
  public static final int PAGE = 20;

  static TaggedPosts fill(DynamoDbClient client, Path declaration, int size) throws IOException {
    Settings settings =
        Settings.of(DeclarationFile.read(declaration), Map.of("postsTable", "blog-" + size));
    DeployedTable table = settings.table(settings.catalog().resource("posts"));
    Seed.table(client, table, IntStream.range(0, size).mapToObj(TaggedPosts::post).toList());
    client.createTable(table.side().orElseThrow().createTableRequest());
    Check.same(
        "number of posts listed", size, (int) Sweep.repair(client, table).build().run().repaired());
    return new TaggedPosts(settings, size);
  }

  /** Newest first, from 1. */
  public JsonNode page(int number) {
    return Seed.array(
        IntStream.range((number - 1) * PAGE, number * PAGE).mapToObj(i -> post(size - 1 - i)));
  }

  private static ObjectNode post(int number) {
    ObjectNode post =
        Lab.JSON
            .createObjectNode()
            .put("postId", "post-" + number)
            .put("authorId", "author-" + number % 100)
            .put("title", Seed.prose(number, 60))
            .put("createdAt", Seed.time(number));
    post.putArray("tags").add(TAG).add("topic-" + number % 100);
    return post;
  }
}
