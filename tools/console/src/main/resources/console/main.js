// Shows the view that the address names.
import { currentAddress } from "./address.js";
import { CONSOLE, call } from "./api.js";
import { badge } from "./controls.js";
import { byId, fill, h } from "./dom.js";
import { loader } from "./panels.js";
import { costView } from "./views/cost.js";
import { inspectorView } from "./views/inspector.js";
import { GIVEN } from "./views/list-parameters.js";
import { listsView } from "./views/lists.js";
import { hasQueue, queueView } from "./views/queue.js";

/** @import { Overview, Query } from "./api.js" */

/** @typedef {(overview: Overview, choices: Query) => HTMLElement[]} View */

const main = byId("view");

/**
 * @param {Overview} overview
 * @returns {[title: string, View][]} The first is the default.
 */
function viewsOf(overview) {
  const queue = hasQueue(overview);
  const table = queue ? "tickets" : undefined;
  /** @type {[string, View][]} */
  const views = [
    ["Lists", listsView],
    ["Indexes", (_, choices) => inspectorView(overview, { table, ...choices })],
    ["Cost", costView],
  ];
  return queue ? [["Queue", queueView], ...views] : views;
}

/**
 * A bookmark such as `#posts?selector=tag&value=java` is one of the lists.
 *
 * @param {Overview} overview
 */
function addressed(overview) {
  const { view, choices } = currentAddress();
  const posts = overview.resources.find(({ name }) => name === "posts");
  if (view !== "posts" || !posts) return { view, choices };
  const { selector, value, ...others } = choices;
  const list = posts.lists.find(
    ({ flag, partition }) => (flag ?? partition[0]?.name) === selector,
  );
  return {
    view: "lists",
    choices: {
      ...others,
      of: view,
      index: list?.answeredBy,
      [GIVEN + selector]: value,
    },
  };
}

/** @param {Overview} overview */
function render(overview) {
  const { view, choices } = addressed(overview);
  const views = viewsOf(overview);
  const [title, show] =
    views.find(([one]) => one.toLowerCase() === view) ?? views[0];
  fill(
    byId("views"),
    views.map(([one]) =>
      h(
        "a",
        {
          href: `#${one.toLowerCase()}`,
          "aria-current": one === title && "page",
        },
        one,
      ),
    ),
  );
  document.title = `${title} · leanindex`;
  return show(overview, choices);
}

loader(main)(
  () => call(`${CONSOLE}/overview`, {}),
  (/** @type {{body: Overview}} */ { body: overview }) => {
    fill(
      byId("target"),
      h(
        "code",
        { title: `This console works on ${overview.target}` },
        overview.target,
      ),
      overview.tables.some(({ draft }) => draft) && badge("outline", "Draft"),
      overview.writable
        ? badge("warn", "Can write")
        : badge("neutral", "Read-only"),
    );
    addEventListener("hashchange", () => {
      fill(main, render(overview));
      main.querySelector("h1")?.focus();
    });
    return render(overview);
  },
);
