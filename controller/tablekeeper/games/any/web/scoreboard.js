// Any game on a TV: a card for each player's clock, or the whole score sheet, and the dice.

import { badge, icon } from "/static/art.js";
import { h, stylesheet } from "/static/dom.js";
import { nameOf } from "/static/names.js";
import { _, numeral } from "/static/text.js";
import { clockOf, sandOf } from "./clocks.js";
import { chart, rollNote, tray } from "./dice.js";
import { grid, playerOf, remark, times, usedRows } from "./sheets.js";

/** @import { Page } from "/static/page.js" */
/** @import { AnyGameView } from "/static/types.js" */

await stylesheet(new URL("scoreboard.css", import.meta.url));

const MOST_ROUNDS = 20;
const ROWS_UNDER_CARDS = 5;
const TIMES_OVER_CHART = 4;

/**
 * @param {AnyGameView} view
 * @param {{narrow: boolean, page: Page}} about
 */
export function scoreboard(view, { narrow, page }) {
  const { scene } = view;
  const over = view.phase === "over";
  const rows = scene.order === "buzzer" && !over ? [] : usedRows(view, MOST_ROUNDS);
  const timed = scene.clock !== "off" && !over;
  const withCards = rows.length === 0 || (timed && rows.length <= ROWS_UNDER_CARDS);
  const timesTaken = over && times(view);
  const crowded = timesTaken && !withCards && scene.players.length > TIMES_OVER_CHART;
  const beside = [
    !over && dice(view, page.connection.now()),
    timesTaken,
    scene.chart?.rolls > 0 && !crowded && chart(view),
  ].filter(Boolean);
  const sheet =
    rows.length > 0 &&
    h("section", { class: "panel any-whole" }, grid(view, rows, { clocks: timed && !withCards }));
  const seats = over ? scene.ranking : scene.players.map((player) => player.seat);
  const bare = !sheet && beside.length === 0;
  const across = bare && seats.length > 4 ? Math.ceil(seats.length / 2) : seats.length;
  const cards = seats.map((seat) => card(view, seat));
  const digits = Math.max(...seats.map((seat) => String(view.seats[seat - 1].score).length), 5);
  return h(
    "div",
    { class: ["any-board", narrow && "upright", bare && "bare", !withCards && "full"] },
    withCards &&
      h("ul", { class: "any-cards", style: { "--seats": across, "--digits": digits } }, cards),
    !bare && h("div", { class: "any-panels" }, sheet, beside.length > 0 && h("div", {}, beside)),
  );
}

/**
 * Other dice do not hide those that the turn has yet to score.
 * @param {AnyGameView} view
 * @param {number} now
 */
function dice(view, now) {
  const { roll, other_roll, rolls, most_rolls, scores_dice } = view.scene;
  const forOneTurn = most_rolls > 1 || scores_dice;
  const shown = [(forOneTurn ? rolls > 0 : !other_roll) && roll, other_roll].filter(Boolean);
  if (shown.length === 0 && !(forOneTurn && view.scene.dice)) return null;
  return h(
    "section",
    { class: ["felt any-table", shown.length > 1 && "two"], key: "dice" },
    shown.map((each) => [tray(view, each, now), rollNote(view, each)]),
  );
}

/**
 * @param {AnyGameView} view
 * @param {number} seat
 */
function card(view, seat) {
  const { scene } = view;
  const { score, clock } = view.seats[seat - 1];
  const { out } = playerOf(view, seat);
  const won = view.winners.includes(seat);
  const lit = won || view.turn === seat || (scene.asked.includes(seat) && !scene.scoreless);
  const time = clockOf(view, seat);
  const flagged = time && clock.flagged;
  const aside = remark(view, seat);
  const unscored = !scene.scored && (time || view.phase === "over" || scene.scoreless);
  return h(
    "li",
    {
      class: ["felt any-card", lit && "lit", out && "out", flagged && "flagged"],
      key: seat,
      "data-seat": seat,
      "aria-current": lit,
    },
    h("h2", {}, badge(seat), h("bdi", { class: "clipped" }, nameOf(view, seat))),
    won && icon("crown"),
    time,
    !unscored &&
      h(
        "b",
        { class: ["any-points", !time && "alone"] },
        h("span", { class: "unseen" }, _("Score"), " "),
        numeral(score),
      ),
    aside && h("small", {}, aside),
    sandOf(view, seat),
  );
}
