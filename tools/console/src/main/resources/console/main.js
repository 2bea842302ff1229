// Shows the view that the address names.
import { currentAddress } from "./address.js";
import { CONSOLE, call } from "./api.js";
import { badge } from "./controls.js";
import { byId, fill, h } from "./dom.js";
import { loader } from "./panels.js";
import { costView } from "./views/cost.js";
import { inspectorView } from "./views/inspector.js";
import { postsView } from "./views/posts.js";
import { queueView } from "./views/queue.js";

/** @import { Overview, Query } from "./api.js" */

/** @typedef {(overview: Overview, choices: Query) => HTMLElement[]} View */

/** The built-in tables have a view each. */
const TABLE_OF_VIEW = new Map([
  ["queue", "tickets"],
  ["posts", "posts"],
]);

/** @type {Map<string, View>} The first is the default. */
const views = new Map([
  ["queue", queueView],
  ["posts", postsView],
  [
    "indexes",
    (overview, choices) =>
      inspectorView(overview, { table: "tickets", ...choices }),
  ],
  ["cost", costView],
]);

const main = byId("view");

/** @param {Overview} overview */
function dropViewsOfAbsentTables(overview) {
  for (const [view, table] of TABLE_OF_VIEW) {
    if (
      overview.fromFile ||
      !overview.tables.some(({ name }) => name === table)
    ) {
      views.delete(view);
      document.querySelector(`nav a[href="#${view}"]`)?.remove();
    }
  }
}

/** @param {Overview} overview */
function render(overview) {
  const { view, choices } = currentAddress();
  const [name, show] =
    [...views].find(([name]) => name === view) ?? [...views][0];
  for (const link of document.querySelectorAll("nav a")) {
    const current = link.getAttribute("href") === `#${name}`;
    link.ariaCurrent = current ? "page" : null;
    if (current) document.title = `${link.textContent} · leanindex`;
  }
  return show(overview, choices);
}

loader(main)(
  () => call(`${CONSOLE}/overview`, {}),
  (/** @type {{body: Overview}} */ { body: overview }) => {
    dropViewsOfAbsentTables(overview);
    fill(
      byId("target"),
      h(
        "code",
        { title: "The DynamoDB that this console works on" },
        overview.target,
      ),
      !overview.writable && badge("warn", "Read-only"),
    );
    addEventListener("hashchange", () => {
      fill(main, render(overview));
      main.querySelector("h1")?.focus();
    });
    return render(overview);
  },
);
