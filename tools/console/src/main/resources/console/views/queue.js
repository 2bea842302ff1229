// The ticket queue, through the service's own API.
import { remember } from "../address.js";
import { call, post } from "../api.js";
import {
  announce,
  badge,
  form,
  grid,
  heading,
  labelled,
  perform,
  segmented,
  valuesOf,
  writeButton,
} from "../controls.js";
import { fill, h } from "../dom.js";
import { count, time } from "../format.js";
import { emptyState, pagedPanel } from "../panels.js";
import { itemLink } from "./item.js";
import { newTicketDialog } from "./new-ticket.js";
import { readSummary } from "./plan.js";

/** @import { Overview, Query } from "../api.js" */
/** @typedef {{ticketId: string} & Record<string, string | undefined>} Ticket Other writers may leave out any field. */

/** @type {Record<string, {label: string, empty: string, ask?: string}>} */
const LISTS = {
  open: { label: "Open", empty: "The queue is empty" },
  unassigned: { label: "Unassigned", empty: "No open ticket is unassigned" },
  assigneeId: {
    label: "Assignee",
    empty: "This assignee has no open tickets",
    ask: "Assignee id",
  },
  customerId: {
    label: "Customer",
    empty: "This customer has no tickets",
    ask: "Customer id",
  },
};

/** @type {Record<string, "warn" | "bad" | undefined>} */
const URGENCY = { high: "warn", urgent: "bad" };

/**
 * A user's own entity may be called tickets too, and has no such view.
 *
 * @param {Overview} overview
 */
export const hasQueue = ({ fromFile, resources }) =>
  !fromFile &&
  resources.some(
    ({ name, fields, actions, lists }) =>
      name === "tickets" &&
      fields.every((field) => field.key === (field.name === "ticketId")) &&
      ["resolve", "reopen"].every((action) => actions.includes(action)) &&
      Object.keys(LISTS).every((selector) =>
        lists.some(
          ({ flag, partition }) => (flag ?? partition[0]?.name) === selector,
        ),
      ),
  );

/**
 * @param {Overview} overview
 * @param {Query} choices
 */
