// Which rows a Query's key conditions select. Either side of a key is a tuple of attributes.
import db from "./dynalite.js";
import { invalid } from "./errors.js";
import { keySides, keyType } from "./items.js";

/** @typedef {Record<string, {ComparisonOperator: string, AttributeValueList: Item[string][]}>} Conditions */

const UNSUPPORTED = "Query key condition not supported";
const INDEXABLE = ["EQ", "LT", "LE", "GT", "GE", "BEGINS_WITH", "BETWEEN"];

/**
 * Throws unless the conditions give the whole partition key and a gapless start of the sort key,
 * all by equality but the last sort attribute.
 *
 * @param {Conditions} conditions
 * @param {Table} table
 * @param {{KeySchema: KeySchema}} keyed
 */
export function checkConditions(conditions, table, keyed) {
  const [partition, sort] = keySides(keyed);
  const keys = [...partition, ...sort];
  const named = Object.keys(conditions);
  const tuple = partition.length > 1 || sort.length > 1;
  const unequal = (/** @type {string} */ name) =>
    conditions[name]?.ComparisonOperator !== "EQ";
  if (!tuple && named.length > 2) {
    throw invalid("Conditions can be of length 1 or 2 only");
  }
  if (tuple && partition.some(unequal)) {
    throw invalid(
      `HASH key attributes ${partition.filter(unequal).join(", ")} must have equality conditions specified in the query`,
    );
  }
  if (named.length > keys.length) throw invalid(UNSUPPORTED);
  const stranger = named.some((name) => !keys.includes(name));
  for (const name of keys) {
    if (conditions[name]) {
      checkCondition(conditions[name], keyType(table, name));
      if (partition.includes(name) && unequal(name)) throw invalid(UNSUPPORTED);
    } else if (stranger || partition.includes(name)) {
      throw invalid(`Query condition missed key schema element: ${name}`);
    }
  }
  const last = sort.findLastIndex((name) => conditions[name]);
  const loose = sort.filter((name, at) => at < last && unequal(name));
  if (loose.length > 0) {
    throw invalid(
      `RANGE key attributes ${loose.join(", ")} must have equality conditions specified in the query because a condition is present on key attribute ${sort[last]}`,
    );
  }
}

/**
 * @param {Conditions[string]} condition
 * @param {string} type
 */
function checkCondition({ ComparisonOperator, AttributeValueList }, type) {
  if (!INDEXABLE.includes(ComparisonOperator)) {
    throw invalid(
      "Attempted conditional constraint is not an indexable operation",
    );
  }
  if (AttributeValueList.some((value) => value[type] === undefined)) {
    throw invalid(
      "One or more parameter values were invalid: Condition parameter type does not match schema type",
    );
  }
}

/**
 * A row's key is a hash of its first value, and then each value in hexadecimal, all ended by "/".
 * That sorts before every digit and "~" after, so rows are in the order of their tuples.
 *
 * @param {Conditions} conditions once they are checked
 * @param {string[]} keys
 * @returns {import("./keyspace.js").KeyRange}
 */
export function rowRange(conditions, keys) {
  const given = keys.flatMap((name) => conditions[name] ?? []);
  const values = given.map((one) =>
    one.AttributeValueList.map((value) => db.toRangeStr(value)),
  );
  const [[type, first]] = Object.entries(given[0].AttributeValueList[0]);
  const [value, upper] = values.pop() ?? [];
  const prefix = [db.hashPrefix(first, type), ...values.flat(), ""].join("/");
  const at = prefix + value;
  const [gte, lt] = {
    LT: [prefix, `${at}/`],
    LE: [prefix, `${at}/~`],
    GT: [`${at}/~`, `${prefix}~`],
    GE: [`${at}/`, `${prefix}~`],
    BEGINS_WITH: [`${at}/`, `${at}~`],
    BETWEEN: [`${at}/`, `${prefix}${upper}/~`],
  }[given[given.length - 1].ComparisonOperator] ?? [`${at}/`, `${at}/~`];
  return { gte, lt };
}
