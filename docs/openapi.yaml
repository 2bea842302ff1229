openapi: 3.0.3
info:
  title: leanindex
  version: 0.2.0
  description: >-
    Posts and tickets on DynamoDB, read through keys-only and sparse indexes.
    An unknown or repeated query parameter or JSON member is a 400, and so is JSON nested
    deeper than 8. A refused request writes nothing. reference/api.md is the guide to this reference.
  license:
    name: Apache-2.0
    url: https://www.apache.org/licenses/LICENSE-2.0
servers:
  - url: http://127.0.0.1:3000
    description: ./leanindex serve, which asks for no credentials
  - url: https://{apiId}.execute-api.{region}.amazonaws.com
    description: A stack with gateway=http. With gateway=rest the stage follows the host.
    variables:
      apiId: { default: a1b2c3d4e5 }
      region: { default: us-east-1 }
tags:
  - name: posts
  - name: tickets

paths:
  /posts:
    get:
      operationId: listPosts
      tags: [posts]
      summary: List posts
      description: >-
        Takes exactly one selector: authorId, tag, kind or flagged.
        Newest first by default.
      security: [{ iam: [] }, { jwt: [posts/read] }]
      parameters:
        - { $ref: '#/components/parameters/authorId' }
        - { $ref: '#/components/parameters/tag' }
        - { $ref: '#/components/parameters/kind' }
        - { $ref: '#/components/parameters/flagged' }
        - { $ref: '#/components/parameters/postFields' }
        - { $ref: '#/components/parameters/limit' }
        - { $ref: '#/components/parameters/order' }
        - { $ref: '#/components/parameters/from' }
        - { $ref: '#/components/parameters/to' }
        - { $ref: '#/components/parameters/after' }
        - { $ref: '#/components/parameters/before' }
        - { $ref: '#/components/parameters/prefix' }
        - { $ref: '#/components/parameters/createdAt' }
        - { $ref: '#/components/parameters/index' }
        - { $ref: '#/components/parameters/cursor' }
        - { $ref: '#/components/parameters/hydrate' }
        - { $ref: '#/components/parameters/consistent' }
        - { $ref: '#/components/parameters/explain' }
      responses:
        '200': { $ref: '#/components/responses/PostPage' }
        '400': { $ref: '#/components/responses/InvalidRequest' }
        '401': { $ref: '#/components/responses/Unauthorized' }
        '403': { $ref: '#/components/responses/Forbidden' }
        '429': { $ref: '#/components/responses/TooManyRequests' }
        '500': { $ref: '#/components/responses/Internal' }
        '501': { $ref: '#/components/responses/IndexSkipped' }
        '503': { $ref: '#/components/responses/Unavailable' }
    post:
      operationId: createPost
      tags: [posts]
      summary: Create a post
      security: [{ iam: [] }, { jwt: [posts/write] }]
      parameters:
        - { $ref: '#/components/parameters/Idempotency-Key' }
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/NewPost' }
      responses:
        '201': { $ref: '#/components/responses/PostCreated' }
        '400': { $ref: '#/components/responses/InvalidRequest' }
        '401': { $ref: '#/components/responses/Unauthorized' }
        '403': { $ref: '#/components/responses/Forbidden' }
        '409': { $ref: '#/components/responses/Conflict' }
        '413': { $ref: '#/components/responses/TooLarge' }
        '422': { $ref: '#/components/responses/IdempotencyKeyReused' }
        '429': { $ref: '#/components/responses/TooManyRequests' }
        '500': { $ref: '#/components/responses/Internal' }
        '503': { $ref: '#/components/responses/Unavailable' }

  /posts/{id}:
    parameters:
      - { $ref: '#/components/parameters/id' }
    get:
      operationId: getPost
      tags: [posts]
      summary: Read a post by its id
      security: [{ iam: [] }, { jwt: [posts/read] }]
      parameters:
        - { $ref: '#/components/parameters/postFields' }
        - { $ref: '#/components/parameters/hydrate' }
        - { $ref: '#/components/parameters/consistent' }
        - { $ref: '#/components/parameters/If-None-Match' }
      responses:
        '200': { $ref: '#/components/responses/PostRead' }
        '304': { $ref: '#/components/responses/NotModified' }
        '400': { $ref: '#/components/responses/InvalidRequest' }
        '401': { $ref: '#/components/responses/Unauthorized' }
        '403': { $ref: '#/components/responses/Forbidden' }
        '404': { $ref: '#/components/responses/ReadNotFound' }
        '429': { $ref: '#/components/responses/TooManyRequests' }
        '500': { $ref: '#/components/responses/Internal' }
        '503': { $ref: '#/components/responses/Unavailable' }
    patch:
      operationId: patchPost
      tags: [posts]
      summary: Change a post
      description: >-
        A JSON merge patch. A patch that changes nothing writes nothing.
      security: [{ iam: [] }, { jwt: [posts/write] }]
      parameters:
        - { $ref: '#/components/parameters/If-Match' }
      requestBody:
        required: true
        content:
          application/merge-patch+json:
            schema: { $ref: '#/components/schemas/PostPatch' }
          application/json:
            schema: { $ref: '#/components/schemas/PostPatch' }
      responses:
        '200': { $ref: '#/components/responses/PostWritten' }
        '400': { $ref: '#/components/responses/InvalidRequest' }
        '401': { $ref: '#/components/responses/Unauthorized' }
        '403': { $ref: '#/components/responses/Forbidden' }
        '404': { $ref: '#/components/responses/NotFound' }
        '409': { $ref: '#/components/responses/Conflict' }
        '412': { $ref: '#/components/responses/PreconditionFailed' }
        '413': { $ref: '#/components/responses/TooLarge' }
        '429': { $ref: '#/components/responses/TooManyRequests' }
        '500': { $ref: '#/components/responses/Internal' }
        '503': { $ref: '#/components/responses/Unavailable' }
    delete:
      operationId: deletePost
      tags: [posts]
      summary: Delete a post
      security: [{ iam: [] }, { jwt: [posts/write] }]
      parameters:
        - { $ref: '#/components/parameters/If-Match' }
      responses:
        '204': { $ref: '#/components/responses/NoContent' }
        '400': { $ref: '#/components/responses/InvalidRequest' }
        '401': { $ref: '#/components/responses/Unauthorized' }
        '403': { $ref: '#/components/responses/Forbidden' }
        '404': { $ref: '#/components/responses/NotFound' }
        '412': { $ref: '#/components/responses/PreconditionFailed' }
        '429': { $ref: '#/components/responses/TooManyRequests' }
        '500': { $ref: '#/components/responses/Internal' }
        '503': { $ref: '#/components/responses/Unavailable' }

  /posts/-/first:
    get:
      operationId: firstPost
      tags: [posts]
      summary: Read one post through an index
      description: >-
        Takes exactly one selector: authorId, tag, kind or flagged.
        Answers the first post in the order, or the one at the time given.
      security: [{ iam: [] }, { jwt: [posts/read] }]
      parameters:
        - { $ref: '#/components/parameters/authorId' }
        - { $ref: '#/components/parameters/tag' }
        - { $ref: '#/components/parameters/kind' }
        - { $ref: '#/components/parameters/flagged' }
        - { $ref: '#/components/parameters/at' }
        - { $ref: '#/components/parameters/postFields' }
        - { $ref: '#/components/parameters/order' }
        - { $ref: '#/components/parameters/from' }
        - { $ref: '#/components/parameters/to' }
        - { $ref: '#/components/parameters/after' }
        - { $ref: '#/components/parameters/before' }
        - { $ref: '#/components/parameters/prefix' }
        - { $ref: '#/components/parameters/createdAt' }
        - { $ref: '#/components/parameters/index' }
        - { $ref: '#/components/parameters/hydrate' }
        - { $ref: '#/components/parameters/consistent' }
        - { $ref: '#/components/parameters/If-None-Match' }
      responses:
        '200': { $ref: '#/components/responses/PostRead' }
        '304': { $ref: '#/components/responses/NotModified' }
        '400': { $ref: '#/components/responses/InvalidRequest' }
        '401': { $ref: '#/components/responses/Unauthorized' }
        '403': { $ref: '#/components/responses/Forbidden' }
        '404': { $ref: '#/components/responses/ReadNotFound' }
        '429': { $ref: '#/components/responses/TooManyRequests' }
        '500': { $ref: '#/components/responses/Internal' }
        '501': { $ref: '#/components/responses/IndexSkipped' }
        '503': { $ref: '#/components/responses/Unavailable' }

  /posts/-/batch:
    post:
      operationId: batchPosts
      tags: [posts]
      summary: Read many posts by id or selector
      description: >-
        A batch that needs over 400 Queries (selectors times shards) is a 400.
      security: [{ iam: [] }, { jwt: [posts/read] }]
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/PostBatchRequest' }
      responses:
        '200': { $ref: '#/components/responses/PostBatch' }
        '400': { $ref: '#/components/responses/InvalidRequest' }
        '401': { $ref: '#/components/responses/Unauthorized' }
        '403': { $ref: '#/components/responses/Forbidden' }
        '413': { $ref: '#/components/responses/TooLarge' }
        '429': { $ref: '#/components/responses/TooManyRequests' }
        '500': { $ref: '#/components/responses/Internal' }
        '501': { $ref: '#/components/responses/IndexSkipped' }
        '503': { $ref: '#/components/responses/Unavailable' }

  /tickets:
    get:
      operationId: listTickets
      tags: [tickets]
      summary: List tickets
      description: >-
        Takes exactly one selector: open, unassigned, assigneeId or customerId.
        Oldest first by default, and newest first for customerId.
      security: [{ iam: [] }, { jwt: [tickets/read] }]
      parameters:
        - { $ref: '#/components/parameters/open' }
        - { $ref: '#/components/parameters/unassigned' }
        - { $ref: '#/components/parameters/assigneeId' }
        - { $ref: '#/components/parameters/customerId' }
        - { $ref: '#/components/parameters/ticketFields' }
        - { $ref: '#/components/parameters/limit' }
        - { $ref: '#/components/parameters/order' }
        - { $ref: '#/components/parameters/from' }
        - { $ref: '#/components/parameters/to' }
        - { $ref: '#/components/parameters/after' }
        - { $ref: '#/components/parameters/before' }
        - { $ref: '#/components/parameters/prefix' }
        - { $ref: '#/components/parameters/openedAt' }
        - { $ref: '#/components/parameters/index' }
        - { $ref: '#/components/parameters/cursor' }
        - { $ref: '#/components/parameters/hydrate' }
        - { $ref: '#/components/parameters/consistent' }
        - { $ref: '#/components/parameters/explain' }
      responses:
        '200': { $ref: '#/components/responses/TicketPage' }
        '400': { $ref: '#/components/responses/InvalidRequest' }
        '401': { $ref: '#/components/responses/Unauthorized' }
        '403': { $ref: '#/components/responses/Forbidden' }
        '429': { $ref: '#/components/responses/TooManyRequests' }
        '500': { $ref: '#/components/responses/Internal' }
        '501': { $ref: '#/components/responses/IndexSkipped' }
        '503': { $ref: '#/components/responses/Unavailable' }
    post:
      operationId: createTicket
      tags: [tickets]
      summary: Create a ticket
      security: [{ iam: [] }, { jwt: [tickets/write] }]
      parameters:
        - { $ref: '#/components/parameters/Idempotency-Key' }
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/NewTicket' }
      responses:
        '201': { $ref: '#/components/responses/TicketCreated' }
        '400': { $ref: '#/components/responses/InvalidRequest' }
        '401': { $ref: '#/components/responses/Unauthorized' }
        '403': { $ref: '#/components/responses/Forbidden' }
        '409': { $ref: '#/components/responses/Conflict' }
        '413': { $ref: '#/components/responses/TooLarge' }
        '422': { $ref: '#/components/responses/IdempotencyKeyReused' }
        '429': { $ref: '#/components/responses/TooManyRequests' }
        '500': { $ref: '#/components/responses/Internal' }
        '503': { $ref: '#/components/responses/Unavailable' }

  /tickets/{id}:
    parameters:
      - { $ref: '#/components/parameters/id' }
    get:
      operationId: getTicket
      tags: [tickets]
      summary: Read a ticket by its id
      security: [{ iam: [] }, { jwt: [tickets/read] }]
      parameters:
        - { $ref: '#/components/parameters/ticketFields' }
        - { $ref: '#/components/parameters/hydrate' }
        - { $ref: '#/components/parameters/consistent' }
        - { $ref: '#/components/parameters/If-None-Match' }
      responses:
        '200': { $ref: '#/components/responses/TicketRead' }
        '304': { $ref: '#/components/responses/NotModified' }
        '400': { $ref: '#/components/responses/InvalidRequest' }
        '401': { $ref: '#/components/responses/Unauthorized' }
        '403': { $ref: '#/components/responses/Forbidden' }
        '404': { $ref: '#/components/responses/ReadNotFound' }
        '429': { $ref: '#/components/responses/TooManyRequests' }
        '500': { $ref: '#/components/responses/Internal' }
        '503': { $ref: '#/components/responses/Unavailable' }
    patch:
      operationId: patchTicket
      tags: [tickets]
      summary: Change a ticket
      description: >-
        A JSON merge patch. A patch that changes nothing writes nothing.
      security: [{ iam: [] }, { jwt: [tickets/write] }]
      parameters:
        - { $ref: '#/components/parameters/If-Match' }
      requestBody:
        required: true
        content:
          application/merge-patch+json:
            schema: { $ref: '#/components/schemas/TicketPatch' }
          application/json:
            schema: { $ref: '#/components/schemas/TicketPatch' }
      responses:
        '200': { $ref: '#/components/responses/TicketWritten' }
        '400': { $ref: '#/components/responses/InvalidRequest' }
        '401': { $ref: '#/components/responses/Unauthorized' }
        '403': { $ref: '#/components/responses/Forbidden' }
        '404': { $ref: '#/components/responses/NotFound' }
        '409': { $ref: '#/components/responses/Conflict' }
        '412': { $ref: '#/components/responses/PreconditionFailed' }
        '413': { $ref: '#/components/responses/TooLarge' }
        '429': { $ref: '#/components/responses/TooManyRequests' }
        '500': { $ref: '#/components/responses/Internal' }
        '503': { $ref: '#/components/responses/Unavailable' }
    delete:
      operationId: deleteTicket
      tags: [tickets]
      summary: Delete a ticket
      security: [{ iam: [] }, { jwt: [tickets/write] }]
      parameters:
        - { $ref: '#/components/parameters/If-Match' }
      responses:
        '204': { $ref: '#/components/responses/NoContent' }
        '400': { $ref: '#/components/responses/InvalidRequest' }
        '401': { $ref: '#/components/responses/Unauthorized' }
        '403': { $ref: '#/components/responses/Forbidden' }
        '404': { $ref: '#/components/responses/NotFound' }
        '412': { $ref: '#/components/responses/PreconditionFailed' }
        '429': { $ref: '#/components/responses/TooManyRequests' }
        '500': { $ref: '#/components/responses/Internal' }
        '503': { $ref: '#/components/responses/Unavailable' }

  /tickets/-/first:
    get:
      operationId: firstTicket
      tags: [tickets]
      summary: Read one ticket through an index
      description: >-
        Takes exactly one selector: open, unassigned, assigneeId or customerId.
        Answers the first ticket in the order, or the one at the time given.
      security: [{ iam: [] }, { jwt: [tickets/read] }]
      parameters:
        - { $ref: '#/components/parameters/open' }
        - { $ref: '#/components/parameters/unassigned' }
        - { $ref: '#/components/parameters/assigneeId' }
        - { $ref: '#/components/parameters/customerId' }
        - { $ref: '#/components/parameters/at' }
        - { $ref: '#/components/parameters/ticketFields' }
        - { $ref: '#/components/parameters/order' }
        - { $ref: '#/components/parameters/from' }
        - { $ref: '#/components/parameters/to' }
        - { $ref: '#/components/parameters/after' }
        - { $ref: '#/components/parameters/before' }
        - { $ref: '#/components/parameters/prefix' }
        - { $ref: '#/components/parameters/openedAt' }
        - { $ref: '#/components/parameters/index' }
        - { $ref: '#/components/parameters/hydrate' }
        - { $ref: '#/components/parameters/consistent' }
        - { $ref: '#/components/parameters/If-None-Match' }
      responses:
        '200': { $ref: '#/components/responses/TicketRead' }
        '304': { $ref: '#/components/responses/NotModified' }
        '400': { $ref: '#/components/responses/InvalidRequest' }
        '401': { $ref: '#/components/responses/Unauthorized' }
        '403': { $ref: '#/components/responses/Forbidden' }
        '404': { $ref: '#/components/responses/ReadNotFound' }
        '429': { $ref: '#/components/responses/TooManyRequests' }
        '500': { $ref: '#/components/responses/Internal' }
        '501': { $ref: '#/components/responses/IndexSkipped' }
        '503': { $ref: '#/components/responses/Unavailable' }

  /tickets/-/batch:
    post:
      operationId: batchTickets
      tags: [tickets]
      summary: Read many tickets by id or selector
      description: >-
        A batch that needs over 400 Queries (selectors times shards) is a 400.
      security: [{ iam: [] }, { jwt: [tickets/read] }]
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/TicketBatchRequest' }
      responses:
        '200': { $ref: '#/components/responses/TicketBatch' }
        '400': { $ref: '#/components/responses/InvalidRequest' }
        '401': { $ref: '#/components/responses/Unauthorized' }
        '403': { $ref: '#/components/responses/Forbidden' }
        '413': { $ref: '#/components/responses/TooLarge' }
        '429': { $ref: '#/components/responses/TooManyRequests' }
        '500': { $ref: '#/components/responses/Internal' }
        '501': { $ref: '#/components/responses/IndexSkipped' }
        '503': { $ref: '#/components/responses/Unavailable' }

  /tickets/{id}/resolve:
    parameters:
      - { $ref: '#/components/parameters/id' }
    post:
      operationId: resolveTicket
      tags: [tickets]
      summary: Take a ticket out of the open set
      description: >-
        Sets status to resolved, and resolvedAt. Writes nothing if the ticket is resolved or closed.
      security: [{ iam: [] }, { jwt: [tickets/write] }]
      parameters:
        - { $ref: '#/components/parameters/If-Match' }
      requestBody:
        required: false
        content:
          application/json:
            schema: { $ref: '#/components/schemas/Empty' }
      responses:
        '200': { $ref: '#/components/responses/TicketWritten' }
        '400': { $ref: '#/components/responses/InvalidRequest' }
        '401': { $ref: '#/components/responses/Unauthorized' }
        '403': { $ref: '#/components/responses/Forbidden' }
        '404': { $ref: '#/components/responses/NotFound' }
        '409': { $ref: '#/components/responses/Conflict' }
        '412': { $ref: '#/components/responses/PreconditionFailed' }
        '413': { $ref: '#/components/responses/TooLarge' }
        '429': { $ref: '#/components/responses/TooManyRequests' }
        '500': { $ref: '#/components/responses/Internal' }
        '503': { $ref: '#/components/responses/Unavailable' }

  /tickets/{id}/reopen:
    parameters:
      - { $ref: '#/components/parameters/id' }
    post:
      operationId: reopenTicket
      tags: [tickets]
      summary: Return a ticket to the open set
      description: >-
        Sets status to open and removes resolvedAt. Writes nothing if the ticket is in the open set.
      security: [{ iam: [] }, { jwt: [tickets/write] }]
      parameters:
        - { $ref: '#/components/parameters/If-Match' }
      requestBody:
        required: false
        content:
          application/json:
            schema: { $ref: '#/components/schemas/Empty' }
      responses:
        '200': { $ref: '#/components/responses/TicketWritten' }
        '400': { $ref: '#/components/responses/InvalidRequest' }
        '401': { $ref: '#/components/responses/Unauthorized' }
        '403': { $ref: '#/components/responses/Forbidden' }
        '404': { $ref: '#/components/responses/NotFound' }
        '409': { $ref: '#/components/responses/Conflict' }
        '412': { $ref: '#/components/responses/PreconditionFailed' }
        '413': { $ref: '#/components/responses/TooLarge' }
        '429': { $ref: '#/components/responses/TooManyRequests' }
        '500': { $ref: '#/components/responses/Internal' }
        '503': { $ref: '#/components/responses/Unavailable' }

  /tickets/-/claim:
    post:
      operationId: claimTicket
      tags: [tickets]
      summary: Take the oldest unassigned open ticket
      description: >-
        No ticket goes to two callers. A 204 means that no ticket was waiting.
      security: [{ iam: [] }, { jwt: [tickets/write] }]
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/Claim' }
      responses:
        '200': { $ref: '#/components/responses/TicketWritten' }
        '204': { $ref: '#/components/responses/NoContent' }
        '400': { $ref: '#/components/responses/InvalidRequest' }
        '401': { $ref: '#/components/responses/Unauthorized' }
        '403': { $ref: '#/components/responses/Forbidden' }
        '413': { $ref: '#/components/responses/TooLarge' }
        '429': { $ref: '#/components/responses/TooManyRequests' }
        '500': { $ref: '#/components/responses/Internal' }
        '501': { $ref: '#/components/responses/IndexSkipped' }
        '503': { $ref: '#/components/responses/Unavailable' }

