// The cost comparison. Every figure comes from the server, which runs the model of `leanindex cost`.
import { remember } from "../address.js";
import { CONSOLE, call } from "../api.js";
import {
  badge,
  form,
  grid,
  heading,
  labelled,
  select,
  valuesOf,
} from "../controls.js";
import { h } from "../dom.js";
import { compact, dollars, number } from "../format.js";
import { loader } from "../panels.js";
import { NAMES, costChart } from "./chart.js";

/** @import { Overview, Query } from "../api.js" */
/**
 * @typedef {object} Estimate
 * @property {keyof typeof NAMES} projection
 * @property {number} readUnitsPerPage
 * @property {number} writeUnitsPerWrite
 * @property {number} indexGb
 * @property {{reads: number, writes: number, storage: number, total: number}} dollars
 * @property {{reads: number}} [breakEven]
 *
 * @typedef {object} Comparison
 * @property {Record<string, number>} workload
 * @property {Estimate[]} projections
 * @property {string} recommended
 * @property {string} headline
 * @property {string[]} remarks
 * @property {string} [note]
 * @property {Record<string, number>[]} curves
 */

const TYPING_PAUSE_MILLIS = 250;

/** The command's options, by group. */
const INPUTS = {
  Table: {
    items: "Items",
    "item-kb": "Item size, KB",
    indexes: "Indexes per item",
    "include-kb": "INCLUDE row, KB",
  },
  "A month": {
    reads: "Pages read",
    "page-size": "Page size",
    writes: "Writes",
    edits: "Edits",
    "whole-pages": "Whole-item pages, %",
  },
  "Prices, $": {
    "read-price": "Million read units",
    "write-price": "Million write units",
    "storage-price": "GB-month",
  },
};

/** @type {[string, (estimate: Estimate) => string][]} */
const LINES = [
  ["Read units a page", (estimate) => number(estimate.readUnitsPerPage)],
  ["Write units a write", (estimate) => number(estimate.writeUnitsPerWrite)],
  ["Index storage, GB", (estimate) => number(estimate.indexGb)],
  ["Reads", (estimate) => dollars(estimate.dollars.reads)],
  ["Writes", (estimate) => dollars(estimate.dollars.writes)],
  ["Index storage", (estimate) => dollars(estimate.dollars.storage)],
  ["A month", (estimate) => dollars(estimate.dollars.total)],
];

/**
 * @param {Overview} overview
 * @param {Query} choices
 */
export function costView(overview, choices) {
  const source = select(
    [
      ["", "Typical figures"],
      ...overview.tables.map(
        ({ name }) =>
          /** @type {[string, string]} */ ([name, `A sample of ${name}`]),
      ),
    ],
    choices.table,
    { name: "table" },
  );
  const groups = Object.entries(INPUTS).map(([legend, options]) =>
    h(
      "fieldset",
      {},
      h("legend", {}, legend),
      h(
        "div",
        { class: "pair" },
        Object.entries(options).map(([name, label]) =>
          labelled(label, h("input", { name, value: choices[name] })),
        ),
      ),
    ),
  );
  const consistent = h("input", {
    type: "checkbox",
    name: "consistent",
    value: "true",
    checked: Boolean(choices.consistent),
  });
  groups[1].append(
    h("label", { class: "check" }, consistent, "Pages are read consistently"),
  );
  const inputs = groups
    .flatMap((group) => [...group.querySelectorAll("input")])
    .filter((input) => input !== consistent);

  let pause = 0;
  const typed = (/** @type {Event} */ event) => {
    clearTimeout(pause);
    pause = window.setTimeout(
      () => workload.isConnected && compare(event.target === source),
      TYPING_PAUSE_MILLIS,
    );
  };
  const workload = form(
    { class: "panel workload", "aria-label": "Workload", input: typed },
    compare,
    labelled("Start from", source),
    groups,
  );
  const result = h("section", { class: "panel", "aria-label": "Comparison" });
  const load = loader(result, blame);

  /** @param {boolean} [fresh] Whether to sample the table again. */
  function compare(fresh = false) {
    const query = valuesOf(workload);
    remember("cost", query);
    inputs.forEach((input) => (input.ariaInvalid = null));
    load(
      () =>
        call(`${CONSOLE}/cost`, {
          ...query,
          fresh: fresh && query.table ? "true" : "",
        }),
      (/** @type {{body: Comparison}} */ { body }) => {
        for (const input of inputs) {
          input.placeholder = compact(
            body.workload[
              input.name.replace(/-(.)/g, (_, next) => next.toUpperCase())
            ],
          );
        }
        return comparisonOf(body);
      },
    );
  }

  /** @param {string} message It names options, which are marked and called by their labels. */
  function blame(message) {
    return message.replace(/--([a-z-]+)/g, (_, name) => {
      const input = inputs.find((one) => one.name === name);
      input?.setAttribute("aria-invalid", "true");
      return `“${input?.labels?.[0].textContent ?? "Keys"}”`;
    });
  }

  compare();
  return [
    heading(
      "Cost",
      "Keys-only saves on writes and storage, and pays for it on every page. See where that turns for your workload.",
    ),
    h("div", { class: "columns with-form" }, workload, result),
  ];
}

/** @param {Comparison} comparison */
function comparisonOf(comparison) {
  const { projections, recommended } = comparison;
  const best = (/** @type {Estimate} */ { projection }) =>
    projection === recommended;
  const table = grid(
    "Units and dollars",
    ["Projection", ...projections.map(({ projection }) => NAMES[projection])],
    LINES.map(([label, figure]) =>
      h(
        "tr",
        {},
        h("th", { scope: "row" }, label),
        projections.map((estimate) =>
          h("td", { class: best(estimate) && "best" }, figure(estimate)),
        ),
      ),
    ),
  );
  table.rows[0].cells[1 + projections.findIndex(best)].prepend(
    badge("good", "Cheapest"),
    " ",
  );
  return [
    h(
      "header",
      { class: "verdict" },
      h("h2", {}, comparison.headline),
      [...comparison.remarks, comparison.note].map(
        (remark) => remark && h("p", {}, remark),
      ),
    ),
    costChart(comparison),
    h("div", { class: "scroll bill" }, table),
  ];
}
