// Where dynalite answers an expression otherwise than DynamoDB does.
import db from "./dynalite.js";
import { invalid } from "./errors.js";
import { indexesOf, unprojected } from "./index-rows.js";

/** Has a condition that fails bring the item if the request asks for it. */
export function completeConditions() {
  const check = db.checkConditional;
  db.checkConditional = (
    /** @type {any} */ request,
    /** @type {Item | undefined} */ item,
  ) => {
    const failure = check(request, item);
    if (failure && request.ReturnValuesOnConditionCheckFailure === "ALL_OLD") {
      failure.body.Item = item;
    }
    return failure;
  };
}

/**
 * Throws if a request asks a global index for an attribute that it does not hold, or a Query
 * filters any index by one.
 *
 * @param {any} request as dynalite has checked it
 * @param {Table | undefined} table
 */
export function requireProjected(request, table) {
  const { IndexName, KeyConditions, _projection, _filter } = request;
  const index =
    table && indexesOf(table).find((i) => i.IndexName === IndexName);
  if (!table || !index) return;
  const asked = unprojected(table, index, _projection?.paths ?? []);
  if (asked.length > 0 && table.GlobalSecondaryIndexes?.includes(index)) {
    throw invalid(
      `One or more parameter values were invalid: Global secondary index ${IndexName} does not project [${asked.join(", ")}]`,
    );
  }
  const filtered = unprojected(
    table,
    index,
    Object.keys(_filter?.pathHeads ?? {}),
  );
  if (filtered.length > 0 && KeyConditions) {
    throw invalid(
      `One or more parameter values were invalid: Secondary index ${IndexName} does not project one or more filter attributes: [${filtered.join(", ")}]`,
    );
  }
}