components:
  securitySchemes:
    iam:
      type: apiKey
      in: header
      name: Authorization
      description: The default. AWS Signature Version 4 for the service execute-api.
      x-amazon-apigateway-authtype: awsSigv4
    jwt:
      type: oauth2
      description: >-
        In place of IAM when the stack has jwtIssuer and jwtAudience: a bearer token of that
        issuer with the route's scope. The token URL stands for the issuer's own.
      flows:
        clientCredentials:
          tokenUrl: https://issuer.example/oauth2/token
          scopes:
            posts/read: List, point, first and batch reads of posts
            posts/write: Create, patch and delete posts
            tickets/read: List, point, first and batch reads of tickets
            tickets/write: Create, patch, delete, resolve, reopen and claim tickets

  parameters:
    id:
      name: id
      in: path
      required: true
      description: The item's id. Any text up to 2,048 bytes, so that other writers' items can be reached.
      schema: { type: string, minLength: 1 }
    authorId:
      name: authorId
      in: query
      description: Selects an author's posts.
      schema: { $ref: '#/components/schemas/KeyText' }
    tag:
      name: tag
      in: query
      description: Selects the posts with a tag.
      schema: { $ref: '#/components/schemas/KeyText' }
    kind:
      name: kind
      in: query
      description: Selects the posts of a kind.
      schema: { $ref: '#/components/schemas/Kind' }
    flagged:
      name: flagged
      in: query
      description: Selects the flagged posts.
      schema: { type: boolean, enum: [true] }
    open:
      name: open
      in: query
      description: Selects the tickets that are neither resolved nor closed.
      schema: { type: boolean, enum: [true] }
    unassigned:
      name: unassigned
      in: query
      description: Selects the open tickets without an assignee.
      schema: { type: boolean, enum: [true] }
    assigneeId:
      name: assigneeId
      in: query
      description: Selects an assignee's open tickets.
      schema: { $ref: '#/components/schemas/KeyText' }
    customerId:
      name: customerId
      in: query
      description: Selects a customer's tickets, open or not.
      schema: { $ref: '#/components/schemas/KeyText' }
    postFields:
      name: fields
      in: query
      description: >-
        Comma-separated names from Post, `*` for all, or `*keys` for the id alone. The id is
        always returned. The default is `*`, and in a list
        postId,authorId,title,excerpt,createdAt.
      schema: { type: string, minLength: 1 }
    ticketFields:
      name: fields
      in: query
      description: >-
        Comma-separated names from Ticket, `*` for all, or `*keys` for the id alone. The id is
        always returned. The default is `*`, and in a list
        ticketId,subject,status,priority,customerId,assigneeId,openedAt.
      schema: { type: string, minLength: 1 }
    limit:
      name: limit
      in: query
      description: The most items on a page. Above 100 counts as 100.
      schema: { type: integer, minimum: 1, default: 20 }
    order:
      name: order
      in: query
      description: By createdAt for posts, by openedAt for tickets.
      schema: { $ref: '#/components/schemas/Order' }
    from:
      name: from
      in: query
      description: The earliest time, inclusive. RFC 3339 or epoch milliseconds.
      schema: { type: string, minLength: 1 }
    to:
      name: to
      in: query
      description: The latest time, inclusive. RFC 3339 or epoch milliseconds.
      schema: { type: string, minLength: 1 }
    after:
      name: after
      in: query
      description: The earliest time, exclusive, in place of from.
      schema: { type: string, minLength: 1 }
    before:
      name: before
      in: query
      description: The latest time, exclusive, in place of to.
      schema: { type: string, minLength: 1 }
    prefix:
      name: prefix
      in: query
      description: How the time begins as it is stored. Only where it is stored as text.
      schema: { type: string, minLength: 1 }
    index:
      name: index
      in: query
      description: The index to read, where several could answer.
      schema: { type: string, minLength: 1 }
    createdAt:
      name: createdAt
      in: query
      description: Only the items of exactly this time, in place of any bound.
      schema: { type: string, minLength: 1 }
    openedAt:
      name: openedAt
      in: query
      description: Only the items of exactly this time, in place of any bound.
      schema: { type: string, minLength: 1 }
    at:
      name: at
      in: query
      description: The exact time, in place of from and to. RFC 3339 or epoch milliseconds.
      schema: { type: string, minLength: 1 }
    cursor:
      name: cursor
      in: query
      description: >-
        The `next` of the page before. The selector, order, from and to must stay the same;
        limit and fields may change.
      schema: { $ref: '#/components/schemas/Cursor' }
    hydrate:
      name: hydrate
      in: query
      description: >-
        With false, a read stops at the index and returns what that holds.
        A 400 together with consistent=true.
      schema: { type: boolean, default: true }
    consistent:
      name: consistent
      in: query
      description: >-
        Reads the table with ConsistentRead, even where the index covers the fields. No stale
        item is returned; a brand-new one may still be missing from the index.
      schema: { type: boolean, default: false }
    explain:
      name: explain
      in: query
      description: Adds the plan, the reason for it and the DynamoDB requests as sent.
      schema: { type: boolean, default: false }
    If-Match:
      name: If-Match
      in: header
      description: Writes only if the item has one of these ETags. `*` matches any item.
      schema: { type: string, minLength: 1 }
    If-None-Match:
      name: If-None-Match
      in: header
      description: Answers 304 if the item has one of these ETags.
      schema: { type: string, minLength: 1 }
    Idempotency-Key:
      name: Idempotency-Key
      in: header
      description: >-
        Makes a create safe to repeat. The id derives from the key, so the body must have none.
        The same body again answers 201 with the item as it now stands; another body is a 422.
      schema: { type: string, minLength: 1, maxLength: 255 }

  headers:
    X-Request-Id:
      description: Names this request in the logs.
      required: true
      schema: { type: string, minLength: 1 }
    X-Read-Plan:
      description: What was read - the table alone, an index alone, or an index and then the table.
      required: true
      schema: { $ref: '#/components/schemas/Plan' }
    X-Read-Units:
      description: The read capacity that DynamoDB reported, summed over all calls.
      required: true
      schema: { type: number, minimum: 0 }
    X-Read-Calls:
      description: The number of DynamoDB calls.
      required: true
      schema: { type: integer, minimum: 0 }
    ETag:
      description: A hash of all declared fields. It changes when any writer changes one.
      required: true
      schema: { $ref: '#/components/schemas/EntityTag' }
    ETagIfWhole:
      description: The item's ETag, when all its fields were read.
      required: false
      schema: { $ref: '#/components/schemas/EntityTag' }
    Location:
      description: The path of the new item, with the stage if there is one.
      required: true
      schema: { type: string, minLength: 1 }
    Retry-After:
      description: Seconds to wait before trying again.
      required: true
      schema: { type: integer, minimum: 0 }

  responses:
    PostPage:
      description: A page of posts.
      headers:
        X-Request-Id: { $ref: '#/components/headers/X-Request-Id' }
        X-Read-Plan: { $ref: '#/components/headers/X-Read-Plan' }
        X-Read-Units: { $ref: '#/components/headers/X-Read-Units' }
        X-Read-Calls: { $ref: '#/components/headers/X-Read-Calls' }
      content:
        application/json:
          schema: { $ref: '#/components/schemas/PostPage' }
    PostRead:
      description: The post.
      headers:
        X-Request-Id: { $ref: '#/components/headers/X-Request-Id' }
        X-Read-Plan: { $ref: '#/components/headers/X-Read-Plan' }
        X-Read-Units: { $ref: '#/components/headers/X-Read-Units' }
        X-Read-Calls: { $ref: '#/components/headers/X-Read-Calls' }
        ETag: { $ref: '#/components/headers/ETagIfWhole' }
      content:
        application/json:
          schema: { $ref: '#/components/schemas/Post' }
    PostBatch:
      description: One entry for each key.
      headers:
        X-Request-Id: { $ref: '#/components/headers/X-Request-Id' }
        X-Read-Plan: { $ref: '#/components/headers/X-Read-Plan' }
        X-Read-Units: { $ref: '#/components/headers/X-Read-Units' }
        X-Read-Calls: { $ref: '#/components/headers/X-Read-Calls' }
      content:
        application/json:
          schema: { $ref: '#/components/schemas/PostBatch' }
    PostCreated:
      description: The new post.
      headers:
        X-Request-Id: { $ref: '#/components/headers/X-Request-Id' }
        ETag: { $ref: '#/components/headers/ETag' }
        Location: { $ref: '#/components/headers/Location' }
      content:
        application/json:
          schema: { $ref: '#/components/schemas/Post' }
    PostWritten:
      description: The post as it now stands.
      headers:
        X-Request-Id: { $ref: '#/components/headers/X-Request-Id' }
        ETag: { $ref: '#/components/headers/ETag' }
      content:
        application/json:
          schema: { $ref: '#/components/schemas/Post' }
    TicketPage:
      description: A page of tickets.
      headers:
        X-Request-Id: { $ref: '#/components/headers/X-Request-Id' }
        X-Read-Plan: { $ref: '#/components/headers/X-Read-Plan' }
        X-Read-Units: { $ref: '#/components/headers/X-Read-Units' }
        X-Read-Calls: { $ref: '#/components/headers/X-Read-Calls' }
      content:
        application/json:
          schema: { $ref: '#/components/schemas/TicketPage' }
    TicketRead:
      description: The ticket.
      headers:
        X-Request-Id: { $ref: '#/components/headers/X-Request-Id' }
        X-Read-Plan: { $ref: '#/components/headers/X-Read-Plan' }
        X-Read-Units: { $ref: '#/components/headers/X-Read-Units' }
        X-Read-Calls: { $ref: '#/components/headers/X-Read-Calls' }
        ETag: { $ref: '#/components/headers/ETagIfWhole' }
      content:
        application/json:
          schema: { $ref: '#/components/schemas/Ticket' }
    TicketBatch:
      description: One entry for each key.
      headers:
        X-Request-Id: { $ref: '#/components/headers/X-Request-Id' }
        X-Read-Plan: { $ref: '#/components/headers/X-Read-Plan' }
        X-Read-Units: { $ref: '#/components/headers/X-Read-Units' }
        X-Read-Calls: { $ref: '#/components/headers/X-Read-Calls' }
      content:
        application/json:
          schema: { $ref: '#/components/schemas/TicketBatch' }
    TicketCreated:
      description: The new ticket.
      headers:
        X-Request-Id: { $ref: '#/components/headers/X-Request-Id' }
        ETag: { $ref: '#/components/headers/ETag' }
        Location: { $ref: '#/components/headers/Location' }
      content:
        application/json:
          schema: { $ref: '#/components/schemas/Ticket' }
    TicketWritten:
      description: The ticket as it now stands.
      headers:
        X-Request-Id: { $ref: '#/components/headers/X-Request-Id' }
        ETag: { $ref: '#/components/headers/ETag' }
      content:
        application/json:
          schema: { $ref: '#/components/schemas/Ticket' }
    NoContent:
      description: Done, with nothing to show.
      headers:
        X-Request-Id: { $ref: '#/components/headers/X-Request-Id' }
    NotModified:
      description: The item still has that ETag.
      headers:
        X-Request-Id: { $ref: '#/components/headers/X-Request-Id' }
        X-Read-Plan: { $ref: '#/components/headers/X-Read-Plan' }
        X-Read-Units: { $ref: '#/components/headers/X-Read-Units' }
        X-Read-Calls: { $ref: '#/components/headers/X-Read-Calls' }
        ETag: { $ref: '#/components/headers/ETag' }
    InvalidRequest:
      description: Bad input. The detail names the field or parameter and what is allowed.
      headers:
        X-Request-Id: { $ref: '#/components/headers/X-Request-Id' }
      content:
        application/problem+json:
          schema: { $ref: '#/components/schemas/InvalidRequestProblem' }
    NotFound:
      description: No item has that id.
      headers:
        X-Request-Id: { $ref: '#/components/headers/X-Request-Id' }
      content:
        application/problem+json:
          schema: { $ref: '#/components/schemas/NotFoundProblem' }
    ReadNotFound:
      description: No such item. The headers say what finding that out cost.
      headers:
        X-Request-Id: { $ref: '#/components/headers/X-Request-Id' }
        X-Read-Plan: { $ref: '#/components/headers/X-Read-Plan' }
        X-Read-Units: { $ref: '#/components/headers/X-Read-Units' }
        X-Read-Calls: { $ref: '#/components/headers/X-Read-Calls' }
      content:
        application/problem+json:
          schema: { $ref: '#/components/schemas/NotFoundProblem' }
    Conflict:
      description: >-
        already-exists means that the id is taken. item-unwritable means that another writer left
        the item in a state in which DynamoDB rejects updates.
      headers:
        X-Request-Id: { $ref: '#/components/headers/X-Request-Id' }
      content:
        application/problem+json:
          schema: { $ref: '#/components/schemas/ConflictProblem' }
    PreconditionFailed:
      description: The item's ETag is not one that If-Match names.
      headers:
        X-Request-Id: { $ref: '#/components/headers/X-Request-Id' }
      content:
        application/problem+json:
          schema: { $ref: '#/components/schemas/PreconditionFailedProblem' }
    TooLarge:
      description: >-
        The item would pass 350 KB, the request's body is over 3 MB, or a batch's answer would pass
        Lambda's 6 MB. For a batch, ask for fewer keys or fields.
      headers:
        X-Request-Id: { $ref: '#/components/headers/X-Request-Id' }
      content:
        application/problem+json:
          schema: { $ref: '#/components/schemas/TooLargeProblem' }
    IdempotencyKeyReused:
      description: The Idempotency-Key was used with another body.
      headers:
        X-Request-Id: { $ref: '#/components/headers/X-Request-Id' }
      content:
        application/problem+json:
          schema: { $ref: '#/components/schemas/IdempotencyKeyReusedProblem' }
    Internal:
      description: A fault of the service. The log has the cause, under the request's id.
      headers:
        X-Request-Id: { $ref: '#/components/headers/X-Request-Id' }
      content:
        application/problem+json:
          schema: { $ref: '#/components/schemas/InternalProblem' }
    IndexSkipped:
      description: The stack leaves out the index that this request needs.
      headers:
        X-Request-Id: { $ref: '#/components/headers/X-Request-Id' }
      content:
        application/problem+json:
          schema: { $ref: '#/components/schemas/IndexSkippedProblem' }
    Unavailable:
      description: >-
        unavailable means throttled or out of time. index-not-ready means that the index is still
        being built. outcome-unknown means that a write may or may not have been applied.
      headers:
        X-Request-Id: { $ref: '#/components/headers/X-Request-Id' }
        Retry-After: { $ref: '#/components/headers/Retry-After' }
      content:
        application/problem+json:
          schema: { $ref: '#/components/schemas/UnavailableProblem' }
    Unauthorized:
      description: From the gateway. The token is missing or not valid.
      content:
        application/json:
          schema: { $ref: '#/components/schemas/GatewayError' }
    Forbidden:
      description: From the gateway. The signature, the IAM policy or the scope does not allow this.
      content:
        application/json:
          schema: { $ref: '#/components/schemas/GatewayError' }
    TooManyRequests:
      description: From the gateway. The stage's rate limit is reached.
      content:
        application/json:
          schema: { $ref: '#/components/schemas/GatewayError' }

  schemas:
    Id:
      type: string
      pattern: '^[A-Za-z0-9][A-Za-z0-9._~-]{0,63}$'
    KeyText:
      description: Any non-blank Unicode up to 256 bytes of UTF-8, compared exactly.
      type: string
      minLength: 1
      maxLength: 256
    Kind:
      description: Key text without a number sign.
      type: string
      pattern: '^[^#]+$'
      maxLength: 256
    Time:
      description: UTC, to the millisecond.
      type: string
      format: date-time
      pattern: '^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$'
      example: '2026-06-23T09:14:00.000Z'
    TimeInput:
      description: RFC 3339 with any offset, or epoch milliseconds, in the years 0000 to 9999.
      oneOf:
        - { type: string, format: date-time }
        - { type: integer, format: int64 }
    Order:
      type: string
      enum: [asc, desc]
    Plan:
      type: string
      enum: [table, index, two-hop]
    Cursor:
      description: Opaque and safe in a URL.
      type: string
      pattern: '^[A-Za-z0-9._~-]+$'
    EntityTag:
      type: string
      pattern: '^"[^"]+"$'

    Post:
      description: >-
        Holds the fields that were asked for and that the item has. Only the id is certain, since
        another writer may have left a field out or stored the wrong type.
      type: object
      additionalProperties: false
      required: [postId]
      properties:
        postId: { type: string }
        authorId: { type: string }
        title: { type: string }
        excerpt: { type: string }
        body: { type: string }
        tag: { type: string }
        kind: { type: string }
        flagged: { type: boolean }
        createdAt: { $ref: '#/components/schemas/Time' }
        updatedAt: { $ref: '#/components/schemas/Time' }

    Ticket:
      description: >-
        Holds the fields that were asked for and that the item has. Only the id is certain, since
        another writer may have left a field out or stored the wrong type.
      type: object
      additionalProperties: false
      required: [ticketId]
      properties:
        ticketId: { type: string }
        customerId: { type: string }
        subject: { type: string }
        description: { type: string }
        status:
          type: string
          description: open, pending, resolved or closed, or what another writer stored.
        priority:
          type: string
          description: low, normal, high or urgent, or what another writer stored.
        assigneeId: { type: string }
        openedAt: { $ref: '#/components/schemas/Time' }
        resolvedAt: { $ref: '#/components/schemas/Time' }
        updatedAt: { $ref: '#/components/schemas/Time' }

    NewPost:
      description: null means absent. Without postId the service makes one, and createdAt defaults to now.
      type: object
      additionalProperties: false
      required: [authorId, title]
      properties:
        postId: { $ref: '#/components/schemas/Id' }
        authorId: { $ref: '#/components/schemas/KeyText' }
        title: { type: string, minLength: 1, maxLength: 500 }
        excerpt: { type: string, nullable: true, maxLength: 2000 }
        body: { type: string, nullable: true }
        tag: { type: string, nullable: true, minLength: 1, maxLength: 256 }
        kind: { type: string, nullable: true, pattern: '^[^#]+$', maxLength: 256, default: article }
        flagged: { type: boolean, nullable: true, default: false }
        createdAt: { $ref: '#/components/schemas/TimeInput' }

    PostPatch:
      description: >-
        null removes a field, or restores its default. postId and createdAt may be repeated but
        not changed; createdAt may be set where another writer left it out.
      type: object
      additionalProperties: false
      properties:
        postId: { type: string }
        authorId: { $ref: '#/components/schemas/KeyText' }
        title: { type: string, minLength: 1, maxLength: 500 }
        excerpt: { type: string, nullable: true, maxLength: 2000 }
        body: { type: string, nullable: true }
        tag: { type: string, nullable: true, minLength: 1, maxLength: 256 }
        kind: { type: string, nullable: true, pattern: '^[^#]+$', maxLength: 256 }
        flagged: { type: boolean, nullable: true }
        createdAt: { $ref: '#/components/schemas/TimeInput' }

    PostPage:
      description: A page may be short or empty and still have a next. Only an absent next is the end.
      type: object
      additionalProperties: false
      required: [data]
      properties:
        data:
          type: array
          maxItems: 100
          items: { $ref: '#/components/schemas/Post' }
        next: { $ref: '#/components/schemas/Cursor' }
        explain: { $ref: '#/components/schemas/Explanation' }

    PostKey:
      description: Either postId alone, or one selector, which means what it means in first, with or without at.
      type: object
      additionalProperties: false
      minProperties: 1
      maxProperties: 2
      properties:
        postId: { type: string, minLength: 1 }
        authorId: { $ref: '#/components/schemas/KeyText' }
        tag: { $ref: '#/components/schemas/KeyText' }
        kind: { $ref: '#/components/schemas/Kind' }
        flagged: { type: boolean, enum: [true] }
        at: { $ref: '#/components/schemas/TimeInput' }

    PostBatchRequest:
      type: object
      additionalProperties: false
      required: [keys]
      properties:
        keys:
          type: array
          maxItems: 500
          items: { $ref: '#/components/schemas/PostKey' }
        fields:
          type: array
          minItems: 1
          description: Field names, `*` for all (the default), or `*keys` for the id alone.
          items: { type: string }
        order: { $ref: '#/components/schemas/Order' }
        hydrate: { type: boolean, default: true }
        consistent: { type: boolean, default: false }

    PostBatch:
      description: data[i] answers keys[i], with null for no hit.
      type: object
      additionalProperties: false
      required: [data]
      properties:
        data:
          type: array
          maxItems: 500
          items:
            oneOf:
              - { $ref: '#/components/schemas/Post' }
              - { $ref: '#/components/schemas/NoHit' }

    NewTicket:
      description: >-
        null means absent. Without ticketId the service makes one, and openedAt defaults to now.
        Choices are accepted in any letter case.
      type: object
      additionalProperties: false
      required: [customerId, subject]
      properties:
        ticketId: { $ref: '#/components/schemas/Id' }
        customerId: { $ref: '#/components/schemas/KeyText' }
        subject: { type: string, minLength: 1, maxLength: 500 }
        description: { type: string, nullable: true }
        status:
          type: string
          nullable: true
          enum: [open, pending, resolved, closed, null]
          default: open
        priority:
          type: string
          nullable: true
          enum: [low, normal, high, urgent, null]
          default: normal
        assigneeId: { type: string, nullable: true, minLength: 1, maxLength: 256 }
        openedAt: { $ref: '#/components/schemas/TimeInput' }

    TicketPatch:
      description: >-
        null removes a field, or restores its default. ticketId and openedAt may be repeated but
        not changed; openedAt may be set where another writer left it out.
        Choices are accepted in any letter case.
      type: object
      additionalProperties: false
      properties:
        ticketId: { type: string }
        customerId: { $ref: '#/components/schemas/KeyText' }
        subject: { type: string, minLength: 1, maxLength: 500 }
        description: { type: string, nullable: true }
        status:
          type: string
          nullable: true
          enum: [open, pending, resolved, closed, null]
        priority:
          type: string
          nullable: true
          enum: [low, normal, high, urgent, null]
        assigneeId: { type: string, nullable: true, minLength: 1, maxLength: 256 }
        openedAt: { $ref: '#/components/schemas/TimeInput' }

    TicketPage:
      description: A page may be short or empty and still have a next. Only an absent next is the end.
      type: object
      additionalProperties: false
      required: [data]
      properties:
        data:
          type: array
          maxItems: 100
          items: { $ref: '#/components/schemas/Ticket' }
        next: { $ref: '#/components/schemas/Cursor' }
        explain: { $ref: '#/components/schemas/Explanation' }

    TicketKey:
      description: Either ticketId alone, or one selector, which means what it means in first, with or without at.
      type: object
      additionalProperties: false
      minProperties: 1
      maxProperties: 2
      properties:
        ticketId: { type: string, minLength: 1 }
        open: { type: boolean, enum: [true] }
        unassigned: { type: boolean, enum: [true] }
        assigneeId: { $ref: '#/components/schemas/KeyText' }
        customerId: { $ref: '#/components/schemas/KeyText' }
        at: { $ref: '#/components/schemas/TimeInput' }

    TicketBatchRequest:
      type: object
      additionalProperties: false
      required: [keys]
      properties:
        keys:
          type: array
          maxItems: 500
          items: { $ref: '#/components/schemas/TicketKey' }
        fields:
          type: array
          minItems: 1
          description: Field names, `*` for all (the default), or `*keys` for the id alone.
          items: { type: string }
        order: { $ref: '#/components/schemas/Order' }
        hydrate: { type: boolean, default: true }
        consistent: { type: boolean, default: false }

    TicketBatch:
      description: data[i] answers keys[i], with null for no hit.
      type: object
      additionalProperties: false
      required: [data]
      properties:
        data:
          type: array
          maxItems: 500
          items:
            oneOf:
              - { $ref: '#/components/schemas/Ticket' }
              - { $ref: '#/components/schemas/NoHit' }

    NoHit:
      type: object
      nullable: true
      enum: [null]

    Claim:
      type: object
      additionalProperties: false
      required: [assigneeId]
      properties:
        assigneeId: { $ref: '#/components/schemas/KeyText' }

    Empty:
      type: object
      additionalProperties: false

    Explanation:
      type: object
      additionalProperties: false
      required: [plan, index, reason, requests]
      properties:
        plan: { $ref: '#/components/schemas/Plan' }
        index: { type: string }
        reason:
          type: string
          description: Why this plan was chosen.
        requests:
          type: array
          items: { $ref: '#/components/schemas/SentRequest' }

    SentRequest:
      type: object
      additionalProperties: false
      required: [operation, request]
      properties:
        operation: { type: string, enum: [Query, BatchGetItem, GetItem] }
        request:
          type: object
          description: The request in DynamoDB's JSON.
          additionalProperties: true

    InvalidRequestProblem:
      type: object
      additionalProperties: false
      required: [type, title, status, detail]
      properties:
        type:
          type: string
          enum:
            - urn:leanindex:problem:invalid-request
        title: { type: string, minLength: 1 }
        status: { type: integer, enum: [400] }
        detail: { type: string, minLength: 1 }

    NotFoundProblem:
      type: object
      additionalProperties: false
      required: [type, title, status, detail]
      properties:
        type:
          type: string
          enum:
            - urn:leanindex:problem:not-found
        title: { type: string, minLength: 1 }
        status: { type: integer, enum: [404] }
        detail: { type: string, minLength: 1 }

    ConflictProblem:
      type: object
      additionalProperties: false
      required: [type, title, status, detail]
      properties:
        type:
          type: string
          enum:
            - urn:leanindex:problem:already-exists
            - urn:leanindex:problem:item-unwritable
        title: { type: string, minLength: 1 }
        status: { type: integer, enum: [409] }
        detail: { type: string, minLength: 1 }

    PreconditionFailedProblem:
      type: object
      additionalProperties: false
      required: [type, title, status, detail]
      properties:
        type:
          type: string
          enum:
            - urn:leanindex:problem:precondition-failed
        title: { type: string, minLength: 1 }
        status: { type: integer, enum: [412] }
        detail: { type: string, minLength: 1 }

    TooLargeProblem:
      type: object
      additionalProperties: false
      required: [type, title, status, detail]
      properties:
        type:
          type: string
          enum:
            - urn:leanindex:problem:item-too-large
            - urn:leanindex:problem:request-too-large
            - urn:leanindex:problem:response-too-large
        title: { type: string, minLength: 1 }
        status: { type: integer, enum: [413] }
        detail: { type: string, minLength: 1 }

    IdempotencyKeyReusedProblem:
      type: object
      additionalProperties: false
      required: [type, title, status, detail]
      properties:
        type:
          type: string
          enum:
            - urn:leanindex:problem:idempotency-key-reused
        title: { type: string, minLength: 1 }
        status: { type: integer, enum: [422] }
        detail: { type: string, minLength: 1 }

    InternalProblem:
      type: object
      additionalProperties: false
      required: [type, title, status, detail]
      properties:
        type:
          type: string
          enum:
            - urn:leanindex:problem:internal
        title: { type: string, minLength: 1 }
        status: { type: integer, enum: [500] }
        detail: { type: string, minLength: 1 }

    IndexSkippedProblem:
      type: object
      additionalProperties: false
      required: [type, title, status, detail]
      properties:
        type:
          type: string
          enum:
            - urn:leanindex:problem:index-skipped
        title: { type: string, minLength: 1 }
        status: { type: integer, enum: [501] }
        detail: { type: string, minLength: 1 }

    UnavailableProblem:
      type: object
      additionalProperties: false
      required: [type, title, status, detail]
      properties:
        type:
          type: string
          enum:
            - urn:leanindex:problem:unavailable
            - urn:leanindex:problem:index-not-ready
            - urn:leanindex:problem:outcome-unknown
        title: { type: string, minLength: 1 }
        status: { type: integer, enum: [503] }
        detail: { type: string, minLength: 1 }

    GatewayError:
      description: The gateway's own answer, which is not a problem document.
      type: object
      additionalProperties: true
      properties:
        message: { type: string }
