// One seat: its name, the plate with its pad, button, light and keypad, and its hints.

import { badge } from "/static/art.js";
import { h } from "/static/dom.js";
import { _, numeral } from "/static/text.js";
import { slip } from "./hints.js";
import { keypad, pad, pushButton } from "./keys.js";

/** @import { SeatView } from "/static/types.js" */
/** @import { Table } from "./main.js" */

const NAME_LIMIT = 40;
const LIGHTS = {
  dark: _("The light is off"),
  lit: _("The light is on"),
  blinking: _("The light is blinking"),
};

/**
 * @param {Table} table
 * @param {SeatView} seat
 */
export function seat(table, seat) {
  const { view, top } = table;
  const { number, name, joined } = seat;
  const idle = !joined && view.phase !== "lobby" && !view.menu;
  const won = view.winners.includes(number);
  const hand = {
    "data-spot": `hand-${number}`,
    "data-label": _("in {player}'s hand", { player: name }),
    "data-shape": "faint",
  };
  return h(
    "section",
    {
      key: number,
      class: ["seat", joined && "joined", idle && "idle", won && "won"],
      "data-seat": number,
      style: { "--place": `s${number}` },
      "aria-label": name,
    },
    h("header", {}, badge(number), nameField(table, seat), standing(view, seat, won)),
    plate(table, seat),
    h(
      "div",
      { class: "tray" },
      h("div", { class: "hand", ...hand }),
      joined && top.belongings(view, seat),
    ),
    slip(table, seat),
  );
}

function nameField(table, { number, name }) {
  const onchange = async ({ target }) => {
    const renamed = target.value.trim() && (await table.act(`name ${number} ${target.value}`));
    if (!renamed) target.value = name;
  };
  const label = _("The name at seat {number}", { number });
  return h("input", {
    value: name,
    maxlength: NAME_LIMIT,
    "aria-label": label,
    title: _("Type a name"),
    onchange,
  });
}

function standing(view, { joined, score, phoned }, won) {
  const playing = joined && view.phase !== "lobby";
  const points = [`${view.score_label} `, h("b", {}, numeral(score))];
  return [
    phoned && h("span", { class: "tag" }, _("Phone")),
    won && h("span", { class: "tag gold" }, "★ ", _("Winner")),
    joined && !playing && h("span", { class: "tag gold" }, _("Joined")),
    playing && score !== null && h("span", { class: "score" }, points),
  ];
}

function plate(table, seat) {
  const { number, name: player, question } = seat;
  const offer = question.actions.find((action) => action.id === "big");
  const pulled = table.virtual.unplugged.includes(`seat-${number}`);
  const big = {
    class: ["big", offer && "offered"],
    title: offer?.label,
    "aria-label": _("{player}'s big button", { player }),
  };
  const cable = {
    class: "cable",
    title: pulled ? _("Plug the cable in") : _("Pull the cable out"),
    tabindex: -1,
  };
  const keysLabel = _("{player}'s keypad: type digits, * and #", { player });
  return h(
    "div",
    { class: ["plate", pulled && "pulled"] },
    pad(table, number, _("on {player}'s pad", { player })),
    h("div", { class: "buttons" }, led(table, number), pushButton(table, `press ${number}`, big)),
    keypad(table, number, keysLabel, pulled ? undefined : seat),
    pushButton(
      table,
      `${pulled ? "plug" : "unplug"} seat-${number}`,
      cable,
      pulled && h("span", {}, _("Unplugged")),
    ),
  );
}

/** It blinks with the very milliseconds that the node was given. */
function led({ lights, virtual }, number) {
  const [on, off] = virtual.off ? [0, 0] : lights[number];
  const share = `${(100 * on) / (on + off || 1)}%`;
  const style = { "--period": `${on + off}ms`, "--duty": `linear(0 0% ${share}, 1 ${share} 100%)` };
  const state = on ? (off ? "blinking" : "lit") : "dark";
  return h(
    "span",
    { class: ["led", state], role: "img", "aria-label": LIGHTS[state], style },
    h("i"),
  );
}
