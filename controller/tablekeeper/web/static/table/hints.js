// The slip that says what a seat can do next. It comes from the seat's question.

import { h } from "/static/dom.js";
import { _ } from "/static/text.js";
import { pushButton } from "./keys.js";

/** @import { SeatView } from "/static/types.js" */
/** @import { Table } from "./main.js" */

const SMALLEST_LETTERS = 9;
const TABLE_BUTTONS = ["menu", "roll", "glass"];

/** The games are in the bar above. */
const choosesGame = (table, { icon }) =>
  table.view.phase === "lobby" && table.view.games.some(({ key }) => key === icon);
const hasKey = ({ id }) => id.length === 1 || id === "big";

/** An action that only a page can take, and that needs no text. */
export const hasNoKey = (table, action) =>
  !(hasKey(action) || TABLE_BUTTONS.includes(action.id)) &&
  !(action.takes_text || choosesGame(table, action));

/** Digits whose icons are of one of the top's `keyGroups` share a line. */
function lines(actions, keyGroups) {
  const groups = new Map();
  for (const action of actions) {
    const group = /\d/.test(action.id) && keyGroups[action.icon?.split("-")[0]];
    const key = group || action;
    groups.set(key, { group, actions: [...(groups.get(key)?.actions ?? []), action] });
  }
  return [...groups.values()];
}

function cap(table, seat, { id, label }) {
  const big = id === "big";
  const attributes = { class: big ? "dome" : "cap", title: label, "aria-label": label };
  const act = big ? `press ${seat}` : `keys ${seat} ${id}`;
  return pushButton(table, act, { ...attributes, tabindex: -1 }, !big && id);
}

function hint(table, seat, { group, actions }) {
  const choice = (action, words) => h("label", {}, cap(table, seat, action), h("span", {}, words));
  if (actions.length === 1) return h("li", { class: "hint" }, choice(actions[0], actions[0].label));
  const keys = actions.map((action) =>
    group.word ? choice(action, group.word(action)) : cap(table, seat, action),
  );
  return h("li", { class: "hint" }, h("span", {}, group.label), keys);
}

function link(table, seat, { id, label }) {
  const onclick = () => table.ask("answer", { seat, action: id });
  return h("li", { class: "hint" }, h("button", { class: "link", onclick }, label));
}

/**
 * What is typed here is pressed on the seat's keypad, in place of what that has gathered.
 * @param {Table} table
 * @param {SeatView} seat
 */
function numberBox(table, { number: seat, question: { number: ask }, typed }) {
  const onsubmit = (event) => {
    event.preventDefault();
    const keys = event.target.elements.entry.value.replace("-", "*");
    event.target.reset();
    table.act(`keys ${seat} ${typed ? "*" : ""}${keys}#`);
  };
  const onkeydown = (event) => {
    if (event.key !== "#") return;
    event.preventDefault();
    event.target.form.requestSubmit();
  };
  const field = h("input", {
    key: ask.label,
    name: "entry",
    value: typed,
    placeholder: ask.low >= 0 && ask.high < 1000 && `${ask.low}–${ask.high}`,
    inputmode: "numeric",
    autocomplete: "off",
    required: true,
    pattern: `${ask.signed ? "-?" : ""}[0-9]{1,${String(Math.max(999, ask.high)).length}}`,
    onkeydown,
  });
  const enter = h(
    "button",
    { class: "cap", "data-quick": true, "aria-label": _("Enter the number") },
    "#",
  );
  const form = h("form", { onsubmit }, h("label", {}, h("span", {}, ask.label), field), enter);
  return h("li", { key: "number", class: "hint" }, form);
}

/**
 * @param {Table} table
 * @param {SeatView} seat
 */
export function slip(table, seat) {
  const { view, virtual, top } = table;
  const { prompt, actions, number, light } = seat.question;
  if (virtual.unplugged.includes(`seat-${seat.number}`) && !seat.phoned) {
    const text = _("This keypad and pad are unplugged. Click “Unplugged” to plug them in.");
    return h("div", { class: "slip unplugged" }, h("p", {}, text));
  }
  const keyed = actions.filter((action) => hasKey(action) && !choosesGame(table, action));
  const links = view.phase === "lobby" ? [] : actions.filter((action) => hasNoKey(table, action));
  return h(
    "div",
    { class: ["slip", light] },
    h("p", {}, virtual.layout.prompts[seat.number] ?? prompt),
    h(
      "ul",
      {},
      number && numberBox(table, seat),
      lines(keyed, top.keyGroups).map((line) => hint(table, seat.number, line)),
      links.map((action) => link(table, seat.number, action)),
    ),
  );
}

/** Makes the lettering smaller on any slip that would be cut off. */
export function fitSlips() {
  for (const slip of document.querySelectorAll("div.slip")) {
    let size = parseFloat(getComputedStyle(slip).fontSize);
    while (slip.scrollHeight > slip.clientHeight && size > SMALLEST_LETTERS) {
      size -= 0.5;
      /** @type {HTMLElement} */ (slip).style.fontSize = `${size}px`;
    }
  }
}
