// Holds every read of the library, and of leanindex, to the model.
import assert from "node:assert/strict";
import { LISTS, keyOf } from "./tracker.js";
import { model } from "./writers.js";

/** @typedef {import("./writers.js").Written} Written */

/** The partitions that each list has had, so that one which has become empty is still read. */
const partitions = Object.fromEntries(
  Object.keys(LISTS).map((list) => [list, new Set()]),
);

const readByKey = new Set();

/** @param {Kind} kind @param {string} sort @param {(item: Item) => boolean} test */
const select = (kind, sort, test) =>
  [...model.values()]
    .filter((written) => written.kind === kind && test(written.item))
    .sort((a, b) => (a.item[sort] < b.item[sort] ? -1 : 1));

/**
 * One item, as the library and as leanindex gave it.
 *
 * @param {App} app
 * @param {Written} written
 * @param {Item} theirs
 * @param {Item} ours
 */
function compare(app, { kind, item, spans }, theirs, ours) {
  const expected = { ...app.expected(kind, item) };
  const times = app.stamps.map((name, i) => {
    const time = new Date(theirs[name]);
    assert.ok(
      spans[i][0] <= +time && +time <= spans[i][1],
      `${name} is not the time of that write`,
    );
    expected[name] = app.stamp(time);
    return time.toISOString();
  });
  assert.deepEqual(theirs, expected);

  // The draft names the two times.
  const { _entity = kind, ...shown } = ours;
  const others = Object.keys(shown).filter((field) => !(field in item));
  assert.equal(_entity, kind);
  assert.deepEqual(shown, { ...shown, ...item });
  assert.deepEqual(others.map((field) => shown[field]).sort(), times);
}

/**
 * @param {App} app
 * @param {(path: string) => Promise<any>} read a GET from leanindex
 */
export async function requireAgreement(app, read) {
  /** @param {string} path @param {Written[]} wanted @param {Item[]} theirs @param {Item[]} ours */
  function check(path, wanted, theirs, ours) {
    try {
      assert.deepEqual(
        { theirs: theirs.length, ours: ours.length },
        { theirs: wanted.length, ours: wanted.length },
      );
      wanted.forEach((one, i) => compare(app, one, theirs[i], ours[i]));
    } catch (cause) {
      const reads = JSON.stringify({ theirs, ours });
      throw new Error(`${path} gave ${reads}`, { cause });
    }
  }

  /** @param {string} path @param {Written[]} wanted @param {Item[]} theirs */
  async function checkList(path, wanted, theirs) {
    const ours = [];
    let page;
    do {
      page = await read(`${path}&limit=8${page ? `&cursor=${page.next}` : ""}`);
      assert.ok(page, `${path} is not found`);
      ours.push(...page.data);
    } while (page.next);
    check(path, wanted, theirs, ours);
  }

  for (const [path, written] of model) {
    // An item that has not changed since is still read in its lists.
    if (readByKey.has(written.item)) continue;
    readByKey.add(written.item);
    const theirs = await app.get(
      written.kind,
      keyOf(written.kind, written.item),
    );
    check(
      path,
      [written],
      theirs ? [theirs] : [],
      [(await read(path)) ?? []].flat(),
    );
  }
  for (const [list, { kind, by, sort, when }] of Object.entries(LISTS)) {
    const valueOf = (/** @type {Item} */ item) =>
      when ? when(item) : item[by];
    const values = partitions[list];
    select(kind, sort, valueOf).forEach(({ item }) =>
      values.add(valueOf(item)),
    );
    for (const value of values) {
      await checkList(
        `/${kind}?${by}=${encodeURIComponent(value)}`,
        select(kind, sort, (item) => valueOf(item) === value),
        await app.queries[list]({ [by]: value }),
      );
    }
  }
  for (const projectId of partitions.byProject) {
    const its = (/** @type {Item} */ item) => item.projectId === projectId;
    await checkList(
      `/projectDetails?projectId=${projectId}`,
      [...select("projects", "name", its), ...select("tasks", "number", its)],
      await app.board({ projectId }),
    );
  }
}
