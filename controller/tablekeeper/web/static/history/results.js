// What the history adds to the pages of the game: a result's honours, and the evening so far.

/** @import { Page } from "../page.js" */
/** @import { Evening, PlayPage } from "../types.js" */

import { icon } from "../art.js";
import { h, stylesheet } from "../dom.js";
import { link } from "../page.js";
import { _, ngettext } from "../text.js";
import { address, latest, refresh } from "./addresses.js";
import { playersInBrief } from "./parts.js";

await stylesheet("/static/history/results.css");

const LOOK_AGAIN_MS = 60_000;
let timer = 0;

/** @param {string[]} honours */
export const honourLines = (honours) =>
  honours.map((text) => h("p", { class: "honour" }, icon("result"), text));

/** @param {PlayPage} shown */
export const sendToBgStats = ({ bgstats }) =>
  bgstats &&
  h(
    "a",
    { class: "button quiet", href: bgstats, target: "_blank", rel: "noreferrer" },
    icon("leave"),
    _("Send to BG Stats"),
  );

/**
 * For the game that is over now.
 * @param {Page} page
 * @param {{links: boolean}} how A TV has no use for links.
 */
export function afterTheGame(page, { links }) {
  if (page.view.phase !== "over") return null;
  /** @type {PlayPage} */
  const shown = latest(page, `matches/${page.view.match}`).body;
  if (!shown || !(links || shown.honours.length)) return null;
  const sheet = link(address("play", shown.play.number), "board", _("History"));
  return h(
    "section",
    { class: "after", key: "after", "aria-live": "polite" },
    honourLines(shown.honours),
    links && h("div", { class: "row" }, sheet, sendToBgStats(shown)),
  );
}

/**
 * Null until a game has ended this evening.
 * @param {Page} page
 */
export function tonight(page) {
  // The evening runs out, and the Judge may change it, with no word from the table.
  clearTimeout(timer);
  timer = setTimeout(() => {
    refresh();
    page.redraw();
  }, LOOK_AGAIN_MS);
  /** @type {Evening} */
  const evening = latest(page, "tonight").body;
  if (!evening?.plays.length) return null;
  const result = (play) =>
    h(
      "li",
      { key: play.number },
      h("strong", { class: "clipped" }, h("bdi", {}, play.title)),
      playersInBrief(play, 4),
    );
  const winner = ([name, count]) =>
    h("li", {}, h("bdi", { class: "clipped" }, name), h("b", {}, count), icon("crown"));
  return h(
    "section",
    { class: "panel tonight", key: "tonight" },
    h(
      "h2",
      {},
      _("Tonight"),
      h("small", {}, ngettext("{count} game", "{count} games", evening.count)),
    ),
    h("ul", { class: "winners", "aria-label": _("Wins") }, evening.wins.map(winner)),
    h("ul", { class: "played" }, evening.plays.map(result)),
  );
}
