package dev.leanindex.operations.declaration;

import static dev.leanindex.indexes.schema.TimeForm.EPOCH_MILLIS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.leanindex.functions.catalog.Catalog;
import dev.leanindex.functions.catalog.Posts;
import dev.leanindex.functions.catalog.Resource;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.functions.internal.plan.ServicePlan;
import dev.leanindex.indexes.internal.lists.Lists;
import dev.leanindex.indexes.internal.placement.Fingerprints;
import dev.leanindex.indexes.schema.DerivedKey;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.Index;
import dev.leanindex.indexes.schema.IndexKey;
import dev.leanindex.indexes.schema.Rule;
import dev.leanindex.indexes.schema.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code extends}, {@code each} and {@code until} in the file. */
class ExtendsTest {
  private static final String BLOG =
      """
      tables:
        blog:
          extends: posts
          indexes:
            feed: {key: [feedBucket, feedAt]}
          entities:
            posts:
              fields:
                tags: {type: set, of: keyText}
                publishedAt: {type: time, form: epochMillis}
              indexes:
                feed:
                  key: [FEED, "{publishedAt|createdAt}"]
                  until: now
                  selectedBy: published
                byTags:
                  each: tags
                  key: ["{tags}", "{createdAt}"]
                  when: {flagged: false}
      """;

  @TempDir Path folder;

  @Test
  void theFileAndJavaBuildTheSameModel() throws IOException {
    Table posts = Posts.RESOURCE.table();
    Field created = posts.field("createdAt");
    Field tags = Field.keyText("tags").set();
    Field published = Field.time("publishedAt", EPOCH_MILLIS);
    IndexKey time = DerivedKey.of("feedAt", "{publishedAt|createdAt}", published, created);
    Table blog =
        Table.extending(posts)
            .fields(tags, published)
            .indexes(
                Index.on("feed", DerivedKey.of("feedBucket", "FEED"), time)
                    .untilNow()
                    .selectedBy("published"),
                Index.on("byTags", tags, created)
                    .each(tags)
                    .when(Rule.is(posts.field("flagged"), false)))
            .build();

    Catalog java = Catalog.standard().with(Resource.extending(Posts.RESOURCE, blog).build());

    assertThat(read(BLOG.replace("blog:", "posts:")).resources())
        .usingRecursiveComparison()
        .isEqualTo(java.resources());
  }

  @Test
  void underAnotherNameItKeepsTheBuiltInSettingsAndFunctions() throws IOException {
    Catalog catalog = read(BLOG);
    Settings settings = Settings.of(catalog, Map.of("postShards", "4", "listingIndex", "all"));

    assertThat(ServicePlan.functions(catalog))
        .extracting(one -> one.name())
        .contains("PostReader", "TicketWriter");
    assertThat(settings.stackName()).isEqualTo("leanindex-prod");
    assertThat(settings.deployment(catalog.table("blog")).name()).isEqualTo("blog");
    assertThat(settings.deployment(catalog.table("blog")).shards().read()).isEqualTo(4);
    assertThat(
            read(BLOG.replace("extends: posts", "extends: posts\n    name: other"))
                .table("blog")
                .name())
        .isEqualTo("posts");
  }

  @Test
  void aListWithABuiltInSelectorReplacesThoseListsOnlyIfItHoldsItemsBack() {
    Table posts = Posts.RESOURCE.table();
    Index own =
        Index.on("own", posts.field("authorId"), DerivedKey.copy("at", posts.field("createdAt")));
    Table beside = Table.extending(posts).indexes(own).build();
    Table instead = Table.extending(posts).indexes(own.untilNow()).build();

    assertThat(beside.selectors().get("authorId")).hasSize(4);
    for (Table table : List.of(instead, Table.extending(instead).build())) {
      assertThat(table.selectors().get("authorId")).extracting(Index::name).containsExactly("own");
      assertThat(Fingerprints.of(table.physical())).isEqualTo(Fingerprints.of(beside.physical()));
    }
  }

  @Test
  void aMemberGoesLastInItsPartitionSoThatItCanHoldAnyText() throws IOException {
    Index list =
        read(BLOG.replace("\"{tags}\"", "\"T#{tags}#{authorId}\""))
            .resource("posts")
            .table()
            .sideLists()
            .get(0);

    assertThat(Lists.partitionOf(list, Map.of("tags", "c#", "authorId", "ann"), Instant.EPOCH).s())
        .isEqualTo("T#ann#c#");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " | ",
      quoteCharacter = '`',
      textBlock =
          """
          extends: posts | extends: post | 3 | Did you mean posts?
          `blog:\\n    extends: posts` | `posts:\\n    extends: POSTS` | 3 | Did you mean posts?
          extends: posts | extends: posts\\n    key: postId | 4 | key is that of the built-in table
          `  blog:` | `  tickets: {key: id}\\n  blog:` | 2 | Add extends: tickets, or rename
          `  blog:` | `  more: {extends: posts}\\n  blog:` | 4 | more extends posts already
          `  blog:` | `  blog-side: {key: id, entities: {ids: {fields: {id: id}}}}\\n  blog:` | 2 | A side table has that name
          `      posts:` | `      likes: {fields: {id: id}}\\n      posts:` | 7 | declare likes in a table of its own
          `        fields:` | `        fields:\\n          title: text` | 9 | title is a field of the built-in table
          `    indexes:\\n      feed` | `    indexes:\\n      posts-by-tag: {key: x}\\n      feed` | 5 | is an index of the built-in table
          byTags: | posts-by-tag: | 16 | stays as it is
          each: tags | each: tag | 17 | each needs a set, and tag is none
          each: tags | each: tagss | 17 | Did you mean tags?
          "{tags}" | "{authorId}" | 17 | must name {tags} once
          "{createdAt}"] | "{tags}"] | 17 | must name {tags} once
          when: {flagged: false} | sharded: true | 19 | sharded cannot go with each
          when: {flagged: false} | when: {createdAt: {lt: now}} | 19 | until: now
          until: now | until: tomorrow | 14 | Use one of now
          "{publishedAt|createdAt}" | "{kind}#{createdAt}" | 14 | until needs a sort key that begins with a time
          """)
  void aMistakeIsReportedOnceWithItsLineAndAFix(
      String right, String wrong, int line, String advice) {
    String yaml = BLOG.replace(right.replace("\\n", "\n"), wrong.replace("\\n", "\n"));

    assertThat(catchThrowableOfType(InvalidDeclaration.class, () -> read(yaml)).mistakes())
        .singleElement()
        .asString()
        .contains("leanindex.yaml:" + line + ": ", advice);
  }

  private Catalog read(String yaml) throws IOException {
    return DeclarationFile.read(Files.writeString(folder.resolve("leanindex.yaml"), yaml));
  }
}
