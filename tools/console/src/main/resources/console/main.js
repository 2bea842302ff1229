// Shows the view that the address names.
import { Place, currentAddress, lastAddressOf } from "./address.js";
import { CONSOLE, call } from "./api.js";
import { badge } from "./controls.js";
import { byId, fill, h } from "./dom.js";
import { loader } from "./panels.js";
import { costView } from "./views/cost.js";
import { inspectorView } from "./views/inspector.js";
import { itemView } from "./views/item-lookup.js";
import { listsView } from "./views/lists.js";
import { hasQueue, queueView } from "./views/queue.js";

/** @import { Overview, Query } from "./api.js" */

/** @typedef {(overview: Overview, place: Place) => HTMLElement[]} View */

const main = byId("view");

/** Keeps the place in the view that is shown, and what was typed there. */
let leave = () => {};

/**
 * @param {Overview} overview
 * @returns {[title: string, View, usual?: Query][]} The first is the default.
 */
const viewsOf = (overview) =>
  hasQueue(overview)
    ? [
        ["Queue", queueView],
        ["Lists", listsView],
        ["Item", itemView, { of: "tickets" }],
        ["Indexes", inspectorView, { table: "tickets" }],
        ["Cost", costView],
      ]
    : [
        ["Lists", listsView],
        ["Item", itemView],
        ["Indexes", inspectorView],
        ["Cost", costView],
      ];

/** @param {Overview} overview */
function render(overview) {
  leave();
  const { view, choices } = currentAddress();
  const views = viewsOf(overview);
  const [title, show, usual] =
    views.find(([one]) => one.toLowerCase() === view) ?? views[0];
  fill(
    byId("views"),
    views.map(([one]) =>
      h(
        "a",
        {
          href: lastAddressOf(one.toLowerCase()),
          click: (event) => one === title && event.preventDefault(),
          "aria-current": one === title && "page",
        },
        one,
      ),
    ),
  );
  document.title = `${title} · leanindex`;
  const place = new Place(title.toLowerCase(), { ...usual, ...choices });
  const parts = show(overview, place);
  place.return(parts);
  leave = () => place.leave(parts);
  return parts;
}

addEventListener("pagehide", () => leave());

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
