// Query, in the place of dynalite's, which knows one attribute on each side of a key.
import { promisify } from "node:util";
import db from "./dynalite.js";
import { invalid } from "./errors.js";
import { indexRowKey, indexesOf } from "./index-rows.js";
import { keyNames, keySides, keyType, pick } from "./items.js";
import { checkConditions, rowRange } from "./key-conditions.js";

const BAD_START = "The provided starting key is invalid";

/**
 * @param {import("./store.js").Store} store
 * @param {any} request as dynalite has checked it
 */
export function query(store, request) {
  const { IndexName, KeyConditions, ExclusiveStartKey, Limit } = request;
  const table = store.table(request.TableName);
  const index = indexesOf(table).find((one) => one.IndexName === IndexName);
  if (IndexName && !index) {
    throw invalid(`The table does not have the specified index: ${IndexName}`);
  }
  const local = table.LocalSecondaryIndexes?.some((one) => one === index);
  if (index && !local) checkGlobalRead(request, index);
  const keyed = index ?? table;
  const rowKeys = [...new Set([table, keyed].flatMap(keyNames))];
  if (ExclusiveStartKey) checkStart(ExclusiveStartKey, table, keyed, rowKeys);
  checkConditions(KeyConditions, table, keyed);
  if (ExclusiveStartKey) checkWithin(ExclusiveStartKey, KeyConditions, keyed);
  checkPaths(request, table, keyed);

  const reverse = request.ScanIndexForward === false;
  const range = rowRange(KeyConditions, keyNames(keyed));
  if (ExclusiveStartKey) {
    range[reverse ? "lt" : "gt"] = index
      ? indexRowKey(ExclusiveStartKey, table, index.KeySchema)
      : db.createKey(ExclusiveStartKey, table);
  }
  const rows = { ...range, reverse, limit: Limit ? Limit + 1 : -1 };
  const read = promisify(db.queryTable);
  return read(store, table, request, rows, local, false, rowKeys);
}

/**
 * @param {any} request
 * @param {Index} index
 */
function checkGlobalRead({ ConsistentRead, Select }, index) {
  if (ConsistentRead) {
    throw invalid(
      "Consistent reads are not supported on global secondary indexes",
    );
  }
  if (
    Select === "ALL_ATTRIBUTES" &&
    index.Projection.ProjectionType !== "ALL"
  ) {
    throw invalid(
      `One or more parameter values were invalid: Select type ALL_ATTRIBUTES is not supported for global secondary index ${index.IndexName} because its projection type is not ALL`,
    );
  }
}

/**
 * @param {Item} start
 * @param {Table} table
 * @param {{KeySchema: KeySchema}} keyed
 * @param {string[]} rowKeys
 */
function checkStart(start, table, keyed, rowKeys) {
  if (Object.keys(start).length !== rowKeys.length) throw invalid(BAD_START);
  for (const { AttributeName: name, KeyType } of keyed.KeySchema) {
    if (!start[name]) throw invalid(BAD_START);
    const type = keyType(table, name);
    const fault = db.validateKeyPiece(start, name, type, KeyType === "HASH");
    if (fault) throw fault;
  }
  const fault = db.validateKey(pick(start, keyNames(table)), table);
  if (fault) throw invalid(`${BAD_START}: ${fault.message}`);
}

/**
 * @param {Item} start
 * @param {import("./key-conditions.js").Conditions} conditions
 * @param {{KeySchema: KeySchema}} keyed
 */
function checkWithin(start, conditions, keyed) {
  const [partition, sort] = keySides(keyed);
  const bounded = sort.filter((name) => conditions[name]);
  const outside = (/** @type {string} */ name) => {
    const { ComparisonOperator, AttributeValueList } = conditions[name];
    return !db.compare(ComparisonOperator, start[name], AttributeValueList);
  };
  if (bounded.some(outside)) {
    throw invalid(
      "The provided starting key does not match the range key predicate",
    );
  }
  if (partition.some(outside)) {
    throw invalid(
      bounded.length > 0
        ? "The query can return at most one row and cannot be restarted"
        : "The provided starting key is outside query boundaries based on provided conditions",
    );
  }
}

/**
 * @param {any} request
 * @param {Table} table
 * @param {{KeySchema: KeySchema}} keyed
 */
function checkPaths({ QueryFilter, _filter, _projection }, table, keyed) {
  const filtered = QueryFilter ?? _filter?.pathHeads ?? {};
  const key = keyNames(keyed).find((name) => Object.hasOwn(filtered, name));
  if (key) {
    throw invalid(
      `${QueryFilter ? "QueryFilter" : "Filter Expression"} can only contain non-primary key attributes: Primary key attribute: ${key}`,
    );
  }
  for (const expression of [_projection, _filter]) {
    const fault = db.validateKeyPaths(expression?.nestedPaths, table);
    if (fault) throw fault;
  }
}
