// One item in full, in a dialog.
import { CONSOLE, call } from "../api.js";
import { badge, segmented } from "../controls.js";
import { fill, h } from "../dom.js";
import { count, size } from "../format.js";
import { loader } from "../panels.js";
import { fromJson, fromStored, parseExactly, tree } from "../values.js";
import { standingBadge } from "./standing.js";

/** @import { Overview, Query } from "../api.js" */
/** @import { Value } from "../values.js" */
/**
 * @typedef {object} Detail
 * @property {string[]} key
 * @property {string | null} entity
 * @property {Record<string, Record<string, any>>} stored
 * @property {number} bytes
 * @property {boolean} expired
 * @property {{index: string, standing: import("./standing.js").Standing}[]} indexes
 * @property {number} readUnits
 */

/**
 * A key that opens its item.
 *
 * @param {Overview} overview
 * @param {string[]} parts What it shows.
 * @param {Query} query Which item it is.
 */
export function itemLink(overview, parts, query) {
  const name = parts.join(" / ");
  return h(
    "button",
    {
      type: "button",
      class: "link",
      title: name,
      "aria-label": `Open ${name}`,
      "aria-haspopup": "dialog",
      click: () => openItem(overview, name, query),
    },
    name,
  );
}

/**
 * @param {Overview} overview
 * @param {string} name
 * @param {Query} query
 */
function openItem(overview, name, query) {
  const body = h("div", { class: "body" });
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { class: "item", "aria-label": "Item", close: () => dialog.remove() },
    h(
      "header",
      {},
      h("h2", {}, name),
      h("button", { class: "small", click: () => dialog.close() }, "Close"),
    ),
    body,
  );
  document.querySelector("main")?.append(dialog);
  dialog.showModal();
  loader(body)(
    () => call(`${CONSOLE}/item`, query),
    ({ body: detail, text }) =>
      detailOf(overview, detail, parseExactly(text).fields),
  );
}

/**
 * @param {Overview} overview
 * @param {Detail} detail
 * @param {Record<string, unknown>} fields
 */
function detailOf(overview, detail, fields) {
  const { entity, stored, indexes } = detail;
  const declared = overview.resources.find(({ name }) => name === entity);

  /** @returns {[string, Value][]} */
  const values = () =>
    Object.entries(fields).map(([name, json]) => {
      const field = declared?.fields.find((one) => one.name === name);
      // Only the stored form tells the sets and the binary within these from lists and text.
      const untyped = field && ["MAP", "ANY"].includes(field.kind);
      return [
        name,
        untyped
          ? fromStored(stored[field.attribute])
          : fromJson(json, field?.kind),
      ];
    });

  /** @type {Record<string, () => HTMLElement>} */
  const forms = {
    ...(declared && { Fields: () => tree(values()) }),
    "As stored": () =>
      tree(
        Object.entries(stored).map(([name, one]) => [name, fromStored(one)]),
      ),
    "DynamoDB JSON": () =>
      h("pre", { tabindex: 0 }, JSON.stringify(stored, null, 2)),
  };
  const names = Object.keys(forms);
  const content = h("div", { class: "content" }, forms[names[0]]());
  const switcher = segmented(
    "Show",
    "form",
    names.map((name) => [name, name]),
    undefined,
  );
  switcher.addEventListener("change", ({ target }) =>
    fill(content, forms[/** @type {HTMLInputElement} */ (target).value]()),
  );
  return [
    h(
      "div",
      { class: "toolbar spread" },
      switcher,
      h(
        "p",
        { class: "facts" },
        entity ? badge("neutral", entity) : badge("outline", "Undeclared"),
        detail.expired && badge("warn", "Expired"),
        `${size(detail.bytes)} · ${count(detail.readUnits, "read unit")}`,
      ),
    ),
    content,
    indexes.length > 0 &&
      h(
        "section",
        { "aria-label": "Its indexes" },
        h("h3", {}, "Its indexes"),
        h(
          "dl",
          { class: "places" },
          indexes.flatMap(({ index, standing }) => [
            h("dt", {}, h("code", {}, index)),
            h(
              "dd",
              {},
              standingBadge(standing),
              h("small", {}, standing.reason),
            ),
          ]),
        ),
      ),
  ];
}
