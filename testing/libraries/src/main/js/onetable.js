// The tracker in OneTable, which writes each key whose template it can fill.
import { Table } from "dynamodb-onetable";
import { StreamSpecification, client, name } from "./table.js";
import { STATUSES, keyOf } from "./tracker.js";

const text = { type: String, required: true };

/** @param {string | true} value a template, or true for what `value` below computes */
const key = (value) => ({ type: String, value });

const table = new Table({
  client,
  name,
  partial: true,
  schema: {
    format: "onetable:1.1.0",
    version: "0.0.1",
    params: { timestamps: true },
    indexes: {
      primary: { hash: "pk", sort: "sk" },
      gs1: { hash: "gs1pk", sort: "gs1sk" },
      gs2: { hash: "gs2pk", sort: "gs2sk" },
    },
    models: {
      User: {
        pk: key("user#${userId}"),
        sk: key("user#"),
        userId: text,
        email: text,
        name: text,
        admin: { type: Boolean },
        gs1pk: key("email#${email}"),
        gs1sk: key("user#${userId}"),
      },
      Project: {
        pk: key("project#${projectId}"),
        sk: key("project#"),
        projectId: text,
        name: text,
        ownerId: text,
        gs2pk: key("user#${ownerId}"),
        gs2sk: key("project#${name}"),
      },
      Task: {
        pk: key("project#${projectId}"),
        sk: key("task#${number:6:0}"),
        projectId: text,
        number: { type: Number, required: true },
        title: text,
        status: { ...text, enum: STATUSES },
        dueAt: { type: Date, required: true },
        labels: { type: Array },
        assigneeId: { type: String },
        gs1pk: key(true),
        gs1sk: key("task#${dueAt}"),
        gs2pk: key("user#${assigneeId}"),
        gs2sk: key("task#${dueAt}"),
      },
    },
  },
  // Null removes the key, and undefined leaves it.
  value: (/** @type {Item[]} */ ...[, , { status }]) =>
    status && (status === "open" ? "task#open" : null),
});

const users = table.getModel("User");
const projects = table.getModel("Project");
const tasks = table.getModel("Task");
const models = { users, projects, tasks };

/** @param {Item} item */
const withDate = (item) =>
  item.dueAt ? { ...item, dueAt: new Date(item.dueAt) } : item;

/** @type {App} */
export default {
  createTable: () => table.createTable({ StreamSpecification }),
  create: (kind, item) => models[kind].create(withDate(item)),
  get: (kind, key) => models[kind].get(key),
  update: (kind, item, changes) =>
    models[kind].update(
      { ...keyOf(kind, item), ...withDate(changes) },
      { remove: changes.assigneeId === null ? ["gs2pk"] : [] },
    ),
  remove: (kind, key) => models[kind].remove(key),
  queries: {
    byEmail: (partition) => users.find(partition, { index: "gs1" }),
    byOwner: (partition) => projects.find(partition, { index: "gs2" }),
    byProject: (partition) => tasks.find(partition),
    byAssignee: (partition) => tasks.find(partition, { index: "gs2" }),
    open: () => tasks.find({ status: "open" }, { index: "gs1" }),
  },
  board: ({ projectId }) =>
    table.queryItems({ pk: `project#${projectId}` }, { parse: true }),
  stamps: ["created", "updated"],
  stamp: (time) => time,
  expected: (kind, item) => withDate(item),
};
