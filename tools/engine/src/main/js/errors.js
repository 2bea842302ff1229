/**
 * An error in the shape that dynalite gives its own.
 *
 * @param {string} type
 * @param {string} message
 * @param {number} [statusCode]
 */
export function apiError(type, message, statusCode = 400) {
  const body = { __type: `com.amazonaws.dynamodb.v20120810#${type}`, message };
  return Object.assign(new Error(message), { statusCode, body });
}

/** @param {string} message */
export const invalid = (message) => apiError("ValidationException", message);

/** @param {string} what */
export const notFound = (what) =>
  apiError(
    "ResourceNotFoundException",
    `Requested resource not found: ${what} not found`,
  );
