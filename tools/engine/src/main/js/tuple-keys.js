// Has dynalite's checks accept a global index with up to four attributes on each side of its key.
import { createRequire } from "node:module";
import { keySides } from "./items.js";

const require = createRequire(import.meta.url);
const MOST = 4;

export function acceptTupleKeys() {
  const create = require("dynalite/validations/createTable.js");
  const { KeySchema } = create.types.GlobalSecondaryIndexes.children.children;
  delete KeySchema.lengthLessThanOrEqual;
  const checkTable = create.custom;
  create.custom = (/** @type {Table} */ table) => {
    const indexes = table.GlobalSecondaryIndexes;
    // dynalite wants the second attribute to be a sort key, and looks at the type of no other.
    const paired = indexes?.map((index) => ({
      ...index,
      KeySchema: index.KeySchema.map((key, at) =>
        at === 1 && key.KeyType === "HASH" ? { ...key, KeyType: "RANGE" } : key,
      ),
    }));
    return (
      checkTable({ ...table, GlobalSecondaryIndexes: paired }) ??
      indexes?.map(keyFault).find(Boolean)
    );
  };

  const query = require("dynalite/validations/query.js");
  const checkQuery = query.custom;
  // Its last check is that there are one or two conditions. How many may be depends on the index.
  query.custom = (/** @type {any} */ request) => {
    const fault = checkQuery(request);
    const tooMany =
      fault?.startsWith("Conditions can be of length") &&
      Object.keys(request.KeyConditions).length > 0;
    return tooMany ? undefined : fault;
  };
}

/** @param {Index} index */
function keyFault(index) {
  const [partition, sort] = keySides(index);
  const names = [...partition, ...sort];
  const invalid = `Invalid KeySchema of index ${index.IndexName}:`;
  if (index.KeySchema.some((key, at) => key.AttributeName !== names[at])) {
    return `${invalid} All HASH key attributes must come first, and then all RANGE key attributes`;
  }
  if (partition.length > MOST || sort.length > MOST) {
    return `${invalid} It may have at most ${MOST} HASH and ${MOST} RANGE key attributes`;
  }
  return new Set(names).size < names.length
    ? `${invalid} Two of its key attributes have the same name`
    : undefined;
}
