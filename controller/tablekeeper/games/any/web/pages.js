// Any game's part of the seat's page, the scoreboard and the Judge's page.

import { drawn } from "/static/art.js";
import { stylesheet } from "/static/dom.js";
import { clockTime } from "/static/hourglass.js";
import { _ } from "/static/text.js";
import { scoreSheet } from "./cells.js";
import { clockOf } from "./clocks.js";
import { latecomer, orderOfPlay, quizButtons, whoWon } from "./rulings.js";
import { remark } from "./sheets.js";

/** @import { Page } from "/static/page.js" */
/** @import { AnyGameView } from "/static/types.js" */

await Promise.all(
  ["pages.css", "sheet.css"].map((name) => stylesheet(new URL(name, import.meta.url))),
);

const SPOKEN = [
  "buzz",
  "cleared",
  "drawn",
  "reversed",
  "dropped-out",
  "came-back",
  "passed",
  "all-passed",
  "order",
  "joined",
  "wrong",
  "lost",
];
const PICTURES = {
  "who-starts": "M8.5 8.5a3.5 3.5 0 1 1 5 3.2c-1 .5-1.5 1.2-1.5 2.8M12 19v.1",
  reverse: "M4 8h15m-4-4 4 4-4 4M20 16H5m4-4-4 4 4 4",
  pass: "M5 5l8 7-8 7M18 5v14",
  "no-points": "M12 4a5 8 0 1 0 .01 0",
};

export { seatPage } from "./seat.js";

/** A phone has no use for it. */
export const scoreboard =
  location.pathname === "/scoreboard" ? (await import("./scoreboard.js")).scoreboard : undefined;

export const picture = (name) => (Object.hasOwn(PICTURES, name) ? drawn(PICTURES[name]) : null);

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

/**
 * @param {AnyGameView} view
 * @param {number} seat
 */
export function note(view, seat) {
  if (view.phase === "over") return null;
  const asked = view.scene.asked.includes(seat) && !view.scene.scoreless;
  const words =
    remark(view, seat) || (asked ? _("Still to score") : view.turn === seat && _("Playing"));
  const clock = clockOf(view, seat);
  return [clock, clock && words && " · ", words];
}

/** @param {Page} page */
export function judgePanels(page) {
  const asks = page.view.undecided || page.view.scene.scoreless;
  const won = whoWon(page);
  return [
    quizButtons(page),
    asks && won,
    scoreSheet(page),
    orderOfPlay(page),
    latecomer(page),
    !asks && won,
  ];
}
