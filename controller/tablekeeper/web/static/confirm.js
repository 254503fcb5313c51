// Asks before something is lost.

import { h, stylesheet } from "./dom.js";
import { guardingTaps } from "./tap-guard.js";
import { _ } from "./text.js";

/**
 * Resolves to whether an action may go ahead. One that cannot be undone asks first.
 * @param {{label: string, warning?: string}} action
 */
export const goAhead = async ({ label, warning }) =>
  !warning || confirmed({ question: _("This cannot be undone"), loss: warning, action: label });

/**
 * Resolves to whether the user agreed. Escape, Back and a tap outside all mean no.
 *
 *     await confirmed({ question: _("Turn phones off?"), loss: _("Every phone …"), action: _("Turn them off") })
 */
export const confirmed = async ({ question, loss, action }) =>
  (await modal({ question, about: loss, action })) === "yes";

/**
 * Resolves to "yes" for its `action`, to "done" once `until` has resolved, and otherwise to "".
 * @param {{question: string, about?: string, action?: string, dismiss?: string, until?: Promise<void>}} what
 */
export async function modal({ question, about, action, dismiss = _("Cancel"), until }) {
  await stylesheet("/static/confirm.css");
  if (document.querySelector("dialog.confirm")) return "";
  const answer = (value) => () => dialog.close(value);
  const dialog = h(
    "dialog",
    {
      class: "confirm",
      role: "alertdialog",
      "aria-labelledby": "confirm-question",
      "aria-describedby": "confirm-loss",
    },
    h(
      "div",
      {},
      h("h2", { id: "confirm-question" }, question),
      h("p", { id: "confirm-loss" }, about),
      action &&
        h("button", { class: "button danger", type: "button", onclick: answer("yes") }, action),
      h(
        "button",
        { class: "button quiet", type: "button", autofocus: true, onclick: answer("") },
        dismiss,
      ),
    ),
  );
  // The second half of a double tap must not dismiss the question either.
  dialog.onclick = (event) => event.target === dialog && event.detail < 2 && dialog.close();
  const cancel = answer("");
  addEventListener("popstate", cancel);
  guardingTaps(() => document.body.appendChild(dialog).showModal());
  until?.then(answer("done"));
  await new Promise((closed) => dialog.addEventListener("close", closed));
  removeEventListener("popstate", cancel);
  guardingTaps(() => dialog.remove());
  return dialog.returnValue;
}
