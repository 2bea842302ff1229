// The table that TABLE names, on the engine at ENDPOINT.
import { CreateTableCommand, DynamoDBClient } from "@aws-sdk/client-dynamodb";
import assert from "node:assert/strict";

export const { TABLE: name, ENDPOINT: endpoint } = process.env;
// Without an endpoint, the SDK would call AWS.
assert.ok(name && endpoint, "TABLE and ENDPOINT must be set");

export const client = new DynamoDBClient({
  endpoint,
  region: "us-east-1",
  credentials: { accessKeyId: "local", secretAccessKey: "local" },
});

export const StreamSpecification = {
  StreamEnabled: true,
  StreamViewType: "NEW_IMAGE",
};

/** @param {string[]} key */
const schemaOf = (key) =>
  key.map((AttributeName, i) => ({
    AttributeName,
    KeyType: i ? "RANGE" : "HASH",
  }));

/**
 * For the libraries that make no table.
 *
 * @param {string[]} key
 * @param {Record<string, string[]>} indexes
 */
export function createTable(key, indexes) {
  return client.send(
    new CreateTableCommand({
      TableName: name,
      BillingMode: "PAY_PER_REQUEST",
      AttributeDefinitions: [key, ...Object.values(indexes)]
        .flat()
        .map((AttributeName) => ({ AttributeName, AttributeType: "S" })),
      KeySchema: schemaOf(key),
      StreamSpecification,
      GlobalSecondaryIndexes: Object.entries(indexes).map(([index, keys]) => ({
        IndexName: index,
        KeySchema: schemaOf(keys),
        Projection: { ProjectionType: "ALL" },
      })),
    }),
  );
}
