// The view and its choices live in the address, so that a reload or a bookmark keeps them.
import { searchOf } from "./api.js";

export function currentAddress() {
  const [view, search] = location.hash.slice(1).split("?");
  /** @type {import("./api.js").Query} */
  const choices = Object.fromEntries(new URLSearchParams(search));
  return { view, choices };
}

/**
 * @param {string} view
 * @param {import("./api.js").Query} choices
 */
export const addressOf = (view, choices) =>
  `#${view}?${searchOf(choices)}`.replace(/\?$/, "");

/**
 * @param {string} view
 * @param {import("./api.js").Query} choices
 */
export function remember(view, choices) {
  history.replaceState(null, "", addressOf(view, choices));
}
