// What the history's pages share: figures in the reader's language, and small pieces of layout.

/** @import { Page } from "../page.js" */
/** @import { PlayLine, PlayerLine } from "../types.js" */

import { icon } from "../art.js";
import { h } from "../dom.js";
import { button, problem } from "../page.js";
import { _, allOf, language, ngettext, numeral } from "../text.js";

const FIRST_FEW = 8;

const decimal = new Intl.NumberFormat(language, { maximumFractionDigits: 2 });
const percent = new Intl.NumberFormat(language, { style: "percent" });

/** @param {number | null} number */
export const figure = (number) => (number === null ? "–" : numeral(decimal.format(number)));

/** @param {{won: number, decided: number}} totals */
export const winRate = ({ won, decided }) => (decided ? percent.format(won / decided) : "–");

/** @param {Intl.DateTimeFormatOptions} style */
export function dates(style) {
  const format = new Intl.DateTimeFormat(language, style);
  return (/** @type {number} */ seconds) => format.format(seconds * 1000);
}

export const day = dates({ dateStyle: "medium" });
export const timeOfDay = dates({ timeStyle: "short" });

/** @param {number} seconds */
export function length(seconds) {
  const total = Math.max(1, Math.round(seconds / 60));
  const time = { hours: Math.floor(total / 60), minutes: total % 60 };
  if (!time.minutes) return _("{hours} h", time);
  return time.hours ? _("{hours} h {minutes} min", time) : _("{minutes} min", time);
}

/** @param {number} count */
export const playCount = (count) =>
  ngettext("{count} play", "{count} plays", count, { count: figure(count) });

export const dotted = (...parts) => parts.flat().filter(Boolean).join(" · ");

export const crown = () =>
  h("span", { class: "crown", role: "img", "aria-label": _("Winner") }, icon("crown"));

/** What stands in for a page whose reply has not come. */
export const waiting = ({ error = "" }) =>
  error ? problem(error) : h("p", { class: "blank" }, _("Opening the history…"));

/** @param {string} text */
export const nothing = (text) => h("p", { class: "panel blank" }, text);

export const panel = (heading, remark, ...children) =>
  h("section", { class: "panel" }, h("h2", {}, heading, h("small", {}, remark)), children);

/** The top of a page about one thing. Each tile is a figure and its label. */
export function cover(title, about, ...tiles) {
  const tile = ([value, label]) => h("div", {}, h("dt", {}, label), h("dd", {}, value));
  return h(
    "section",
    { class: "felt cover" },
    h("h2", {}, h("bdi", {}, title)),
    h("p", { class: "hint" }, about),
    tiles.some(Boolean) && h("dl", { class: "tiles" }, tiles.filter(Boolean).map(tile)),
  );
}

/** A line of a list that leads to another page. */
export const line = (href, name, about, ...end) =>
  h(
    "li",
    { key: href },
    h(
      "a",
      { href },
      h("span", { class: "who" }, h("bdi", {}, name), h("small", {}, about)),
      ...end,
    ),
  );

const unfolded = new Set();

/**
 * The first few items, and a button for the rest if there are many.
 * @template T
 * @param {Page} page
 * @param {string} key
 * @param {T[]} items
 * @returns {[T[], any]}
 */
export function folded(page, key, items) {
  if (unfolded.has(key) || items.length <= FIRST_FEW + 2) return [items, null];
  const unfold = () => {
    unfolded.add(key);
    page.redraw();
  };
  const label = _("Show all {count}", { count: figure(items.length) });
  return [items.slice(0, FIRST_FEW), button(null, label, unfold, { class: "button quiet more" })];
}

/**
 * @param {{page: number, pages: number}} list
 * @param {(page: number) => string} addressOf
 * @param {[string, string]} labels
 */
export function pager({ page, pages }, addressOf, [before, after]) {
  const turn = (to, label) =>
    to >= 1 && to <= pages
      ? h("a", { class: "button quiet", href: addressOf(to), "data-quick": true }, label)
      : h("span", {});
  return (
    pages > 1 &&
    h(
      "nav",
      { class: "pager", "aria-label": _("Pages") },
      turn(page - 1, before),
      h("span", { class: "hint" }, _("{page} of {pages}", { page, pages })),
      turn(page + 1, after),
    )
  );
}

/**
 * The winners first, and then by score.
 * @param {PlayLine} play
 * @returns {PlayerLine[]}
 */
export function ranked({ players, wins }) {
  const merit = ({ score }) => (score === null ? -1e18 : wins === "lowest" ? -score : score);
  return [...players].sort((a, b) => Number(b.won) - Number(a.won) || merit(b) - merit(a));
}

const WITHOUT_RESULT = {
  ended: _("No result"),
  unfinished: _("Not finished"),
  unreadable: _("Its result is lost"),
};

/** @param {PlayLine} play */
export function outcome({ status, players, wins }) {
  if (status !== "finished") return WITHOUT_RESULT[status];
  const winners = players.filter((player) => player.won).map((player) => player.name);
  if (wins === "co-op" && !winners.length) return _("Lost together");
  if (wins === "co-op" && winners.length === players.length) return _("Won together");
  if (winners.length > 4) return ngettext("{count} winner", "{count} winners", winners.length);
  return winners.length ? _("Won by {players}", { players: allOf(winners) }) : _("Nobody won");
}

/** @param {PlayLine} play */
export const marks = (play) => [
  play.demo && _("A demo"),
  play.struck && _("Struck from the standings"),
  play.lost_play && _("Some play may be missing"),
];

/**
 * Who played, with crowns and scores, and the outcome where crowns do not tell it.
 * @param {PlayLine} play
 */
export function playersInBrief(play, most = 6) {
  const shown = ranked(play).slice(0, play.players.length > most ? most - 1 : most);
  const others = play.players.length - shown.length;
  const told = play.wins !== "co-op" && play.players.some((player) => player.won);
  const player = ({ name, score, won }) =>
    h(
      "span",
      { class: told && won && "won" },
      told && won && crown(),
      h("bdi", {}, name),
      score !== null && h("b", {}, figure(score)),
    );
  return h(
    "span",
    { class: "brief" },
    !told && h("i", {}, outcome(play)),
    shown.map(player),
    others > 0 && h("i", {}, `+${others}`),
  );
}
