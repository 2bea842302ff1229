// Where dynalite reads an expression otherwise than DynamoDB does.
import { createRequire } from "node:module";
import { isDeepStrictEqual } from "node:util";
import { invalid } from "./errors.js";

const db = createRequire(import.meta.url)("dynalite/db/index.js");

/**
 * Has conditions compare lists and maps by their content, of which dynalite finds no two equal, and
 * has one that fails bring the item if the request asks for it.
 */
export function completeConditions() {
  const check = db.checkConditional;
  db.checkConditional = (
    /** @type {any} */ request,
    /** @type {Item | undefined} */ item,
  ) => {
    const expression = request._condition?.expression;
    const failure = check(
      expression
        ? { _condition: { expression: decided(expression, item ?? {}) } }
        : request,
      item,
    );
    if (failure && request.ReturnValuesOnConditionCheckFailure === "ALL_OLD") {
      failure.body.Item = item;
    }
    return failure;
  };
}

/**
 * The expression, with each comparison of lists or maps replaced by one of its outcome.
 *
 * @param {{ type: string, args: any[] }} node
 * @param {Item} item
 * @returns {object}
 */
function decided(node, item) {
  if (["and", "or", "not"].includes(node.type)) {
    return { ...node, args: node.args.map((arg) => decided(arg, item)) };
  }
  const values = node.args.map((arg) =>
    Array.isArray(arg) ? db.mapPath(arg, item) : arg,
  );
  if (!["=", "<>"].includes(node.type) || !values.some((v) => v?.L || v?.M)) {
    return node;
  }
  const equal = isDeepStrictEqual(inOrder(values[0]), inOrder(values[1]));
  return { ...node, args: [{ S: String(equal) }, { S: "true" }] };
}

/**
 * A value with its sets sorted, since their order has no meaning.
 *
 * @param {any} value
 * @returns {unknown}
 */
function inOrder(value) {
  const [type, content] = Object.entries(value ?? { ABSENT: true })[0];
  if (type === "M") {
    const members = Object.entries(content);
    return new Map(members.map(([name, member]) => [name, inOrder(member)]));
  }
  if (type === "L") {
    return content.map(inOrder);
  }
  return {
    type,
    content: Array.isArray(content) ? [...content].sort() : content,
  };
}

/**
 * Throws if a request asks a global index for an attribute that it does not hold.
 *
 * @param {any} request as dynalite has checked it
 * @param {Table | undefined} table
 */
export function requireProjected(request, table) {
  const index = table?.GlobalSecondaryIndexes?.find(
    (one) => one.IndexName === request.IndexName,
  );
  if (!table || !index || index.Projection.ProjectionType === "ALL") {
    return;
  }
  const held = [...table.KeySchema, ...index.KeySchema]
    .map((key) => key.AttributeName)
    .concat(index.Projection.NonKeyAttributes ?? []);
  /** @type {string[][]} */
  const paths = request._projection?.paths ?? [];
  const missing = paths.map(([name]) => name).filter((n) => !held.includes(n));
  if (missing.length > 0) {
    throw invalid(
      `One or more parameter values were invalid: Global secondary index ${index.IndexName} does not project [${missing.join(", ")}]`,
    );
  }
}
