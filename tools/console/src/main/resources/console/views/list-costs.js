// What a page of each sampled list costs.
import { grid } from "../controls.js";
import { h } from "../dom.js";
import { number } from "../format.js";
import { NAMES } from "./chart.js";

/**
 * @typedef {object} ListCost
 * @property {string} name
 * @property {string} index
 * @property {keyof typeof NAMES} declared
 * @property {number} rows
 * @property {number} itemKb
 * @property {Record<string, number>} readUnitsPerPage By projection, and as `declared`.
 */

const TITLE = "Read units for a full page of each list, as sampled";

/** @param {ListCost[]} lists */
export const listCosts = (lists) =>
  lists.length > 0 &&
  h(
    "div",
    { class: "by-list" },
    h("h3", {}, TITLE),
    h(
      "div",
      { class: "scroll" },
      grid(
        TITLE,
        ["List", "Rows", "Item KB", ...Object.values(NAMES), "As declared"],
        lists.map(
          ({ name, index, declared, rows, itemKb, readUnitsPerPage: units }) =>
            h(
              "tr",
              {},
              h(
                "th",
                { scope: "row" },
                name,
                " ",
                h("code", { class: "muted" }, index),
              ),
              [
                rows,
                itemKb,
                ...Object.keys(NAMES).map((one) => units[one]),
              ].map((figure) => h("td", {}, number(figure))),
              h(
                "td",
                {},
                h("small", {}, NAMES[declared]),
                ` ${number(units.declared)}`,
              ),
            ),
        ),
      ),
    ),
  );
