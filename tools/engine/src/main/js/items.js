const SETS = new Set(["SS", "NS", "BS"]);

/** The most that a partition key and a sort key may have. */
export const KEY_BYTES = [2048, 1024];

/**
 * Whether DynamoDB would call two items the same: the order of attributes and of set members does
 * not count.
 *
 * @param {Item} a
 * @param {Item} b
 * @returns {boolean}
 */
export function sameItem(a, b) {
  const names = Object.keys(a);
  return (
    names.length === Object.keys(b).length &&
    names.every((name) => Object.hasOwn(b, name) && sameValue(a[name], b[name]))
  );
}

/**
 * @param {Item[string]} a
 * @param {Item[string]} b
 * @returns {boolean}
 */
export function sameValue(a, b) {
  const [type] = Object.keys(a);
  const [left, right] = [a[type], b[type]];
  if (right === undefined) return false;
  if (type === "M" || type === "L") return sameItem(left, right);
  if (!SETS.has(type)) return left === right;
  return (
    left.length === right.length &&
    new Set([...left, ...right]).size === left.length
  );
}

/**
 * @param {Item} item
 * @param {string[]} names
 * @returns {Item}
 */
export function pick(item, names) {
  return Object.fromEntries(
    names.filter((name) => item[name]).map((name) => [name, item[name]]),
  );
}

/** @param {{KeySchema: KeySchema}} keyed */
export const keyNames = (keyed) =>
  keyed.KeySchema.map((key) => key.AttributeName);

/**
 * The names of the partition key's attributes, and those of the sort key's.
 *
 * @param {{KeySchema: KeySchema}} keyed
 */
export const keySides = ({ KeySchema }) =>
  ["HASH", "RANGE"].map((side) =>
    keyNames({ KeySchema: KeySchema.filter((key) => key.KeyType === side) }),
  );

/**
 * @param {Table} table
 * @param {string} name of a key attribute
 */
export const keyType = (table, name) =>
  table.AttributeDefinitions.find((one) => one.AttributeName === name)
    ?.AttributeType ?? "";
