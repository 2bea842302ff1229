// The ElectroDB contender: the two-hop page by `hydrate`.
import { DynamoDBClient } from "@aws-sdk/client-dynamodb";
import { Entity } from "electrodb";
import { serve } from "./runtime.js";

const LIST_FIELDS = ["postId", "authorId", "title", "excerpt", "createdAt"];
const text = { type: "string" };

const posts = new Entity(
  {
    model: { service: "leanindex", entity: "post", version: "1" },
    attributes: {
      postId: text,
      authorId: text,
      title: text,
      excerpt: text,
      body: text,
      tag: text,
      kind: text,
      flagged: { type: "boolean" },
      createdAt: { type: "number" },
      updatedAt: { type: "number" },
    },
    indexes: {
      byId: { pk: { field: "postId", composite: ["postId"] } },
      byAuthor: {
        index: "posts-by-author",
        project: "keys_only",
        pk: { field: "authorId", composite: ["authorId"] },
        sk: { field: "createdAt", composite: ["createdAt"] },
      },
    },
  },
  { client: new DynamoDBClient(), table: "posts" },
);

/** @param {{ createdAt: number, updatedAt?: number }} post */
function view(post) {
  return {
    ...post,
    createdAt: new Date(post.createdAt),
    updatedAt: post.updatedAt && new Date(post.updatedAt),
  };
}

await serve(async ({ queryStringParameters: { authorId, fields } }) => {
  const { data, cursor } = await posts.query.byAuthor({ authorId }).go({
    hydrate: true,
    order: "desc",
    limit: 20,
    attributes: fields ? undefined : LIST_FIELDS,
    // The items were not written by ElectroDB, and lack its marks.
    ignoreOwnership: true,
  });
  return {
    statusCode: 200,
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ data: data.map(view), next: cursor }),
  };
});
