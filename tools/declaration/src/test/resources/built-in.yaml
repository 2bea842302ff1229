# Posts and tickets, as a file declares them.
tables:
  posts:
    key: postId
    ownsKeys: true
    indexes:
      posts-by-author: { key: [authorId, createdAt] }
      posts-by-tag: { key: [tag, createdAt] }
      posts-by-kind: { key: [kindBucket, createdAt] }
      flagged-posts-index: { key: [flaggedBucket, createdAt] }
      posts-by-author-include: { key: [authorId, createdAt], projection: [title, excerpt] }
      posts-by-author-all: { key: [authorId, createdAt], projection: all }
    entities:
      posts:
        singular: Post
        fields:
          postId: id
          authorId: { type: keyText, required: true }
          title: { type: text, max: 500, required: true }
          excerpt: { type: text, max: 2000 }
          body: text
          tag: keyText
          kind: { type: bucketText, default: article }
          flagged: { type: flag, default: false }
          createdAt: { type: time, form: epochMillis, default: now, fixed: true }
          updatedAt: { type: time, form: epochMillis, touched: true }
        indexes:
          posts-by-author: { order: desc }
          posts-by-tag: { order: desc }
          posts-by-kind: { key: ["{kind}", "{createdAt}"], sharded: true, order: desc }
          flagged-posts-index:
            key: [FLAGGED, "{createdAt}"]
            sharded: true
            when: { flagged: true }
            selectedBy: flagged
            order: desc
          posts-by-author-include: { order: desc, onlyWhen: { listingIndex: include } }
          posts-by-author-all: { order: desc, onlyWhen: { listingIndex: all } }
        listing: [authorId, title, excerpt, createdAt]
  tickets:
    key: ticketId
    ownsKeys: true
    indexes:
      open-tickets-index:
        key: [openBucket, openedAt]
        projection: &row [subject, status, priority, customerId, assigneeId]
      tickets-by-customer: { key: [customerId, openedAt] }
      unassigned-tickets-index: { key: [unassignedBucket, openedAt], projection: *row }
      open-tickets-by-assignee: { key: [openAssigneeId, openedAt], projection: *row }
    entities:
      tickets:
        singular: Ticket
        fields:
          ticketId: id
          customerId: { type: keyText, required: true }
          subject: { type: text, max: 500, required: true }
          description: text
          status: { type: choice, of: [open, pending, resolved, closed], default: open }
          priority: { type: choice, of: [low, normal, high, urgent], default: normal }
          assigneeId: keyText
          openedAt: { type: time, default: now, fixed: true }
          resolvedAt:
            type: time
            stampedOnLeaving: &open { status: { noneOf: [resolved, closed] } }
          updatedAt: { type: time, touched: true }
        indexes:
          open-tickets-index:
            key: [OPEN, "{openedAt}"]
            sharded: true
            when: *open
            selectedBy: open
          tickets-by-customer: { order: desc }
          unassigned-tickets-index:
            key: [UNASSIGNED, "{openedAt}"]
            sharded: true
            when: { <<: *open, assigneeId: { present: false } }
            selectedBy: unassigned
          open-tickets-by-assignee: { key: ["{assigneeId}", "{openedAt}"], when: *open }
        listing: [customerId, subject, status, priority, assigneeId, openedAt]
        actions:
          resolve: { leaves: *open, set: { status: resolved } }
          reopen: { enters: *open, set: { status: open } }
        claim: { selectedBy: unassigned, field: assigneeId }
