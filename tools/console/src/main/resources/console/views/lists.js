// The lists of any entity or collection, with what each page cost and why.
import { remember } from "../address.js";
import { CONSOLE, CallFailure, call, searchOf } from "../api.js";
import {
  form,
  groupedSelect,
  heading,
  labelled,
  optionsOf,
  select,
} from "../controls.js";
import { fill, h } from "../dom.js";
import { count } from "../format.js";
import { emptyState, pagedPanel } from "../panels.js";
import { parseExactly } from "../values.js";
import { GIVEN, listParameters } from "./list-parameters.js";
import { itemGrid } from "./list-rows.js";
import { planOf, readSummary } from "./plan.js";
import { listRequest, listsOf, titleOf } from "./list-request.js";

/** @import { Overview, Query } from "../api.js" */

const EXACTLY = "Values are compared exactly, letter case included.";

/**
 * @param {Overview} overview
 * @param {Query} choices
 */
export function listsView(overview, choices) {
  const { resources } = overview;
  const names = (/** @type {boolean} */ collection) =>
    resources
      .filter((one) => one.collection === collection)
      .map(({ name }) => name);
  const source = groupedSelect(
    { Entities: names(false), Collections: names(true) },
    choices.of ?? resources.find(({ lists }) => lists.length > 0)?.name,
  );
  const lists = h("select");
  const limit = select(["5", "10", "20", "50", "100"], choices.limit ?? "20");
  const mode = select(
    [
      ["", "Cheapest way"],
      ["first-hop", "Index only"],
      ["consistent", "Consistently"],
    ],
    choices.mode,
  );
  const inputs = h("div");
  const chips = h("div", { class: "chips" });
  const picker = form(
    { class: "panel request", "aria-label": "Request", change: changed },
    apply,
    h(
      "div",
      { class: "toolbar" },
      labelled("Entity or collection", source),
      labelled("List", lists),
      labelled("Page size", limit),
      labelled("Read", mode),
    ),
    inputs,
    h(
      "div",
      { class: "last" },
      h(
        "fieldset",
        { class: "field" },
        h("legend", {}, "Fields besides the key"),
        chips,
      ),
      h("button", { class: "primary" }, "Show"),
    ),
  );
  const plan = h("div", { class: "plan" });
  const noPlan = () =>
    fill(plan, emptyState("No plan", "It appears here with a page."));
  const panel = pagedPanel("Items", null, readPage, noPlan);

  const resource = () => resources[source.selectedIndex];
  const list = () => listsOf(resource())[lists.selectedIndex];
  /** @type {ReturnType<typeof listParameters>} */
  let parameters;
  /** @type {Promise<ReturnType<typeof submit>>} A cursor is bound to its request, whatever is typed meanwhile. */
  let submitted;
  /** @type {Map<string, Promise<Record<string, string>[]>>} */
  const examples = new Map();

  /** @param {Query} start */
  function showResource(start) {
    fill(
      lists,
      optionsOf(
        listsOf(resource()).map((one) => [one.index || "key", titleOf(one)]),
        start.index,
      ),
    );
    const ticked = start.fields?.split(",");
    const boxes = resource()
      .fields.filter(({ key }) => !key)
      .map(({ name, listed }) =>
        h(
          "label",
          {},
          h("input", {
            type: "checkbox",
            value: name,
            checked: ticked?.includes(name) ?? listed,
          }),
          name,
        ),
      );
    fill(chips, boxes);
    showList(start);
  }

  /** @param {Query} start */
  function showList(start) {
    const shown = (parameters = listParameters(list(), start));
    fill(inputs, shown.element);
    limit.disabled = !list().index;
    const suggested = examplesOfList().then(shown.suggest);
    const isBlank =
      list().partition.length > 0 && Object.keys(shown.given()).length === 0;
    submitted = isBlank
      ? suggested.then(submit)
      : Promise.resolve().then(submit);
    panel.restart();
  }

  /** Without them, a value can still be typed. */
  function examplesOfList() {
    const { index, partition, sort, deployed } = list();
    const query = { of: resource().name, index: index || "table" };
    const useful =
      deployed && [...partition, ...sort].some(({ named }) => named);
    const found =
      examples.get(searchOf(query)) ??
      (useful
        ? call(`${CONSOLE}/examples`, query).then(
            ({ body }) => body,
            () => [],
          )
        : Promise.resolve([]));
    examples.set(searchOf(query), found);
    return found;
  }

  /** @param {Event} event */
  function changed({ target }) {
    if (target === source) showResource({});
    else if (target === lists) showList({});
    // Enter and the button submit the form, so a change of a text needs no read of its own.
    else if (!(target instanceof HTMLInputElement && target.type === "text"))
      apply();
  }

  function apply() {
    submitted = Promise.resolve(submit());
    panel.restart();
  }

  function submit() {
    const request = listRequest(resource(), list(), {
      given: parameters.given(),
      range: parameters.range(),
      fields: [...chips.querySelectorAll("input")]
        .filter((box) => box.checked)
        .map((box) => box.value),
      limit: limit.value,
      mode: mode.value,
    });
    if (!picker.isConnected) return request;
    const given = Object.entries(parameters.given());
    remember("lists", {
      ...request.kept,
      index: lists.value,
      ...Object.fromEntries(given.map(([name, text]) => [GIVEN + name, text])),
      ...parameters.range(),
    });
    return request;
  }

  /** @param {string | undefined} cursor */
  async function readPage(cursor) {
    const request = await submitted;
    const { path, query, missing, single } = request;
    /** @type {(title: string, advice: string, summary: string) => import("../panels.js").Page} */
    const nothing = (title, advice, summary) => ({
      content: emptyState(title, advice),
      summary,
      shown: noPlan,
    });
    if (missing)
      return nothing(
        `Which ${missing}?`,
        "Type a value above and press Enter.",
        "nothing read",
      );
    const paging = single ? {} : { explain: "true", cursor };
    const answer = await call(overview.apiPath + path, {
      ...query,
      ...paging,
    }).catch((failure) => {
      if (single && failure instanceof CallFailure && failure.status === 404)
        return null;
      throw failure;
    });
    if (!answer) return nothing("No such item", EXACTLY, "not found");
    const { body, text, headers } = answer;
    const items = single ? [parseExactly(text)] : parseExactly(text).data;
    const next = single ? null : body.next;
    const sent = `GET ${overview.apiPath}${path}?${searchOf(query)}`.replace(
      /\?$/,
      "",
    );
    return {
      content:
        items.length > 0
          ? itemGrid(
              overview,
              request.resource,
              items,
              request.fields,
              request.kept,
            )
          : emptyState(
              cursor || next
                ? "Nothing on this page"
                : `No ${request.resource.name} here`,
              next
                ? "The list goes on: press Next."
                : cursor
                  ? "That was the end of the list."
                  : EXACTLY,
            ),
      summary: `${count(items.length, "item")} · ${readSummary(headers)}`,
      next,
      shown: () =>
        fill(plan, planOf(sent, headers, single ? undefined : body.explain)),
    };
  }

  showResource(choices);
  return [
    heading(
      "Lists",
      "Read any list through the API, and see what each page cost. A key opens its item in full.",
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
