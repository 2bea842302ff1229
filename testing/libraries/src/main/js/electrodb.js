// The tracker in ElectroDB, which lowers every key.
import { Entity, Service } from "electrodb";
import { client, createTable, name } from "./table.js";
import { STATUSES, keyOf, pick } from "./tracker.js";

const text = { type: "string", required: true };
const stamp = { type: "number", readOnly: true, default: () => Date.now() };

/**
 * @param {string} entity
 * @param {object} attributes
 * @param {object} indexes
 */
const entityOf = (entity, attributes, indexes) =>
  new Entity({
    model: { service: "tracker", entity, version: "1" },
    attributes: {
      ...attributes,
      createdAt: stamp,
      updatedAt: { ...stamp, watch: "*", set: () => Date.now() },
    },
    indexes,
  });

const users = entityOf(
  "user",
  { userId: text, email: text, name: text, admin: { type: "boolean" } },
  {
    byId: {
      pk: { field: "pk", composite: ["userId"] },
      sk: { field: "sk", composite: [] },
    },
    byEmail: {
      index: "gsi1",
      pk: { field: "gsi1pk", composite: ["email"] },
      sk: { field: "gsi1sk", composite: [] },
    },
  },
);

const projects = entityOf(
  "project",
  { projectId: text, name: text, ownerId: text },
  {
    byId: {
      collection: "board",
      pk: { field: "pk", composite: ["projectId"] },
      sk: { field: "sk", composite: [] },
    },
    byOwner: {
      index: "gsi2",
      pk: { field: "gsi2pk", composite: ["ownerId"] },
      sk: { field: "gsi2sk", composite: ["name"] },
    },
  },
);

export const tasks = entityOf(
  "task",
  {
    projectId: text,
    number: { type: "number", padding: { length: 6, char: "0" } },
    title: text,
    status: { type: STATUSES, required: true },
    dueAt: text,
    labels: { type: "list", items: { type: "string" } },
    assigneeId: { type: "string" },
  },
  {
    byProject: {
      collection: "board",
      pk: { field: "pk", composite: ["projectId"] },
      sk: { field: "sk", composite: ["number"] },
    },
    open: {
      index: "gsi1",
      condition: (/** @type {Item} */ task) => task.status === "open",
      pk: { field: "gsi1pk", composite: ["status"] },
      sk: { field: "gsi1sk", composite: ["dueAt"] },
    },
    byAssignee: {
      index: "gsi2",
      pk: { field: "gsi2pk", composite: ["assigneeId"] },
      sk: { field: "gsi2sk", composite: ["dueAt"] },
    },
  },
);

const { entities, collections } = new Service(
  { users, projects, tasks },
  { client, table: name },
);

/** @param {{ go: (options: object) => Promise<Item> }} operation */
const run = async (operation) => (await operation.go({ pages: "all" })).data;

/** @type {App} */
export default {
  createTable: () =>
    createTable(["pk", "sk"], {
      gsi1: ["gsi1pk", "gsi1sk"],
      gsi2: ["gsi2pk", "gsi2sk"],
    }),
  create: (kind, item) => run(entities[kind].create(item)),
  get: (kind, key) => run(entities[kind].get(key)),
  update(kind, item, changes) {
    const fields = Object.keys(changes);
    const gone = fields.filter((field) => changes[field] === null);
    const kept = fields.filter((field) => changes[field] !== null);
    // An update must have every attribute of an index with a condition that it touches.
    const open = ["status", "dueAt"];
    const needed = open.some((field) => field in changes) ? open : [];
    const patch = entities[kind].patch(keyOf(kind, item));
    return run(patch.set(pick(item, [...kept, ...needed])).remove(gone));
  },
  remove: (kind, key) => run(entities[kind].remove(key)),
  queries: {
    byEmail: (partition) => run(users.query.byEmail(partition)),
    byOwner: (partition) => run(projects.query.byOwner(partition)),
    byProject: (partition) => run(tasks.query.byProject(partition)),
    byAssignee: (partition) => run(tasks.query.byAssignee(partition)),
    open: () => run(tasks.query.open({ status: "open" })),
  },
  async board(partition) {
    const found = await run(collections.board(partition));
    return [...found.projects, ...found.tasks];
  },
  stamps: ["createdAt", "updatedAt"],
  stamp: (time) => time.getTime(),
  expected: (kind, item) => item,
};
