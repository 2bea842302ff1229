package dev.leanindex.functions.catalog;

import static dev.leanindex.indexes.schema.DerivedKey.bucket;
import static dev.leanindex.indexes.schema.TimeForm.EPOCH_MILLIS;

import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.Index;
import dev.leanindex.indexes.schema.Rule;
import dev.leanindex.indexes.schema.Table;

/** The posts table. Its items are large, so its indexes hold keys only. */
public final class Posts {
  private static final Field ID = Field.id("postId");
  private static final Field AUTHOR = Field.keyText("authorId").required();
  private static final Field TITLE = Field.text("title", 500).required();
  private static final Field EXCERPT = Field.text("excerpt", 2_000);
  private static final Field BODY = Field.text("body");
  private static final Field TAG = Field.keyText("tag");
  private static final Field KIND = Field.bucketText("kind").byDefault("article");
  private static final Field FLAGGED = Field.flag("flagged").byDefault(false);
  private static final Field CREATED = Field.time("createdAt", EPOCH_MILLIS).nowByDefault().fixed();
  private static final Field UPDATED = Field.time("updatedAt", EPOCH_MILLIS).touchedByEveryWrite();

  private static final Index BY_AUTHOR_INCLUDE =
      Index.on("posts-by-author-include", AUTHOR, CREATED).descending().including(TITLE, EXCERPT);
  private static final Index BY_AUTHOR_ALL =
      Index.on("posts-by-author-all", AUTHOR, CREATED).descending().includingAll();

  private static final Table TABLE =
      Table.keyedBy("posts", ID)
          .fields(AUTHOR, TITLE, EXCERPT, BODY, TAG, KIND, FLAGGED, CREATED, UPDATED)
          .indexes(
              Index.on("posts-by-author", AUTHOR, CREATED).descending(),
              Index.on("posts-by-tag", TAG, CREATED).descending(),
              Index.on("posts-by-kind", bucket("kindBucket", KIND), CREATED).descending(),
              Index.on("flagged-posts-index", bucket("flaggedBucket", "FLAGGED"), CREATED)
                  .when(Rule.isTrue(FLAGGED))
                  .selectedBy("flagged")
                  .descending(),
              BY_AUTHOR_INCLUDE,
              BY_AUTHOR_ALL)
          .ownsKeys()
          .build();

  public static final Resource RESOURCE =
      Resource.of("Post", TABLE)
          .listing(AUTHOR, TITLE, EXCERPT, CREATED)
          .onlyWhen("listingIndex", "include", BY_AUTHOR_INCLUDE)
          .onlyWhen("listingIndex", "all", BY_AUTHOR_ALL)
          .build();

  private Posts() {}
}
