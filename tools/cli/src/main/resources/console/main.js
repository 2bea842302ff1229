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

/** @import { Overview } from "./api.js" */

const VIEWS = new Map([
  ["queue", queueView],
  ["posts", postsView],
  ["indexes", inspectorView],
  ["cost", costView],
]);

const main = byId("view");

/** @param {Overview} overview */
function render(overview) {
  const { view, choices } = currentAddress();
  for (const link of document.querySelectorAll("nav a")) {
    const current =
      link.getAttribute("href") === `#${VIEWS.has(view) ? view : "queue"}`;
    link.ariaCurrent = current ? "page" : null;
    if (current) document.title = `${link.textContent} · leanindex`;
  }
  return (VIEWS.get(view) ?? queueView)(overview, choices);
}

loader(main)(
  () => call(`${CONSOLE}/overview`, {}),
  (/** @type {{body: Overview}} */ { body: overview }) => {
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