export function queueView(overview, choices) {
  const path = `${overview.apiPath}/tickets`;
  const value = h("input", {
    name: "value",
    value: choices.value,
    placeholder: "Compared exactly",
  });
  const valueField = labelled("Value", value);
  const picker = form(
    { class: "toolbar", change: apply },
    apply,
    segmented(
      "Show",
      "list",
      Object.entries(LISTS).map(([name, { label }]) => [name, label]),
      choices.list,
    ),
    valueField,
    h("button", {}, "Refresh"),
  );
  const panel = pagedPanel("Tickets", null, readPage);
  const changed = h("tbody", { class: "changed" });

  /** @param {Event} [event] */
  function apply(event) {
    // Leaving the text field must not reload the rows under a click that is on its way to one.
    if (event?.target === value) return;
    const { ask } = LISTS[valuesOf(picker).list];
    valueField.hidden = value.disabled = !ask;
    fill(valueField.children[0], ask);
    remember("queue", valuesOf(picker));
    panel.restart();
  }

  /** @param {string | undefined} cursor */
  async function readPage(cursor) {
    const { list, value: wanted } = valuesOf(picker);
    const { ask, empty } = LISTS[list];
    if (ask && !wanted) {
      const content = emptyState(
        `Which ${ask.toLowerCase()}?`,
        "Type an id above and press Enter.",
      );
      return { content, summary: "nothing read" };
    }
    const { body, headers } = await call(path, {
      [list]: ask ? wanted : "true",
      cursor,
    });
    /** @type {Ticket[]} */
    const tickets = body.data;
    const table = grid(
      "Tickets",
      [
        "Ticket",
        "Customer",
        "Priority",
        "Status",
        "Assignee",
        "Opened",
        "Action",
      ],
      tickets.map(row),
    );
    const state = body.next
      ? emptyState("Nothing on this page", "The list goes on: press Next.")
      : emptyState(
          cursor ? "That was all" : empty,
          "A ticket is open until it is resolved or closed.",
        );
    return {
      content: h(
        "div",
        { class: "tickets" },
        table,
        tickets.length === 0 && state,
      ),
      summary: `${count(tickets.length, "ticket")} · ${readSummary(headers)}`,
      next: body.next,
      shown: () => {
        fill(changed);
        table.tHead?.after(changed);
      },
    };
  }

  /** @param {Ticket} ticket */
  function row(ticket) {
    const done = ticket.status === "resolved" || ticket.status === "closed";
    const [action, label, outcome] = done
      ? ["reopen", "Reopen", "Reopened"]
      : ["resolve", "Resolve", "Resolved"];
    const button = writeButton(
      label,
      {
        class: "small",
        "aria-label": `${label} ${ticket.ticketId}`,
        disabled: !overview.writable,
      },
      async () => {
        const now = await post(
          `${path}/${encodeURIComponent(ticket.ticketId)}/${action}`,
          {},
        );
        reveal(now, `${outcome} ${now.ticketId}.`)
          .lastElementChild?.querySelector("button")
          ?.focus();
      },
    );
    const urgency = URGENCY[ticket.priority ?? ""];
    return h(
      "tr",
      { "data-key": ticket.ticketId, class: done && "faded" },
      h(
        "th",
        { scope: "row" },
        h("div", { class: "title" }, ticket.subject ?? "(no subject)"),
        itemLink(overview, [ticket.ticketId], {
          of: "tickets",
          "key.ticketId": ticket.ticketId,
        }),
      ),
      h("td", {}, ticket.customerId),
      h(
        "td",
        {},
        urgency ? badge(urgency, ticket.priority ?? "") : ticket.priority,
      ),
      h(
        "td",
        {},
        ticket.status &&
          badge(
            done ? "outline" : ticket.status === "open" ? "good" : "neutral",
            ticket.status,
          ),
      ),
      h(
        "td",
        {},
        ticket.assigneeId ?? h("span", { class: "muted" }, "unassigned"),
      ),
      h(
        "td",
        { class: "when" },
        ticket.openedAt &&
          h("time", { title: ticket.openedAt }, time(ticket.openedAt)),
      ),
      h("td", { class: "action" }, button),
    );
  }

  /**
   * Shows a write's answer in place, or above the page. The list is not read again: the index may
   * lag, and a ticket that was resolved by mistake should stay at hand.
   *
   * @param {Ticket} ticket
   * @param {string} message
   */
  function reveal(ticket, message) {
    const fresh = row(ticket);
    const old = panel.element.querySelector(
      `tr[data-key="${CSS.escape(ticket.ticketId)}"]`,
    );
    if (old) old.replaceWith(fresh);
    else changed.prepend(fresh);
    fresh.classList.add("touched");
    announce(message);
    return fresh;
  }

  const claimant = h("input", {
    name: "assigneeId",
    required: true,
    placeholder: "Assignee id",
  });
  const claimButton = h("button", {}, "Claim oldest");
  const claim = form(
    { class: "toolbar", "aria-label": "Claim" },
    () =>
      perform(claimButton, async () => {
        const ticket = await post(`${path}/-/claim`, {
          assigneeId: claimant.value.trim(),
        });
        if (ticket)
          reveal(ticket, `${ticket.assigneeId} claimed ${ticket.ticketId}.`);
        else announce("No unassigned ticket is waiting.");
      }),
    labelled("Claim as", claimant),
    claimButton,
  );
  const dialog = newTicketDialog(overview, (ticket) =>
    reveal(ticket, `Created ${ticket.ticketId}.`),
  );

  apply();
  return [
    heading(
      "Queue",
      "Open tickets, oldest first, from a sparse index. Resolving one removes its key, and with it the row.",
      overview.writable &&
        h(
          "button",
          { class: "primary", click: () => dialog.showModal() },
          "New ticket",
        ),
    ),
    h("div", { class: "toolbar spread" }, picker, overview.writable && claim),
    panel.element,
    dialog,
  ];
}
