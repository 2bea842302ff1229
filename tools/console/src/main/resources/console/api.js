// Calls to the server: the service's own API, and the console's additions.

/** @typedef {{name: string, attribute: string, kind: string, key: boolean, listed: boolean, choices: string[]}} FieldInfo */
/** @typedef {{name: string, field: string, kind: string, choices: string[], named: boolean, ordered: boolean}} Parameter */
/**
 * @typedef {object} ListInfo As `ListInfo.java` describes it.
 * @property {string} index
 * @property {string[]} key
 * @property {string} rule
 * @property {string | null} flag
 * @property {Parameter[]} partition
 * @property {Parameter[]} sort
 * @property {boolean} prefix
 * @property {boolean} descending
 * @property {boolean} sharded
 * @property {boolean} ambiguous
 * @property {string} answeredBy
 * @property {boolean} deployed
 */
/** @typedef {{name: string, table: string, collection: boolean, fields: FieldInfo[], lists: ListInfo[], actions: string[]}} ResourceInfo */
/** @typedef {{name: string, key: string[], projection: string, included: string[], deployed: boolean, sideTable: string | null}} IndexInfo */
/** @typedef {{name: string, tableName: string, draft: boolean, indexes: IndexInfo[]}} TableInfo */
/** @typedef {{target: string, apiPath: string, writable: boolean, fromFile: boolean, tables: TableInfo[], resources: ResourceInfo[]}} Overview */
/** @typedef {Record<string, string | undefined>} Query */

export const CONSOLE = "/-/console/api";

/** A refusal, in the server's words. */
export class CallFailure extends Error {
  /**
   * @param {string} message
   * @param {number} status
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/**
 * The answer's JSON, which is null if it has none.
 *
 * @param {string} path
 * @param {Query} query Parameters without a value are left out.
 * @param {RequestInit} [request]
 * @returns {Promise<{body: any, text: string, headers: Headers}>}
 */
export async function call(path, query, request) {
  const search = searchOf(query);
  const response = await fetch(
    search ? `${path}?${search}` : path,
    request,
  ).catch((cause) => {
    throw new Error(
      "The console's server does not answer. Is it still running?",
      { cause },
    );
  });
  const { ok, status, headers } = response;
  const text = await response.text();
  if (text && !headers.get("Content-Type")?.includes("json"))
    throw new CallFailure(`The answer to ${path} is not the API's.`, status);
  const body = text ? JSON.parse(text) : null;
  if (!ok) throw new CallFailure(body.detail ?? body.message, status);
  return { body, text, headers };
}

/**
 * @param {string} path
 * @param {object} content
 * @param {{query?: Query, headers?: Record<string, string>}} [options]
 */
export async function post(path, content, { query = {}, headers = {} } = {}) {
  const answer = await call(path, query, {
    method: "POST",
    headers: { "Content-Type": "application/json", ...headers },
    body: JSON.stringify(content),
  });
  return answer.body;
}

/** @param {Query} query */
export const searchOf = (query) =>
  Object.entries(query)
    .flatMap(([name, value]) =>
      value
        ? `${encodeURIComponent(name)}=${encodeURIComponent(value).replace(/%2C|%3A/g, decodeURIComponent)}`
        : [],
    )
    .join("&");

/** @param {unknown} failure */
export const messageOf = (failure) =>
  failure instanceof Error ? failure.message : String(failure);
