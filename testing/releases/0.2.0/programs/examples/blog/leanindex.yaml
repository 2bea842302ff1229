# yaml-language-server: $schema=../../docs/leanindex.schema.json
# A blog: the built-in posts, with several tags, drafts and scheduled posts.
tables:
  posts:
    extends: posts
    indexes:
      feed: { key: [feedBucket, feedAt] }
      drafts-by-author: { key: [draftAuthorId, createdAt] }
    entities:
      posts:
        fields:
          tags: { type: set, of: keyText, max: 100 }
          state: { type: choice, of: [draft, published] }
          publishedAt: { type: time, form: epochMillis }
        indexes:
          # A post with no state and no publishedAt is published as of its createdAt.
          feed:
            key: [FEED, "{publishedAt|createdAt}"]
            when: &published { state: { noneOf: [draft] } }
            until: now
            selectedBy: published
            order: desc
            sharded: true
          feed-by-tag:
            each: tags
            key: ["{tags}", "{publishedAt|createdAt}"]
            when: *published
            until: now
            order: desc
          drafts-by-author:
            key: ["{authorId}", "{createdAt}"]
            when: { state: draft }
            selectedBy: drafts
            order: desc
        listing: [authorId, title, excerpt, createdAt, tags, state, publishedAt]
