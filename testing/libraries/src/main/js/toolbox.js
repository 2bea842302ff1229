// The tracker in dynamodb-toolbox. The ids of users and projects are stored only in the table's key.
import { DynamoDBDocumentClient } from "@aws-sdk/lib-dynamodb";
import {
  $remove,
  $set,
  DeleteItemCommand,
  Entity,
  GetItemCommand,
  PutItemCommand,
  QueryCommand,
  Table,
  UpdateItemCommand,
  boolean,
  item,
  list,
  number,
  prefix,
  string,
} from "dynamodb-toolbox";
import { client, createTable, name } from "./table.js";
import { STATUSES, keyOf } from "./tracker.js";

/** @param {string} index */
const keysOf = (index) => ({
  partitionKey: { name: `${index}PK`, type: "string" },
  sortKey: { name: `${index}SK`, type: "string" },
});

const table = new Table({
  name,
  documentClient: DynamoDBDocumentClient.from(client),
  ...keysOf(""),
  indexes: {
    GSI1: { type: "global", ...keysOf("GSI1") },
    GSI2: { type: "global", ...keysOf("GSI2") },
  },
});

/** @param {string} label */
const partitionKey = (label) =>
  string().key().transform(prefix(label)).savedAs("PK");

/** @param {string} word */
const sortKey = (word) => string().key().const(word).hidden();

/**
 * An index key that is made of one field.
 *
 * @param {string} field
 * @param {(value: string) => string | undefined} spell gives nothing for an item that is left out
 */
const indexKey = (field, spell) =>
  string()
    .optional()
    .hidden()
    .putLink((/** @type {Item} */ put) => put[field] && spell(put[field]))
    .updateLink((/** @type {Item} */ { [field]: value }) =>
      typeof value === "string" ? (spell(value) ?? $remove()) : value,
    );

const users = new Entity({
  name: "User",
  table,
  schema: item({
    userId: partitionKey("USER"),
    SK: sortKey("PROFILE"),
    email: string(),
    name: string(),
    admin: boolean(),
    GSI1PK: indexKey("email", (email) => `EMAIL#${email.toLowerCase()}`),
    GSI1SK: indexKey("userId", (id) => `USER#${id}`),
  }),
});

const projects = new Entity({
  name: "Project",
  table,
  schema: item({
    projectId: partitionKey("PROJECT"),
    SK: sortKey("DETAILS"),
    name: string(),
    ownerId: string(),
    GSI2PK: indexKey("ownerId", (id) => `USER#${id}`),
    GSI2SK: indexKey("name", (text) => `PROJECT#${text}`),
  }),
});

const tasks = new Entity({
  name: "Task",
  table,
  schema: item({
    projectId: string().key(),
    number: number().key(),
    title: string(),
    status: string().enum(...STATUSES),
    dueAt: string(),
    labels: list(string()),
    assigneeId: string().optional(),
    GSI1PK: indexKey("status", (is) => (is === "open" ? "OPEN" : undefined)),
    GSI1SK: indexKey("dueAt", (time) => time),
    GSI2PK: indexKey("assigneeId", (id) => `USER#${id}`),
    GSI2SK: indexKey("dueAt", (time) => `TASK#${time}`),
  }),
  computeKey: (/** @type {Item} */ task) => ({
    PK: `PROJECT#${task.projectId}`,
    SK: `TASK#${String(task.number).padStart(6, "0")}`,
  }),
});

const entities = { users, projects, tasks };

/**
 * @param {string | undefined} index
 * @param {string} partition
 * @param {unknown[]} wanted the entities
 */
async function query(index, partition, ...wanted) {
  const { Items } = await table
    .build(QueryCommand)
    .query({ index, partition })
    .entities(...wanted)
    .options({ maxPages: Infinity })
    .send();
  return Items;
}

/** @type {App} */
export default {
  createTable: () =>
    createTable(["PK", "SK"], {
      GSI1: ["GSI1PK", "GSI1SK"],
      GSI2: ["GSI2PK", "GSI2SK"],
    }),
  create: (kind, put) => entities[kind].build(PutItemCommand).item(put).send(),
  get: async (kind, key) =>
    (await entities[kind].build(GetItemCommand).key(key).send()).Item,
  update(kind, result, changes) {
    const update = keyOf(kind, result);
    for (const field in changes) update[field] = changes[field] ?? $remove();
    if (changes.labels) update.labels = $set(changes.labels);
    return entities[kind].build(UpdateItemCommand).item(update).send();
  },
  remove: (kind, key) =>
    entities[kind].build(DeleteItemCommand).key(key).send(),
  queries: {
    byEmail: ({ email }) =>
      query("GSI1", `EMAIL#${email.toLowerCase()}`, users),
    byOwner: ({ ownerId }) => query("GSI2", `USER#${ownerId}`, projects),
    byProject: ({ projectId }) =>
      query(undefined, `PROJECT#${projectId}`, tasks),
    byAssignee: ({ assigneeId }) => query("GSI2", `USER#${assigneeId}`, tasks),
    open: () => query("GSI1", "OPEN", tasks),
  },
  board: ({ projectId }) =>
    query(undefined, `PROJECT#${projectId}`, projects, tasks),
  stamps: ["created", "modified"],
  stamp: (time) => time.toISOString(),
  expected: (kind, plain) => plain,
};
