// Lists of posts, with what each page cost and why.
import { addressOf, remember } from "../address.js";
import { CONSOLE, call } from "../api.js";
import {
  form,
  grid,
  heading,
  labelled,
  optionsOf,
  select,
  valuesOf,
} from "../controls.js";
import { fill, h } from "../dom.js";
import { count, time } from "../format.js";
import { emptyState, pagedPanel } from "../panels.js";
import { planOf, readSummary } from "./plan.js";

/** @import { FieldInfo, Overview, Query, TableInfo } from "../api.js" */
/** @typedef {Record<string, string | number | boolean | undefined>} Post */

const SHOWN_CHARACTERS = 500;

/** @type {Record<string, Query>} */
const MODES = {
  "first-hop": { hydrate: "false" },
  consistent: { consistent: "true" },
};

/**
 * @param {Overview} overview
 * @param {Query} choices
 */
export function postsView(overview, choices) {
  const table = /** @type {TableInfo} */ (
    overview.tables.find(({ name }) => name === "posts")
  );
  const selector = select(
    table.selectors.map(({ name }) => name),
    choices.selector,
    { name: "selector" },
  );
  const value = h("input", {
    name: "value",
    list: "examples",
    value: choices.value,
  });
  const suggestions = h("datalist", { id: "examples" });
  const ticked = choices.fields?.split(",");
  const boxes = table.fields.map((field) =>
    h("input", {
      type: "checkbox",
      value: field.name,
      checked: field.key || (ticked?.includes(field.name) ?? field.listed),
      disabled: field.key,
    }),
  );
  const picker = form(
    { class: "toolbar", change: apply },
    apply,
    labelled("Selector", selector),
    labelled("Value", value),
    suggestions,
    labelled(
      "Order",
      select(
        [
          ["desc", "Newest first"],
          ["asc", "Oldest first"],
        ],
        choices.order,
        { name: "order" },
      ),
    ),
    labelled(
      "Page size",
      select(["5", "10", "20", "50", "100"], choices.limit ?? "20", {
        name: "limit",
      }),
    ),
    labelled(
      "Read",
      select(
        [
          ["", "Cheapest way"],
          ["first-hop", "Index only"],
          ["consistent", "Consistently"],
        ],
        choices.mode,
        { name: "mode" },
      ),
    ),
    h("button", {}, "List"),
    h(
      "fieldset",
      { class: "field wide" },
      h("legend", {}, "Fields"),
      h(
        "div",
        { class: "chips" },
        boxes.map((box) => h("label", {}, box, box.value)),
      ),
    ),
  );
  const plan = h("div", { class: "plan" });
  const noPlan = () =>
    fill(plan, emptyState("No plan", "It appears here with a page."));
  const panel = pagedPanel("Posts", null, readPage, noPlan);

  /** @type {Promise<Record<string, string[] | undefined>>} Without them, a value can still be typed. */
  const examples = call(`${CONSOLE}/examples`, { table: table.name }).then(
    ({ body }) => body,
    () => ({}),
  );
  let chosenSelector = choices.value && selector.value;

  const wantedFields = () => table.fields.filter((_, i) => boxes[i].checked);

  /** @returns {Query} */
  const chosen = () => ({
    ...valuesOf(picker),
    fields: wantedFields()
      .map(({ name }) => name)
      .join(),
  });

  /** @param {Event} [event] */
  function apply(event) {
    // Enter and the List button submit the form, so a change of the text needs no read of its own.
    if (event?.target !== value) panel.restart();
  }

  async function suggest() {
    const known = (await examples)[selector.value] ?? [];
    value.readOnly = table.selectors[selector.selectedIndex].flag;
    fill(suggestions, optionsOf(known, undefined));
    if (chosenSelector !== selector.value)
      value.value = value.readOnly ? "true" : (known[0] ?? "");
    chosenSelector = selector.value;
  }

  /** @param {string | undefined} cursor */
  async function readPage(cursor) {
    await suggest();
    const now = chosen();
    if (picker.isConnected) remember("posts", now);
    if (!now.value) {
      const content = emptyState(
        `Which ${selector.value}?`,
        "Type a value above and press Enter.",
      );
      return { content, summary: "nothing read", shown: noPlan };
    }
    const fields = wantedFields();
    const { body, headers } = await call(`${overview.apiPath}/${table.name}`, {
      [selector.value]: now.value,
      fields: now.fields,
      order: now.order,
      limit: now.limit,
      ...MODES[now.mode ?? ""],
      explain: "true",
      cursor,
    });
    /** @type {Post[]} */
    const posts = body.data;
    const rows = posts.map((post) =>
      h(
        "tr",
        {},
        fields.map((field) => cell(field, post[field.name], now)),
      ),
    );
    return {
      content:
        posts.length > 0
          ? grid(
              "Posts",
              fields.map(({ name }) => name),
              rows,
            )
          : emptyState(
              cursor || body.next ? "Nothing on this page" : "No posts",
              body.next
                ? "The list goes on: press Next."
                : "Values are compared exactly, letter case included.",
            ),
      summary: `${count(posts.length, "post")} · ${readSummary(headers)}`,
      next: body.next,
      shown: () => fill(plan, planOf(body.explain, headers)),
    };
  }

  /**
   * @param {FieldInfo} field
   * @param {Post[string]} content
   * @param {Query} now
   */
  function cell(field, content, now) {
    if (content === undefined) return h("td", { class: "muted" }, "–");
    const text = String(content);
    if (field.key)
      return h("th", { scope: "row", class: "id" }, h("code", {}, text));
    if (field.kind === "TIME")
      return h("td", { class: "when" }, h("time", { title: text }, time(text)));
    if (
      table.selectors.some(({ name, flag }) => name === field.name && !flag)
    ) {
      const href = addressOf("posts", {
        ...now,
        selector: field.name,
        value: text,
      });
      return h("td", { class: "id" }, h("a", { href }, text));
    }
    const start =
      text.length > SHOWN_CHARACTERS
        ? `${text.slice(0, SHOWN_CHARACTERS)}…`
        : text;
    return h(
      "td",
      {},
      field.kind.endsWith("TEXT")
        ? h("div", { class: "prose", title: start }, start)
        : start,
    );
  }

  apply();
  return [
    heading(
      "Posts",
      "A keys-only index names the posts, and the table gives the fields. Ask for keys alone, and one hop is enough.",
    ),
    picker,
    h(
      "div",
      { class: "columns with-aside" },
      panel.element,
      h(
        "aside",
        { class: "panel", "aria-label": "Plan" },
        h("header", {}, h("h2", {}, "How this page was read")),
        plan,
      ),
    ),
  ];
}
