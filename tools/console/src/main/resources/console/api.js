// Calls to the server: the service's own API, and the console's additions.

/** @typedef {{name: string, kind: string, key: boolean, listed: boolean, choices: string[]}} FieldInfo */
/** @typedef {{name: string, partition: string, sort: string, projection: string, deployed: boolean}} IndexInfo */
/** @typedef {{name: string, fields: FieldInfo[], selectors: {name: string, flag: boolean}[], indexes: IndexInfo[]}} TableInfo */
/** @typedef {{target: string, apiPath: string, writable: boolean, fromFile: boolean, tables: TableInfo[]}} Overview */
/** @typedef {Record<string, string | undefined>} Query */

export const CONSOLE = "/-/console/api";

/**
 * The answer's JSON, which is null if it has none. A refusal is thrown with the server's words.
 *
 * @param {string} path
 * @param {Query} query Parameters without a value are left out.
 * @param {RequestInit} [request]
 * @returns {Promise<{body: any, headers: Headers}>}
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
  const body = response.status === 204 ? null : await response.json();
  if (!response.ok) throw new Error(body.detail ?? body.message);
  return { body, headers: response.headers };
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
      value ? `${name}=${encodeURIComponent(value)}` : [],
    )
    .join("&");

/** @param {unknown} failure */
export const messageOf = (failure) =>
  failure instanceof Error ? failure.message : String(failure);
