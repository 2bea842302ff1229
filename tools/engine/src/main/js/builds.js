// Lets a new index seem to take time, as on AWS. It is complete from the start, and only held back.
import { apiError, invalid } from "./errors.js";

/**
 * @param {number} millis
 * @returns {(name: string, run: Operation) => Operation} what to offer in an operation's place
 */
export function slowBuilds(millis) {
  /** @type {Map<string, {index?: string, end: number}>} */
  const builds = new Map();

  /** @param {string} table */
  const building = (table) => {
    const build = builds.get(table);
    return build && Date.now() < build.end ? build.index : undefined;
  };

  /** @param {Table} table */
  const described = (table) => ({
    ...table,
    GlobalSecondaryIndexes: table.GlobalSecondaryIndexes?.map((index) =>
      index.IndexName === building(table.TableName)
        ? { ...index, IndexStatus: "CREATING", Backfilling: true }
        : index,
    ),
  });

  /** @type {(run: Operation) => Operation} */
  const read = (run) => (request) => {
    const { TableName, IndexName } = request;
    if (IndexName && IndexName === building(TableName)) {
      throw invalid(
        `Cannot read from backfilling global secondary index: ${IndexName}`,
      );
    }
    return run(request);
  };

  /** @type {Record<string, (run: (request: any) => any) => Operation>} */
  const wrappers = {
    Query: read,
    Scan: read,
    DescribeTable: (run) => (request) => ({
      Table: described(run(request).Table),
    }),
    UpdateTable: (run) => async (request) => {
      if (building(request.TableName)) {
        const message = `An index of ${request.TableName} is being built`;
        throw apiError("ResourceInUseException", message);
      }
      const { TableDescription } = await run(request);
      const index = request.GlobalSecondaryIndexUpdates?.[0]?.Create?.IndexName;
      builds.set(request.TableName, { index, end: Date.now() + millis });
      return { TableDescription: described(TableDescription) };
    },
  };
  return (name, run) => (millis && wrappers[name] ? wrappers[name](run) : run);
}
