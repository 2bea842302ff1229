package dev.leanindex.junit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.indexes.typed.Items;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Tags, merged partitions and counts from Java. */
class SideListTest {
  record Post(String postId, String authorId, String title, Set<String> tags, Instant createdAt) {}

  @RegisterExtension
  static final LeanindexExtension BLOG =
      LeanindexExtension.of(Path.of("../../examples/blog/leanindex.yaml")).withManualStreams();

  private final Items<Post> posts = BLOG.items("posts", Post.class);

  /** Twice, since each test begins with an empty side table too. */
  @RepeatedTest(2)
  void postsAreListedAndCountedUnderTheirTags() {
    posts.create(new Post("p1", "ann", "One", Set.of("java", "c#"), Instant.ofEpochMilli(1)));
    posts.create(new Post("p2", "bob", "Two", Set.of("c#"), Instant.ofEpochMilli(2)));
    assertThat(posts.where("tags", "c#").count()).isZero();

    BLOG.drainStreams();

    assertThat(posts.where("tags", List.of("java", "c#")).pageSize(1))
        .extracting(Post::postId)
        .containsExactly("p2", "p1");
    assertThat(posts.where("tags", "c#").after(Instant.ofEpochMilli(1)).count()).isOne();
    assertThat(posts.where("published").count()).isEqualTo(2);
    assertThat(posts.where("authorId", Set.of("ann", "bob")).toList()).hasSize(2);
  }
}
