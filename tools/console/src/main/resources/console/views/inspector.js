// A table beside one of its indexes.
import { remember } from "../address.js";
import { CONSOLE, call, post } from "../api.js";
import {
  announce,
  form,
  heading,
  labelled,
  optionsOf,
  segmented,
  select,
  valuesOf,
  writeButton,
} from "../controls.js";
import { fill, h } from "../dom.js";
import { count, number } from "../format.js";
import { emptyState, pagedPanel } from "../panels.js";
import { entryList, hasDrift } from "./entries.js";
import { sharersOf } from "./sharing.js";

/** @import { Overview, Query } from "../api.js" */
/** @import { Entry } from "./entries.js" */
/** @typedef {{entries: Entry[], examined: number, readUnits: number, next: string | null}} EntryPage */

/** @type {Record<string, string | undefined>} */
const PROJECTIONS = { KEYS_ONLY: "keys only", ALL: "whole items" };

/** @type {Record<string, string | undefined>} */
const NONE = {
  drift: "No problems here",
  undeclared: "No undeclared items here",
};

/** @type {Record<string, string>} */
const OUTCOMES = {
  REPAIRED: "repaired",
  UNCHANGED: "already right or gone",
  REJECTED: "rejected by DynamoDB until the data is corrected",
};

/**
 * @param {Overview} overview
 * @param {Query} choices
 */
