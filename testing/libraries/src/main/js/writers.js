// The two writers of the table, and the model of what they have written.
import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";
import { KEYS } from "./tracker.js";

/** @typedef {Pick<App, "create" | "update" | "remove">} Writer */

/**
 * @typedef {object} Written
 * @property {Kind} kind
 * @property {Item} item
 * @property {number[][]} spans when its first and its last write began and ended
 */

/** @param {Kind} kind @param {Item} item */
export const pathOf = (kind, item) =>
  ["", kind, ...KEYS[kind].map((field) => item[field])].join("/");

/**
 * leanindex, over HTTP.
 *
 * @param {string} url
 */
export function api(url) {
  /** @param {string} method @param {string} path @param {Item} [body] */
  async function send(method, path, body) {
    const reply = await fetch(url + path, {
      method,
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
    });
    const text = await reply.text();
    if (method === "GET" && reply.status === 404) return undefined;
    assert.ok(reply.ok, `${method} ${path}: ${reply.status} ${text}`);
    return text && JSON.parse(text);
  }
  /** @type {Writer} */
  const writer = {
    create: (kind, item) => send("POST", `/${kind}`, item),
    update: (kind, item, changes) => send("PATCH", pathOf(kind, item), changes),
    remove: (kind, key) => send("DELETE", pathOf(kind, key)),
  };
  return { ...writer, read: (/** @type {string} */ path) => send("GET", path) };
}

/** @type {Map<string, Written>} by path */
export const model = new Map();

/** @param {() => Promise<unknown>} write */
async function timed(write) {
  // An earlier write's stamp must not pass for this one's.
  await setTimeout(2);
  const start = Date.now();
  await write();
  return [start, Date.now()];
}

/**
 * The writer's writes, which are made in the model too.
 *
 * @param {Writer} writer
 */
export const modelled = (writer) => ({
  /** @param {Kind} kind @param {Item[]} items */
  async create(kind, ...items) {
    for (const item of items) {
      const span = await timed(() => writer.create(kind, item));
      model.set(pathOf(kind, item), { kind, item, spans: [span, span] });
    }
  },
  /** @param {Kind} kind @param {Item} key @param {Item} changes */
  async update(kind, key, changes) {
    const written = /** @type {Written} */ (model.get(pathOf(kind, key)));
    const merged = Object.entries({ ...written.item, ...changes });
    const item = Object.fromEntries(merged.filter(([, is]) => is !== null));
    written.spans[1] = await timed(() => writer.update(kind, item, changes));
    written.item = item;
  },
  /** @param {Kind} kind @param {Item} key */
  async remove(kind, key) {
    await writer.remove(kind, key);
    model.delete(pathOf(kind, key));
  },
});
