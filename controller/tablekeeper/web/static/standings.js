// Who is playing, with their scores, and the plot of those over the rounds.

/** @import { View } from "/static/types.js" */

import { badge, icon, markAt } from "./art.js";
import { h, svg } from "./dom.js";
import { nameOf } from "./names.js";
import { _, language, numeral } from "./text.js";

export const players = (view) => view.seats.filter((seat) => seat.joined);

export function standings(page) {
  const { view } = page;
  const playing = view.phase !== "lobby";
  const row = ({ number, score }) => {
    const [won, toPlay] = [view.winners.includes(number), view.turn === number];
    const note = playing && page.part().note?.(view, number);
    return h(
      "li",
      { key: number, class: won && "won", "aria-current": toPlay },
      badge(number),
      h(
        "span",
        { class: "who" },
        h("bdi", {}, nameOf(view, number)),
        members(page, number),
        note && h("small", {}, note),
      ),
      won && h("span", { class: "crown", role: "img", "aria-label": _("Winner") }, icon("crown")),
      playing && h("b", { class: "score" }, score === null ? faceDown() : numeral(score)),
    );
  };
  return h(
    "section",
    { class: "panel standings", key: "standings" },
    h("h2", {}, _("Players"), playing && h("small", {}, view.score_label)),
    h("ul", {}, (view.phase === "over" ? ranked(page) : players(view)).map(row)),
  );
}

/** Of a team whose name does not list them all. */
export function members({ view, company }, seat) {
  const names = company.teams[seat] ?? [];
  const listed = names.every((name) => view.seats[seat - 1].name.includes(name));
  return !listed && h("small", { class: "members" }, h("bdi", {}, names.join(", ")));
}

const faceDown = () =>
  h("span", { class: "face-down", role: "img", "aria-label": _("Face down") }, "?");

function ranked(page) {
  const { view } = page;
  const own = page.part().ranking?.(view);
  if (own) return own.map((seat) => view.seats[seat - 1]);
  const won = (seat) => Number(view.winners.includes(seat.number));
  return players(view).sort((a, b) => won(b) - won(a) || b.score - a.score);
}

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM, MARK] = [400, 220, 44, 348, 16, 188, 27];
/** For the players in turn, so that two always get the plainest lines. */
const DASHES = ["none", "10 6", "1 7", "14 6 1 6", "5 7", "22 7", "1 6 1 12", "10 6 1 6 1 6"];

/** @param {View} view */
export function plot(view) {
  const secret = players(view).some((seat) => seat.score === null);
  const rows = [...new Map(view.sheet.map((row) => [row.round, row])).values()];
  const seats = players(view).map((seat) => seat.number);
  const blank = secret
    ? _("The totals lie face down until the end.")
    : _("This fills in as rounds are played.");
  return h(
    "section",
    { class: "panel plot", key: "plot" },
    h("h2", {}, _("Round by round"), h("small", {}, view.score_label)),
    rows.length
      ? [plotOfTotals(seats, rows), inWords(view, rows)]
      : h("p", { class: "blank" }, blank),
  );
}

/**
 * @param {number[]} seats
 * @param {{round: number, scores: Record<string, number>}[]} played
 */
export function plotOfTotals(seats, played) {
  const start = { round: 0, scores: Object.fromEntries(seats.map((seat) => [seat, 0])) };
  const rows = played[0].round === 1 ? [start, ...played] : played;
  const [first, last] = [rows[0].round, rows.at(-1).round];
  const scores = rows.flatMap((row) => Object.values(row.scores));
  const { y, grid } = axis(scores, 4, [LEFT, RIGHT, TOP, BOTTOM]);
  const x = (round) => LEFT + ((RIGHT - LEFT) * (round - first)) / Math.max(1, last - first);
  const points = (seat) => rows.map((row) => `${x(row.round)},${y(row.scores[seat])}`).join(" ");
  return svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, "aria-hidden": true },
    grid,
    multiples(roundStep(last - first, 8), Math.max(1, first), last).map((round) =>
      svg("text", { class: "tick", x: x(round), y: HEIGHT - 8 }, round),
    ),
    seats.map((seat, index) =>
      svg("polyline", {
        "data-seat": seat,
        points: points(seat),
        "stroke-dasharray": DASHES[index],
      }),
    ),
    labels(seats.map((seat) => ({ seat, end: y(rows.at(-1).scores[seat]) }))),
  );
}

/** Each line ends in its seat's mark, moved aside where they would overlap. */
function labels(ends) {
  let floor = TOP - MARK;
  ends.sort((a, b) => a.end - b.end);
  return ends.map(({ seat, end }, index) => {
    floor = Math.min(Math.max(end, floor + MARK), HEIGHT - MARK * (ends.length - index - 0.5));
    const lead = svg("path", {
      class: "lead",
      "data-seat": seat,
      d: `M${RIGHT} ${end}L${RIGHT + 24} ${floor}`,
    });
    return [lead, markAt(seat, RIGHT + 36, floor, MARK)];
  });
}

/** An upright axis of about `steps` round figures for these values, and where on it a value lies. */
export function axis(/** @type {number[]} */ values, steps, [left, right, top, bottom]) {
  const step = roundStep(Math.max(...values) - Math.min(...values), steps);
  const low = Math.floor(Math.min(...values) / step) * step;
  const high = Math.max(low + step, Math.ceil(Math.max(...values) / step) * step);
  const y = (value) => bottom - ((bottom - top) * (value - low)) / (high - low);
  const notation = step < 1000 ? "standard" : "compact";
  const short = new Intl.NumberFormat(language, { notation, useGrouping: false });
  const grid = multiples(step, low, high).map((value) => [
    svg("path", { class: "grid", d: `M${left} ${y(value)}H${right}` }),
    svg("text", { class: "tick left", x: left - 8, y: y(value) + 5 }, numeral(short.format(value))),
  ]);
  return { y, grid };
}

function roundStep(span, most) {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, span / most)));
  return [1, 2, 5, 10].map((each) => each * power).find((step) => span / step <= most);
}

function multiples(step, low, high) {
  const first = Math.ceil(low / step);
  return Array.from(
    { length: Math.floor(high / step) - first + 1 },
    (_, index) => (first + index) * step,
  );
}

/** @param {View} view */
function inWords(view, rows) {
  const line = (seat) => `${seat.name}: ${rows.map((row) => row.scores[seat.number]).join(", ")}.`;
  return h("p", { class: "unseen" }, players(view).map(line).join(" "));
}
