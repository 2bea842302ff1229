// Shares a table between leanindex and the library that the argument names. It prints the name of
// each step that it has passed, and waits for a line with leanindex's URL, so that the caller can
// look at the table meanwhile.
import { createInterface } from "node:readline";
import { requireAgreement } from "./agreement.js";
import { project, task, user } from "./tracker.js";
import { api, modelled } from "./writers.js";

/** @type {App} */
const app = (await import(`./${process.argv[2]}.js`)).default;
const input = createInterface({ input: process.stdin });
const replies = input[Symbol.asyncIterator]();

/** @param {string} step */
async function report(step) {
  console.log(step);
  return (await replies.next()).value ?? process.exit();
}

/** @param {number} from @param {number} count */
const range = (from, count) =>
  Array.from({ length: count }, (_, i) => from + i);

/** @typedef {ReturnType<typeof modelled>} Writer */

/**
 * Makes the items from a number on. Six tasks in a row are in and out of both sparse indexes.
 *
 * @param {Writer} writer
 * @param {number} from
 * @param {number[]} counts of users, projects and tasks
 */
async function create(writer, from, [users, projects, tasks] = [1, 1, 6]) {
  await writer.create("users", ...range(from, users).map(user));
  await writer.create("projects", ...range(from, projects).map(project));
  await writer.create("tasks", ...range(from, tasks).map(task));
}

/**
 * Changes each field of an index key, on the items from a multiple of 15 on.
 *
 * @param {Writer} writer
 * @param {number} n
 */
async function update(writer, n) {
  const assigneeId = user(1).userId;
  const { dueAt } = task(n + 1);
  await writer.update("users", user(n), {
    email: `Zoë.O'Neil+${n}@Example.COM`,
  });
  await writer.update("projects", project(n), {
    name: `Café Menu ${n}`,
    ownerId: assigneeId,
  });
  await writer.update("tasks", task(n), { status: "done" });
  await writer.update("tasks", task(n + 1), {
    status: "open",
    assigneeId,
    dueAt,
  });
  await writer.update("tasks", task(n + 2), { assigneeId: null });
  await writer.update("tasks", task(n + 3), {
    dueAt: task(n + 1000).dueAt,
    assigneeId,
  });
  await writer.update("tasks", task(n + 4), {
    title: "Only the title",
    labels: ["docs"],
  });
  await writer.update("tasks", task(n + 5), { dueAt: task(n + 2000).dueAt });
}

const library = modelled(app);
await app.createTable();
await create(library, 0, [20, 16, 60]);
await update(library, 0);

const http = api(await report("the library fills the table"));
const leanindex = modelled(http);

const steps = {
  "leanindex creates": () =>
    create(leanindex, 60).then(() => create(leanindex, 75)),
  "leanindex patches the library's items": () => update(leanindex, 15),
  "leanindex patches its own": () => update(leanindex, 60),
  "the library updates leanindex's items": () => update(library, 75),
  "the library assigns a task by the sort key that leanindex kept": () =>
    library.update("tasks", task(20), { assigneeId: user(3).userId }),
  "the library creates and updates": () =>
    create(library, 90).then(() => update(library, 90)),
  "each deletes an item of the other": () =>
    leanindex
      .remove("tasks", task(93))
      .then(() => library.remove("tasks", task(63))),
};
for (const [step, write] of Object.entries(steps)) {
  await write();
  await requireAgreement(app, http.read);
  await report(step);
}

// leanindex wrote no sort key for this task, which had no assignee. The stream handler adds it.
await library.update("tasks", task(65), { assigneeId: user(2).userId });
await report("the library sets only the partition key");
await requireAgreement(app, http.read);
input.close();
