// Any game's part of the seat's page, the scoreboard and the Judge's page.

import { badge, drawn, icon } from "/static/art.js";
import { h, stylesheet } from "/static/dom.js";
import { clockTime } from "/static/hourglass.js";
import { nameOf } from "/static/names.js";
import { _, numeral } from "/static/text.js";
import { clockOf, sandOf } from "./clocks.js";
import { chart, lastRoll, rollNote, tray } from "./dice.js";
import { sheet, times } from "./sheets.js";

/** @import { AnyGameView } from "/static/types.js" */

await stylesheet(new URL("pages.css", import.meta.url));

const ROUNDS_ON_A_TV = 5;
const SPOKEN = ["buzz", "cleared", "drawn", "reversed", "dropped-out", "came-back"];
const PICTURES = {
  "who-starts": "M8.5 8.5a3.5 3.5 0 1 1 5 3.2c-1 .5-1.5 1.2-1.5 2.8M12 19v.1",
  reverse: "M4 8h15m-4-4 4 4-4 4M20 16H5m4-4-4 4 4 4",
  "no-points": "M12 4a5 8 0 1 0 .01 0",
};

export { seatPage } from "./seat.js";

export const loadRulesEditor = () => import("./presets.js");

export const picture = (name) => (Object.hasOwn(PICTURES, name) ? drawn(PICTURES[name]) : null);

export const rulesLabel = () => _("Make or change a preset");

/** @param {AnyGameView} view */
export const ranking = (view) => view.scene.ranking;

/**
 * A seat that keeps its time from turn to turn is told how much it has.
 * @param {{kind: string, text: string, detail?: any}} event
 * @param {AnyGameView} view
 */
export function spoken({ kind, text, detail }, view) {
  const left = detail?.seconds_left;
  if (kind === "turn" && left > 0 && view.scene?.clock !== "turn") {
    return `${text} ${_("{time} left.", { time: clockTime(left) })}`;
  }
  return SPOKEN.includes(kind) ? text : undefined;
}

/** @param {AnyGameView} view */
export function note(view, seat) {
  if (view.phase === "over") return null;
  const { out } = view.scene.players.find((player) => player.seat === seat);
  if (out) return _("Dropped out");
  const waited = view.scene.asked.includes(seat)
    ? _("Still to score")
    : view.turn === seat && _("Playing");
  const clock = clockOf(view, seat);
  return [clock, clock && waited && " · ", waited];
}

/** @param {AnyGameView} view */
export function scoreboard(view, { narrow, page }) {
  const { scene } = view;
  const over = view.phase === "over";
  const roll = !over && lastRoll(view);
  const panels = [
    roll &&
      h(
        "section",
        { class: "felt any-table", key: "dice" },
        tray(view, roll, page.connection.now()),
        rollNote(view, roll),
      ),
    over && times(view),
    scene.chart?.rolls > 0 && chart(view),
    sheet(view, narrow ? undefined : ROUNDS_ON_A_TV),
  ].filter(Boolean);
  const seats = over ? scene.ranking : scene.players.map((player) => player.seat);
  return h(
    "div",
    {
      class: ["any-board", narrow && "upright", panels.length === 0 && "bare"],
      style: { "--seats": seats.length },
    },
    h(
      "ul",
      { class: "any-cards" },
      seats.map((seat) => card(view, seat)),
    ),
    panels.length > 0 && h("div", { class: "any-panels" }, panels),
  );
}

/** @param {AnyGameView} view */
function card(view, seat) {
  const { scene } = view;
  const { score, clock } = view.seats[seat - 1];
  const { out } = scene.players.find((player) => player.seat === seat);
  const won = view.winners.includes(seat);
  const lit = won || view.turn === seat || scene.asked.includes(seat);
  const time = clockOf(view, seat);
  const flagged = time && clock.flagged;
  return h(
    "li",
    {
      class: ["felt any-card", lit && "lit", out && "out", flagged && "flagged"],
      key: seat,
      "data-seat": seat,
      "aria-current": lit,
    },
    h(
      "h2",
      { class: "named" },
      badge(seat),
      h("bdi", {}, nameOf(view, seat)),
      won && icon("crown"),
    ),
    time,
    (scene.scored || !time) &&
      h(
        "b",
        { class: ["any-points", !time && "alone"] },
        h("span", { class: "unseen" }, _("Score"), " "),
        numeral(score),
      ),
    out && h("small", {}, _("Dropped out")),
    sandOf(view, seat),
  );
}
