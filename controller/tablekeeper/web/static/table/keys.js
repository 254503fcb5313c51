// Keypads, buttons and pads. Each key and button carries the line of script that it stands for.

import { h } from "/static/dom.js";
import { _ } from "/static/text.js";
import { picture, stroke, svg } from "./svg.js";

const KEYS = [..."123456789*0#"];
const STAND_INS = { Enter: "#", Backspace: "*" };
const WAVES =
  "M15 13a10 10 0 0 0 0 14M9 8a17 17 0 0 0 0 24M33 13a10 10 0 0 1 0 14M39 8a17 17 0 0 1 0 24";

/** Like the real one, it takes every press, however quick. */
export function pushButton(table, words, attributes, ...children) {
  const onclick = () => table.act(words);
  return h(
    "button",
    { "data-act": words, "data-quick": true, onclick, ...attributes },
    ...children,
  );
}

/**
 * It is one stop for the Tab key, and the computer's own keys then work it.
 * @param {number | "table"} whose
 * @param {import("/static/types.js").SeatView} [seat] The seat whose useful keys light up.
 */
export function keypad(table, whose, label, seat) {
  const offers = new Map(seat?.question.actions.map((action) => [action.id, action.label]));
  const entering = (key) =>
    seat?.question.number && (/\d/.test(key) ? seat.question.light === "waited-for" : seat.typed);
  const key = (id) =>
    pushButton(
      table,
      `keys ${whose} ${id}`,
      {
        class: ["key", (offers.has(id) || entering(id)) && "offered"],
        tabindex: -1,
        title: offers.get(id),
        onfocus: ({ target }) => target.parentNode.focus(),
      },
      id,
    );
  const onkeydown = (event) => {
    const id = STAND_INS[event.key] ?? event.key;
    const act = id === "+" ? `press ${whose}` : KEYS.includes(id) && `keys ${whose} ${id}`;
    if (!act || event.repeat || event.metaKey || (event.ctrlKey && !event.altKey)) return;
    event.preventDefault();
    showPressed(act);
    table.act(act);
  };
  const attributes = { class: "keypad", role: "group", tabindex: 0, "aria-label": label };
  return h("div", { ...attributes, onkeydown }, KEYS.map(key));
}

/** @param {number | "table"} whose */
export function pad(table, whose, label) {
  const name = `pad-${whose}`;
  const spot = { "data-spot": name, "data-label": label, "data-arrange": "heap" };
  const dot = svg("circle", { cx: 24, cy: 20, r: 4, fill: "currentColor" });
  return h(
    "div",
    { class: ["pad", table.virtual.unplugged.includes(name) && "pulled"], ...spot },
    picture("waves", "0 0 48 40", dot, stroke(WAVES, 2.4)),
    h("span", {}, _("Pad")),
  );
}

/** Lights the key that an unseen finger pressed. */
export function showPressed(words) {
  const flash = {
    boxShadow: "0 0 0 4px #fff, 0 0 18px 8px #ffe9a8",
    filter: "brightness(1.6)",
    offset: 0,
  };
  for (const button of document.querySelectorAll("[data-act]:not(.hint *)")) {
    if (button.getAttribute("data-act") !== words) continue;
    button.animate([flash], { duration: 650, easing: "ease-in" });
  }
}
