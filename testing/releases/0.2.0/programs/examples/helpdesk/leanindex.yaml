# yaml-language-server: $schema=../../docs/leanindex.schema.json
# A help desk: the built-in tickets, with priorities, snoozing, deadlines and comments.
tables:
  tickets:
    extends: tickets
    indexes:
      ready-tickets:
        key: [readyBucket, readyOrder]
        # What a list of tickets shows, so that these three take one hop.
        projection: &row [subject, status, priority, customerId, assigneeId, openedAt]
      overdue-tickets: { key: [overdueBucket, overdueAt], projection: *row }
      open-tickets-by-customer: { key: [openCustomerId, openedAt], projection: *row }
    entities:
      tickets:
        fields:
          snoozedUntil: time
          dueAt: time
        indexes:
          # The highest priority first, then the longest waiting.
          ready-tickets:
            key: [READY, "{priority:-rank}#{snoozedUntil|openedAt}"]
            when:
              status: &open { noneOf: [resolved, closed] }
              assigneeId: { present: false }
            until: now
            selectedBy: ready
            sharded: true
          overdue-tickets:
            key: [DUE, "{dueAt}"]
            when: { status: *open }
            until: now
            selectedBy: overdue
            sharded: true
          open-tickets-by-customer:
            key: ["{customerId}", "{openedAt}"]
            when: { status: *open }
            selectedBy: open
        claim: { selectedBy: ready, field: assigneeId }

  comments:
    key: [ticketId, commentId]
    entities:
      comments:
        singular: Comment
        fields:
          ticketId: keyText
          # It sorts by when it was made, so the table itself is the list.
          commentId: sortableId
          authorId: { type: keyText, required: true }
          text: { type: text, required: true }
          createdAt: { type: time, default: now, fixed: true }
