// A table beside one of its indexes.
import { remember } from "../address.js";
import { CONSOLE, call, post } from "../api.js";
import {
  announce,
  badge,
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
import { count, number, size } from "../format.js";
import { emptyState, pagedPanel } from "../panels.js";

/** @import { Overview, Query } from "../api.js" */
/** @typedef {{state: keyof typeof STATES, held: boolean, reason: string}} Standing */
/** @typedef {{token: string, key: string, label: string | null, attributes: Record<string, string>, bytes: number, standing: Standing}} Entry */
/** @typedef {{entries: Entry[], examined: number, readUnits: number, next: string | null}} EntryPage */

const STATES = /** @type {const} */ ({
  IN: { label: "In", tone: "good", drift: false },
  OUT: { label: "Out", tone: "outline", drift: false },
  MISSING: { label: "Missing", tone: "warn", drift: true },
  STALE: { label: "Stale", tone: "warn", drift: true },
  WRONG: { label: "Wrong key", tone: "warn", drift: true },
  UNFIXABLE: { label: "Cannot be indexed", tone: "bad", drift: false },
  LAGGING: { label: "Lagging", tone: "neutral", drift: false },
});

/** @type {Record<string, string>} */
const PROJECTIONS = {
  KEYS_ONLY: "keys only",
  INCLUDE: "keys and some fields",
  ALL: "whole items",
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
  const picker = form(
    { class: "toolbar", change: apply },
    apply,
    labelled("Table", tables),
    labelled("Index", indexes),
    segmented(
      "Items",
      "show",
      [
        ["", "All"],
        ["in", "In"],
        ["out", "Out"],
        ["drift", "Problems"],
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

  /** @param {Event} [event] */
  function apply(event) {
    if (event?.target === tables || indexes.length === 0) {
      fill(
        indexes,
        optionsOf(
          table().indexes.map(({ name, deployed }) => [
            name,
            deployed ? name : `${name} (not deployed)`,
          ]),
          choices.index,
        ),
      );
    }
    remember("indexes", valuesOf(picker));
    const chosen = index();
    fill(
      tableHeader,
      h("h2", {}, "Table ", h("code", {}, table().name)),
      h("p", {}, "Items in Scan order, each with its place in the index"),
    );
    fill(
      indexHeader,
      h("h2", {}, "Index ", h("code", {}, chosen?.name)),
      chosen &&
        h(
          "p",
          {},
          `Rows by ${chosen.partition} and ${chosen.sort}, holding ${PROJECTIONS[chosen.projection]}`,
        ),
    );
    items.restart();
    if (!(event?.target instanceof HTMLInputElement)) rows.restart();
  }

  function refresh() {
    return Promise.all([items.refresh(), rows.refresh()]);
  }

  /** @param {string | undefined} cursor */
  async function readItems(cursor) {
    const query = valuesOf(picker);
    /** @type {{body: EntryPage}} */
    const { body } = await call(`${CONSOLE}/items`, { ...query, cursor });
    const found = count(body.entries.length, "item");
    const empty = body.next
      ? emptyState(
          `None among these ${number(body.examined)} items`,
          "The table goes on: press Next.",
        )
      : query.show || cursor
        ? emptyState(
            query.show === "drift" ? "No problems here" : "No such items here",
            "That was the end of the table.",
          )
        : emptyState(
            "The table is empty",
            "Items appear here once they are written.",
          );
    return pageOf(
      "items",
      body,
      query.show ? `${found} of ${number(body.examined)}` : found,
      empty,
    );
  }

  /** @param {string | undefined} cursor */
  async function readRows(cursor) {
    if (!index()?.deployed) {
      const advice =
        "The settings leave it out. Its keys are kept all the same, so the table shows what it would hold.";
      return {
        content: emptyState("This index is not deployed", advice),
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
    const empty = cursor
      ? emptyState("That was all", "The index has no more rows.")
      : emptyState("The index is empty", "No item has both of its keys.");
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
          ? h(
              "ul",
              { class: "entries" },
              entries.map((entry) => line(entry, side)),
            )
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
    repairAll.hidden = !overview.writable || drifted().length === 0;
    fill(repairAll, `Repair ${count(drifted().length, "item")} shown`);
  }

  /**
   * @param {Entry} entry
   * @param {"items" | "rows"} side
   */
  function line(entry, side) {
    const { state, reason } = entry.standing;
    const { label, tone } = STATES[state];
    const stored = Object.entries(entry.attributes).map(([name, text]) =>
      h(
        "code",
        { title: `${name}: ${text}` },
        side === "items" && h("span", { class: "muted" }, `${name} `),
        text,
      ),
    );
    const marked = side === "items" || state !== "IN";
    return h(
      "li",
      {
        class: tone,
        "data-token": entry.token,
        mouseenter: () => pair(entry.token),
        mouseleave: () => pair(""),
      },
      h(
        "div",
        { class: "what" },
        h(
          "div",
          { class: "name", title: entry.label },
          h("code", {}, entry.key),
          " ",
          h("span", { class: "title" }, entry.label),
        ),
        h("div", { class: "stored" }, stored),
      ),
      h(
        "div",
        { class: "standing" },
        marked ? badge(tone, label) : h("small", {}, size(entry.bytes)),
        hasDrift(entry) &&
          overview.writable &&
          writeButton(
            "Repair",
            { class: "small", "aria-label": `Repair ${entry.key}` },
            () => repair([entry.token]),
          ),
      ),
      marked && h("small", { class: "why" }, reason),
    );
  }

  /** @param {string} token Of the item to point out on both sides. */
  function pair(token) {
    for (const shown of panels.querySelectorAll("li")) {
      shown.classList.toggle("paired", shown.dataset.token === token);
    }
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
      "Which items an index holds, which it leaves out, and where it has drifted from its rule.",
    ),
    h("div", { class: "toolbar spread" }, picker, repairAll),
    panels,
  ];
}

/** @param {Entry} entry */
const hasDrift = (entry) => STATES[entry.standing.state].drift;
