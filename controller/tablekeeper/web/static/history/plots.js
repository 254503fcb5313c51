// The history's plots. Each also says its figures in words, or stands beside a table of them.

/** @import { Month, PlayPage, WinningScore } from "../types.js" */

import { h, svg } from "../dom.js";
import { axis, plotOfTotals } from "../standings.js";
import { _, language } from "../text.js";
import { day, figure, playCount } from "./parts.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [400, 170, 52, 392, 12, 140];
/** @type {[number, number, number, number]} */
const FRAME = [LEFT, RIGHT, TOP, BOTTOM];

const plot = (inWords, ...drawing) =>
  h(
    "div",
    { class: "plot" },
    svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, "aria-hidden": true }, drawing),
    h("p", { class: "unseen" }, inWords.join("; ")),
  );

/** @param {Month[]} months */
export function monthsPlot(months) {
  const { y, grid } = axis([0, ...months.map((month) => month.plays)], 3, FRAME);
  const width = (RIGHT - LEFT) / months.length;
  const named = (month, style) =>
    new Date(`${month}-15`).toLocaleDateString(language, { month: style });
  const column = ({ month, plays, won }, index) => {
    const x = LEFT + width * index;
    const bar = (kind, count) =>
      svg("rect", {
        class: kind,
        x: x + 4,
        width: width - 8,
        y: y(count),
        height: y(0) - y(count),
        rx: 2,
      });
    const initial = svg(
      "text",
      { class: "tick", x: x + width / 2, y: HEIGHT - 8 },
      named(month, "narrow"),
    );
    return [bar("played", plays), bar("victories", won), initial];
  };
  const inWords = months.map(({ month, plays }) => `${named(month, "long")}: ${playCount(plays)}`);
  return [
    plot(inWords, grid, months.map(column)),
    legend(["victories", _("Won")], ["played", _("Played")]),
  ];
}

/** @param {WinningScore[]} scores The oldest first. */
export function scoresPlot(scores) {
  const { y, grid } = axis(
    scores.map(({ score }) => score),
    3,
    FRAME,
  );
  const x = (index) => LEFT + 8 + ((RIGHT - LEFT - 16) * index) / (scores.length - 1);
  const points = scores.map(({ score }, index) => [x(index), y(score)]);
  const date = (kind, at, { started }) =>
    svg("text", { class: `tick ${kind}`, x: at, y: HEIGHT - 6 }, day(started));
  return plot(
    scores.map(({ started, score }) => `${day(started)}: ${figure(score)}`),
    grid,
    svg("polyline", { class: "trend", points: points.join(" ") }),
    points.map(([cx, cy]) => svg("circle", { class: "victories", cx, cy, r: 4 })),
    [date("first", LEFT, scores[0]), date("left", RIGHT, scores.at(-1))],
  );
}

/**
 * Each seat's running total.
 * @param {number[]} seats
 * @param {PlayPage["sheet"]} rows
 */
export function racePlot(seats, rows) {
  const totals = Object.fromEntries(seats.map((seat) => [seat, 0]));
  const rounds = rows.map(({ cells }, index) => {
    for (const seat of seats) totals[seat] += cells[seat] ?? 0;
    return { round: index + 1, scores: { ...totals } };
  });
  return h("div", { class: "plot" }, plotOfTotals(seats, rounds));
}

/** @param {...[string, number]} shares Each one's kind and size. */
export const bar = (...shares) =>
  h(
    "span",
    { class: "bar", "aria-hidden": true },
    shares.map(([kind, size]) => size > 0 && h("i", { class: kind, style: { flex: size } })),
  );

/** @param {...[string, string]} keys Each one's kind and label. */
export const legend = (...keys) =>
  h(
    "p",
    { class: "legend hint", "aria-hidden": true },
    keys.map(([kind, label]) => h("span", {}, h("i", { class: kind }), label)),
  );
