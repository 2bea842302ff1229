// The form that creates a ticket.
import { post } from "../api.js";
import { form, labelled, perform, select, valuesOf } from "../controls.js";
import { fill, h } from "../dom.js";

/**
 * @param {import("../api.js").Overview} overview
 * @param {(ticket: import("./queue.js").Ticket) => void} created
 */
export function newTicketDialog(overview, created) {
  const priorities = overview.resources
    .find((entity) => entity.name === "tickets")
    ?.fields.find((field) => field.name === "priority")?.choices;
  const problem = h("p", { class: "problem", role: "alert" });
  const submit = h("button", { class: "primary" }, "Create ticket");
  // Sending the same input again, after an answer was lost, must not make a second ticket.
  let attempt = crypto.randomUUID();
  const renew = () => (attempt = crypto.randomUUID());

  async function create() {
    const ticket = await post(`${overview.apiPath}/tickets`, valuesOf(fields), {
      headers: { "Idempotency-Key": attempt },
    });
    fields.reset();
    dialog.close();
    created(ticket);
  }

  const fields = form(
    { input: renew },
    () => perform(submit, create, (message) => fill(problem, message)),
    h("h2", { id: "new-ticket" }, "New ticket"),
    labelled("Subject", h("input", { name: "subject", required: true })),
    h(
      "div",
      { class: "pair" },
      labelled("Customer", h("input", { name: "customerId", required: true })),
      labelled(
        "Priority",
        select(priorities ?? [], "normal", { name: "priority" }),
      ),
    ),
    labelled(
      "Description (optional)",
      h("textarea", { name: "description", rows: 4 }),
    ),
    problem,
    h(
      "div",
      { class: "buttons" },
      h("button", { type: "button", click: () => dialog.close() }, "Cancel"),
      submit,
    ),
  );
  const dialog = h(
    "dialog",
    { "aria-labelledby": "new-ticket", close: () => fill(problem) },
    fields,
  );
  return dialog;
}
