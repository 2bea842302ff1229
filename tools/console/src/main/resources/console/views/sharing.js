// The entities and collections that share an index, and how each spells its keys.
import { addressOf } from "../address.js";
import { badge, grid } from "../controls.js";
import { h } from "../dom.js";

/** @import { IndexInfo, Overview, TableInfo } from "../api.js" */

/**
 * @param {Overview} overview
 * @param {TableInfo} table
 * @param {IndexInfo} index
 */
export function sharersOf(overview, table, index) {
  const own = overview.resources.filter((one) => one.table === table.name);
  const rows = own.flatMap(({ name, collection, routed, lists }) =>
    lists
      .filter((list) => list.index === index.name)
      .map(({ key, partitionSize, rule, sharded, answeredBy }) =>
        h(
          "tr",
          {},
          h(
            "th",
            { scope: "row" },
            routed
              ? h(
                  "a",
                  { href: addressOf("lists", { of: name, index: answeredBy }) },
                  name,
                )
              : [name, " ", badge("outline", "no routes")],
            collection && [" ", badge("outline", "collection")],
          ),
          key.map((template, i) =>
            collection && i >= partitionSize
              ? h("td", { class: "muted" }, "any")
              : h(
                  "td",
                  {},
                  h("code", {}, template),
                  sharded &&
                    i === partitionSize - 1 && [
                      " ",
                      badge("outline", "sharded"),
                    ],
                ),
          ),
          key.length < index.key.length && h("td", { class: "muted" }, "none"),
          h("td", { class: !rule && "muted" }, rule || "always"),
        ),
      ),
  );
  const others = own
    .filter((one) => !one.collection)
    .filter((one) => one.lists.every((list) => list.index !== index.name))
    .map(({ name }) => name);
  const label = `Listed from ${index.name}`;
  return [
    rows.length > 0 &&
      h(
        "div",
        { class: "scroll" },
        grid(label, [label, ...index.key, "When"], rows),
      ),
    others.length > 0 &&
      h("p", {}, `No list in this index: ${others.join(", ")}.`),
  ];
}
