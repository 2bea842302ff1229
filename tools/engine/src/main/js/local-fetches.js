// A read of a local index takes from the table what the index lacks, and pays for each item.
import db from "./dynalite.js";
import { unprojected } from "./index-rows.js";
import { keyNames, pick, sameItem } from "./items.js";

const READ_UNIT_BYTES = 4096;

/** dynalite fetches only for ALL_ATTRIBUTES, and bills the items as if a Query had read them. */
export function fetchForLocalIndexes() {
  const read = db.queryTable;
  /** @type {(store: import("./store.js").Store, table: Table, request: any, range: object, local: boolean, fetch: boolean, rowKeys: string[], done: Callback) => void} */
  db.queryTable = (store, table, request, range, local, _, rowKeys, done) => {
    const index = table.LocalSecondaryIndexes?.find(
      (one) => one.IndexName === request.IndexName,
    );
    if (!index || !needsItems(request, table, index)) {
      return read(store, table, request, range, local, false, rowKeys, done);
    }
    const items = store.getItemDb(table.TableName);
    /** @type {Fetch[]} */
    const fetches = [];
    const keys = keyNames(index);
    const whole = (/** @type {Item} */ row) => {
      const item = items.read(db.createKey(row, table));
      // A write may have come since the rows were read.
      if (!item || !sameItem(pick(item, keys), pick(row, keys))) return [];
      fetches.push({ row, item });
      return [item];
    };
    const rows = store.indexRows(table.TableName, index.IndexName);
    const source = {
      getItemDb: () => items,
      getIndexDb: () => ({
        createValueStream: () =>
          rows.createValueStream({ ...range, limit: -1 }).flatMap(whole),
      }),
    };
    /** @type {Callback} */
    const billed = (error, page) => {
      if (page?.ConsumedCapacity) {
        bill(page, request, fetches.slice(0, page.ScannedCount));
      }
      done(error, page);
    };
    read(source, table, request, range, local, false, rowKeys, billed);
  };
}

/**
 * @param {any} request
 * @param {Table} table
 * @param {Index} index
 */
function needsItems({ Select, AttributesToGet, _projection }, table, index) {
  if (Select === "ALL_ATTRIBUTES") {
    return index.Projection.ProjectionType !== "ALL";
  }
  const paths = _projection?.paths ?? AttributesToGet ?? [];
  return unprojected(table, index, paths).length > 0;
}

/**
 * The rows are rounded up together, and each item by itself.
 *
 * @param {any} page
 * @param {any} request
 * @param {Fetch[]} fetches
 */
function bill({ ConsumedCapacity: bill }, request, fetches) {
  const { ConsistentRead, IndexName } = request;
  let [rowBytes, items] = [0, 0];
  for (const { row, item } of fetches) {
    rowBytes += db.itemSize(row);
    items += db.capacityUnits(item, true, ConsistentRead);
  }
  const rows = Math.ceil(rowBytes / READ_UNIT_BYTES) / (ConsistentRead ? 1 : 2);
  bill.CapacityUnits = rows + items;
  if (bill.Table) {
    bill.Table.CapacityUnits = items;
    bill.LocalSecondaryIndexes[IndexName].CapacityUnits = rows;
  }
}

/** @typedef {{row: Item, item: Item}} Fetch */
