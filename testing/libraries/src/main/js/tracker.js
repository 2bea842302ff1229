// The task tracker that each library stores: its items and its lists.

/** @type {Record<Kind, string[]>} */
export const KEYS = {
  users: ["userId"],
  projects: ["projectId"],
  tasks: ["projectId", "number"],
};

export const STATUSES = ["open", "doing", "done"];

/**
 * @typedef {object} List
 * @property {Kind} kind
 * @property {string} by the field that selects a partition, or a list's `selectedBy`
 * @property {string} sort
 * @property {(item: Item) => boolean} [when] the rule of a list that has one partition
 */

/** @type {Record<string, List>} */
export const LISTS = {
  byEmail: { kind: "users", by: "email", sort: "userId" },
  byOwner: { kind: "projects", by: "ownerId", sort: "name" },
  byProject: { kind: "tasks", by: "projectId", sort: "number" },
  byAssignee: { kind: "tasks", by: "assigneeId", sort: "dueAt" },
  open: {
    kind: "tasks",
    by: "open",
    sort: "dueAt",
    when: (task) => task.status === "open",
  },
};

/**
 * @param {Item} item
 * @param {string[]} fields
 */
export const pick = (item, fields) =>
  Object.fromEntries(fields.map((field) => [field, item[field]]));

/** @param {Kind} kind @param {Item} item */
export const keyOf = (kind, item) => pick(item, KEYS[kind]);

const NAMES = ["Ann Lee", "Bo McKay", "Cy Ortiz", "Di Novak", "Ed Okafor"];
const TOPICS = ["Billing", "Checkout", "Mobile App", "Search", "Web Shop"];

/** @param {number} n */
export function user(n) {
  const name = NAMES[n % NAMES.length];
  return {
    userId: `u${(n * 7919).toString(36)}Kx${n}Q`,
    email: `${name.replace(" ", ".")}${n}@Example.com`,
    name,
    admin: n % 4 === 0,
  };
}

/** @param {number} n */
export const project = (n) => ({
  projectId: `P${(n * 104729).toString(36)}zR${n}`,
  name: `${TOPICS[n % TOPICS.length]} ${2000 + n}`,
  ownerId: user(n % 3).userId,
});

/**
 * Its number has one to three digits, so that only padding sorts a project's tasks.
 *
 * @param {number} n
 * @returns {Item}
 */
export const task = (n) => ({
  projectId: project(n % 8).projectId,
  number: 2 * n + 1,
  title: `Look into report ${n * 31}`,
  status: STATUSES[n % 3],
  dueAt: new Date(Date.UTC(2027, 2, 1, (n * 37) % 101, n, 0, n)).toISOString(),
  labels: n % 2 ? ["bug", "UI"] : [],
  ...(n % 5 > 1 && { assigneeId: user(n % 7).userId }),
});
