package dev.leanindex.bench.lab;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.leanindex.functions.catalog.Posts;
import dev.leanindex.functions.catalog.Settings;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;

/** The table {@code posts}: 25 posts of 5 KB by each of 20 authors, with the covering index too. */
public final class PostPages {
  public static final int AUTHORS = 20;
  public static final Settings COVERED = Lab.settings(Map.of("listingIndex", "include"));

  private static final int POSTS = 25 * AUTHORS;
  private static final int PAGE = 20;

  private final List<ObjectNode> posts =
      IntStream.range(0, POSTS).mapToObj(PostPages::post).toList();

  PostPages(DynamoDbClient client) {
    Seed.table(client, COVERED.table(Posts.RESOURCE), posts);
  }

  public static String author(int number) {
    return "author-" + number;
  }

  /** The author's newest twenty, whole or with the fields of a list. */
  public JsonNode page(int author, boolean whole) {
    return Seed.array(
        IntStream.range(0, PAGE)
            .mapToObj(i -> posts.get(POSTS - AUTHORS * (i + 1) + author))
            .map(
                post ->
                    whole
                        ? post
                        : post.deepCopy()
                            .retain("postId", "authorId", "title", "excerpt", "createdAt")));
  }

  private static ObjectNode post(int number) {
    return Lab.JSON
        .createObjectNode()
        .put("postId", "post-" + number)
        .put("authorId", author(number % AUTHORS))
        .put("title", Seed.prose(number, 60))
        .put("excerpt", Seed.prose(number + POSTS, 300))
        .put("body", Seed.prose(number + 2 * POSTS, 4_600))
        .put("tag", "tag-" + number % 7)
        .put("kind", "article")
        .put("flagged", false)
        .put("createdAt", Seed.time(number))
        .put("updatedAt", Seed.time(number));
  }
}