export function inspectorView(overview, choices) {
  const tables = select(
    overview.tables.map(({ name }) => name),
    choices.table,
    { name: "table" },
  );
  const indexes = h("select", { name: "index" });
  const entities = h("select", { name: "entity" });
  const entityField = labelled("Entity", entities);
  const sharing = h("section", {
    class: "panel sharing",
    "aria-label": "Sharing",
  });
  const picker = form(
    { class: "toolbar", change: apply },
    refresh,
    labelled("Table", tables),
    labelled("Index", indexes),
    entityField,
    segmented(
      "Items",
      "show",
      [
        ["", "All"],
        ["in", "In"],
        ["out", "Out"],
        ["drift", "Problems"],
        ["undeclared", "Undeclared"],
      ],
      choices.show,
    ),
    h("button", { type: "button", click: refresh }, "Refresh"),
  );
  /** @type {Record<string, Entry[]>} What the two panels show. */
  const onShow = { items: [], rows: [] };
  const drifted = () => [
    ...new Set(
      Object.values(onShow)
        .flat()
        .filter(hasDrift)
        .map(({ token }) => token),
    ),
  ];
  const repairAll = writeButton("", { class: "primary", hidden: true }, () =>
    repair(drifted()),
  );
  const [tableHeader, indexHeader] = [h("header"), h("header")];
  const items = pagedPanel("Table", tableHeader, readItems, () =>
    note("items", []),
  );
  const rows = pagedPanel("Index", indexHeader, readRows, () =>
    note("rows", []),
  );

  const table = () => overview.tables[tables.selectedIndex];
  const index = () => table().indexes.at(indexes.selectedIndex);
  const entityNames = () =>
    overview.resources
      .filter((one) => one.table === table().name && !one.collection)
      .map(({ name }) => name);
  const mayRepair = () => overview.writable && !table().draft;

  /** @param {Query} start */
  function showTable(start) {
    const all = table().indexes;
    indexes.disabled = all.length === 0;
    fill(
      indexes,
      optionsOf(
        all.length === 0
          ? ["None"]
          : all.map(({ name, deployed }) => [
              name,
              deployed ? name : `${name} (not deployed)`,
            ]),
        start.index,
      ),
    );
    fill(entities, optionsOf([["", "All"], ...entityNames()], start.entity));
    entityField.hidden = entityNames().length === 1;
    fill(
      tableHeader,
      h("h2", {}, "Table ", h("code", {}, table().tableName)),
      h(
        "p",
        {},
        `Items in Scan order${all.length > 0 ? ", each with its place in the index" : ""}`,
      ),
    );
  }

  function showIndex() {
    const chosen = index();
    const holding =
      chosen &&
      (PROJECTIONS[chosen.projection] ??
        `keys and ${chosen.included.join(", ")}`);
    fill(
      indexHeader,
      h(
        "h2",
        {},
        chosen?.sideTable ? "List " : "Index ",
        h("code", {}, chosen?.name),
      ),
      chosen &&
        h(
          "p",
          {},
          chosen.sideTable
            ? `A row for each member, in the side table ${chosen.sideTable}`
            : `Rows by ${chosen.key.join(" and ")}, holding ${holding}`,
        ),
    );
    sharing.hidden = !chosen;
    fill(sharing, chosen && sharersOf(overview, table(), chosen));
    rows.restart();
  }

  /** @param {Event} [event] */
  function apply(event) {
    const changed = event?.target ?? tables;
    if (changed === tables) showTable(event ? {} : choices);
    if (changed === tables || changed === indexes) showIndex();
    // An undeclared item is of no entity.
    entities.disabled = valuesOf(picker).show === "undeclared";
    remember("indexes", valuesOf(picker));
    items.restart();
  }

  function refresh() {
    return Promise.all([items.refresh(), rows.refresh()]);
  }

  /** @param {string | undefined} cursor */
  async function readItems(cursor) {
    const query = valuesOf(picker);
    /** @type {{body: EntryPage}} */
    const { body } = await call(`${CONSOLE}/items`, { ...query, cursor });
    const filtered = query.show || query.entity;
    const found = count(body.entries.length, "item");
    const empty = body.next
      ? emptyState(
          `None among these ${number(body.examined)} items`,
          "The table goes on: press Next.",
        )
      : filtered || cursor
        ? emptyState(
            NONE[query.show] ?? "No such items here",
            "That was the end of the table.",
          )
        : emptyState(
            "The table is empty",
            "Items appear here once they are written.",
          );
    return pageOf(
      "items",
      body,
      filtered ? `${found} of ${number(body.examined)}` : found,
      empty,
    );
  }

  /** @param {string | undefined} cursor */
  async function readRows(cursor) {
    if (!index()?.deployed) {
      return {
        content: index()
          ? emptyState(
              "This index is not deployed",
              "The settings leave it out. Its keys are kept all the same, so the table shows what it would hold.",
            )
          : emptyState(
              "This table has no index",
              "One that is declared for it appears here.",
            ),
        summary: "nothing read",
        shown: () => note("rows", []),
      };
    }
    /** @type {{body: EntryPage}} */
    const { body } = await call(`${CONSOLE}/rows`, {
      table: tables.value,
      index: indexes.value,
      cursor,
    });
    const empty = body.next
      ? emptyState("None here", "The side table goes on: press Next.")
      : cursor
        ? emptyState("That was all", "The index has no more rows.")
        : emptyState("The index is empty", "No item has its keys.");
    return pageOf("rows", body, count(body.entries.length, "row"), empty);
  }

  /**
   * @param {"items" | "rows"} side
   * @param {EntryPage} page
   * @param {string} found
   * @param {HTMLElement} empty
   */
  function pageOf(side, { entries, readUnits, next }, found, empty) {
    return {
      content:
        entries.length > 0
          ? entryList(entries, {
              overview,
              table: tables.value,
              rows: side === "rows",
              shared: entityNames().length > 1,
              repair: mayRepair() && repair,
            })
          : empty,
      summary: `${found} · ${count(readUnits, "read unit")}`,
      next,
      shown: () => note(side, entries),
    };
  }

  /**
   * @param {"items" | "rows"} side
   * @param {Entry[]} entries
   */
  function note(side, entries) {
    onShow[side] = entries;
    repairAll.hidden = !mayRepair() || drifted().length === 0;
    fill(repairAll, `Repair ${count(drifted().length, "item")} shown`);
  }

  /** @param {string[]} tokens */
  async function repair(tokens) {
    /** @type {Record<string, number>} */
    const outcomes = await post(
      `${CONSOLE}/repair`,
      { tokens },
      { query: { table: tables.value } },
    );
    const told = Object.entries(outcomes).map(
      ([outcome, amount]) => `${count(amount, "item")} ${OUTCOMES[outcome]}`,
    );
    // The button is about to go, and would take the keyboard's place on the page with it.
    if (document.activeElement === repairAll) indexes.focus();
    await refresh();
    announce(`${told.join(", ")}.`, "REJECTED" in outcomes);
  }

  const panels = h("div", { class: "columns" }, items.element, rows.element);
  apply();
  return [
    heading(
      "Indexes",
      "Which entities share an index, which items it holds or leaves out, and where it has drifted from its rule.",
    ),
    h("div", { class: "toolbar spread" }, picker, repairAll),
    sharing,
    panels,
  ];
}
