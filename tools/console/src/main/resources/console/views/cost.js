// The cost comparison. Every figure comes from the server, which runs the model of `leanindex cost`.
import { remember } from "../address.js";
import { CONSOLE, call } from "../api.js";
import {
  badge,
  form,
  grid,
  heading,
  groupedSelect,
  labelled,
  optionsOf,
  valuesOf,
} from "../controls.js";
import { fill, h } from "../dom.js";
import { compact, dollars, number } from "../format.js";
import { loader } from "../panels.js";
import { NAMES, costChart } from "./chart.js";
import { listCosts } from "./list-costs.js";

/** @import { Overview, Query, TableInfo } from "../api.js" */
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
 * @property {string[]} [notes]
 * @property {import("./list-costs.js").ListCost[]} [lists]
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
  const sources = sourcesOf(overview);
  /** @type {(kind: string) => [string, string][]} */
  const samples = (kind) =>
    sources
      .filter((one) => one.kind === kind)
      .map(({ name }) => [name, `A sample of ${name}`]);
  const source = groupedSelect(
    {
      "": [["", "Typical figures"]],
      Tables: samples("table"),
      Entities: samples("entity"),
      Collections: samples("collection"),
    },
    choices.table,
    { name: "table", input: () => showIndexes() },
  );
  const indexes = h("select", { name: "index" });
  const indexField = labelled("Index", indexes);
  const again = h(
    "button",
    { type: "button", click: () => compare(true) },
    "Sample again",
  );
  const sampling = h("div", { class: "pair" }, indexField, again);

  /** @param {string} [chosen] */
  function showIndexes(chosen) {
    const names = sources.find(({ name }) => name === source.value)?.indexes;
    sampling.hidden = !names;
    fill(indexes, optionsOf([["", "All"], ...(names ?? [])], chosen));
  }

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
  const typed = () => {
    clearTimeout(pause);
    pause = window.setTimeout(
      () => workload.isConnected && compare(),
      TYPING_PAUSE_MILLIS,
    );
  };
  const workload = form(
    { class: "panel workload", "aria-label": "Workload", input: typed },
    compare,
    labelled("Start from", source),
    sampling,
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

  showIndexes(choices.index);
  compare();
  return [
    heading(
      "Cost",
      "Keys-only saves on writes and storage, and pays for it on every page. See where that turns for your workload.",
    ),
    h("div", { class: "columns with-form" }, workload, result),
  ];
}

/**
 * What has a projection to choose. A table hides an entity of its own name, as in the command.
 *
 * @param {Overview} overview
 */
const sourcesOf = ({ tables, resources }) =>
  [
    ...tables.map((table) => ({
      name: table.name,
      kind: "table",
      indexes: projected(table),
    })),
    ...resources
      .filter(({ name }) => tables.every((table) => table.name !== name))
      .map(({ name, table, collection, lists }) => ({
        name,
        kind: collection ? "collection" : "entity",
        indexes: lists
          .map(({ index }) => index)
          .filter((index) =>
            projected(tables.find((one) => one.name === table)).includes(index),
          ),
      })),
  ].filter(({ indexes }) => indexes.length > 0);

/** @param {TableInfo | undefined} table */
const projected = (table) =>
  (table?.indexes ?? [])
    .filter(({ deployed, sideTable }) => deployed && !sideTable)
    .map(({ name }) => name);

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
      [...comparison.remarks, ...(comparison.notes ?? [])].map((remark) =>
        h("p", {}, remark),
      ),
    ),
    costChart(comparison),
    h("div", { class: "scroll bill" }, table),
    listCosts(comparison.lists ?? []),
  ];
}
