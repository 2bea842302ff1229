// The lines of the index view: an item of the table, or a row of the index.
import { badge, writeButton } from "../controls.js";
import { h } from "../dom.js";
import { size } from "../format.js";
import { itemLink } from "./item.js";
import { STATES, standingBadge } from "./standing.js";

/** @import { Overview } from "../api.js" */
/**
 * @typedef {object} Entry
 * @property {string} token
 * @property {string[]} key
 * @property {string | null} entity
 * @property {string | null} label
 * @property {Record<string, string>} attributes
 * @property {number} bytes
 * @property {import("./standing.js").Standing} standing
 *
 * @typedef {object} Side
 * @property {Overview} overview
 * @property {string} table
 * @property {boolean} rows Whether the entries are the index's.
 * @property {boolean} shared Whether the table has several entities.
 * @property {((tokens: string[]) => Promise<unknown>) | false} repair
 */

/** @param {Entry} entry */
export const hasDrift = (entry) => STATES[entry.standing.state].drift;

/**
 * @param {Entry[]} entries
 * @param {Side} side
 */
export const entryList = (entries, side) =>
  h(
    "ul",
    { class: "entries" },
    entries.map((entry) => line(entry, side)),
  );

/**
 * @param {Entry} entry
 * @param {Side} side
 */
function line(entry, { overview, table, rows, shared, repair }) {
  const { token, standing } = entry;
  const stored = Object.entries(entry.attributes).map(([name, text]) =>
    h(
      "code",
      { title: `${name}: ${text}` },
      !rows && h("span", { class: "muted" }, `${name} `),
      text,
    ),
  );
  const marked = standing.state !== "IN" || (!rows && standing.reason !== "");
  return h(
    "li",
    {
      class: STATES[standing.state].tone,
      "data-token": token,
      mouseenter: () => pair(token),
      mouseleave: () => pair(""),
    },
    h(
      "div",
      { class: "what" },
      h(
        "div",
        { class: "name" },
        shared && entry.entity !== null && badge("neutral", entry.entity),
        itemLink(overview, entry.key, { table, token }),
        h("span", { class: "title", title: entry.label }, entry.label),
      ),
      h("div", { class: "stored" }, stored),
    ),
    h(
      "div",
      { class: "standing" },
      marked ? standingBadge(standing) : h("small", {}, size(entry.bytes)),
      hasDrift(entry) &&
        repair &&
        writeButton(
          "Repair",
          { class: "small", "aria-label": `Repair ${entry.key.join(" / ")}` },
          () => repair([token]),
        ),
    ),
    marked && h("small", { class: "why" }, standing.reason),
  );
}

/** @param {string} token Of the item to point out on both sides. */
function pair(token) {
  for (const shown of document.querySelectorAll(".entries li")) {
    shown.classList.toggle(
      "paired",
      shown.getAttribute("data-token") === token,
    );
  }
}
