// The scores by round, and the time that each player took.

import { badge, named } from "/static/art.js";
import { h } from "/static/dom.js";
import { clockTime } from "/static/hourglass.js";
import { _, numeral } from "/static/text.js";

/** @import { AnyGameView } from "/static/types.js" */

const heading = (title) => h("th", { scope: "col" }, title);

/**
 * What each seat got in each round, newest first, under the totals. Null before the first score.
 * @param {AnyGameView} view
 */
export function sheet(view, most = view.sheet.length) {
  if (view.sheet.length === 0) return null;
  const seats = view.scene.players.map((player) => player.seat);
  const row = ({ round, scores, detail }, index) => {
    // The totals also hold corrections, but the round before the oldest may be off the sheet.
    const before = view.sheet[index - 1]?.scores;
    const points = (seat) =>
      before ? scores[seat] - before[seat] || detail.points[seat] : detail.points[seat];
    const cell = (seat) => h("td", {}, numeral(points(seat) ?? "–"));
    return h("tr", { key: round }, h("th", { scope: "row" }, round), seats.map(cell));
  };
  const total = (seat) => h("td", {}, numeral(view.seats[seat - 1].score));
  const { target } = view.scene;
  return h(
    "section",
    { class: "panel any-sheet", key: "sheet" },
    h(
      "h2",
      {},
      _("Scores by round"),
      target > 0 && h("small", {}, _("It ends at {target}.", { target })),
    ),
    h(
      "table",
      {},
      h("thead", {}, h("tr", {}, [_("Round"), ...seats.map((seat) => badge(seat))].map(heading))),
      h(
        "tbody",
        {},
        h("tr", { class: "any-totals" }, h("th", { scope: "row" }, _("Total")), seats.map(total)),
        view.sheet.map(row).slice(-most).reverse(),
      ),
    ),
  );
}

/**
 * Null if nobody had a turn.
 * @param {AnyGameView} view
 */
export function times(view) {
  const { players } = view.scene;
  if (!players.some((player) => player.longest > 0)) return null;
  const time = (seconds) => h("td", {}, clockTime(Math.round(seconds)));
  const row = ({ seat, turns, longest }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, named(view, seat)),
      h("td", {}, turns),
      time(view.seats[seat - 1].clock.used),
      time(longest),
    );
  return h(
    "section",
    { class: "panel any-sheet any-times", key: "times" },
    h("h2", {}, _("Time")),
    h(
      "table",
      {},
      h(
        "thead",
        {},
        h("tr", {}, [_("Player"), _("Turns"), _("Time used"), _("Longest turn")].map(heading)),
      ),
      h("tbody", {}, players.map(row)),
    ),
  );
}
