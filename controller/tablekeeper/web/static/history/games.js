// Every game that has been played, and one game's page.

/** @import { Page } from "../page.js" */
/** @import { ContestPage, GamePage, Listed } from "../types.js" */

import { icon } from "../art.js";
import { h } from "../dom.js";
import { link } from "../page.js";
import { _, allOf } from "../text.js";
import { address, latest } from "./addresses.js";
import { listPage, Search } from "./chooser.js";
import {
  cover,
  day,
  dotted,
  figure,
  length,
  line,
  panel,
  playCount,
  waiting,
  winRate,
} from "./parts.js";
import { scoresPlot } from "./plots.js";
import { totalsList } from "./totals.js";

const FEWEST_TO_PLOT = 4;
const CONTESTS = {
  highest: _("The highest score wins."),
  lowest: _("The lowest score wins."),
  "co-op": _("Co-op"),
};

const search = new Search("games");

/**
 * @param {Page} page
 * @param {string} _id
 * @param {Record<string, string>} query
 */
export function gamesPage(page, _id, query) {
  /** @param {Listed} game */
  const row = ({ id, name, plays, latest: date }) =>
    line(address("game", id), name, dotted(playCount(plays), day(date)));
  return listPage(page, search, query, { label: _("Find a game"), row });
}

/**
 * @param {Page} page
 * @param {string} id
 */
export function gamePage(page, id) {
  const reply = latest(page, `games/${id}`);
  if (!reply.body) return waiting(reply);
  /** @type {GamePage} */
  const { name, contests, lengths, latest: date } = reply.body;
  const plays = contests.reduce((sum, { totals }) => sum + totals.plays, 0);
  const coop = contests.find(({ totals }) => totals.contest === "co-op");
  const [short, usual, long] = (lengths ?? []).map(length);
  return [
    cover(
      name,
      [
        date !== null && _("Last played on {date}", { date: day(date) }),
        plays >= FEWEST_TO_PLOT &&
          short !== long && [h("br", {}), _("Usually {short} to {long}", { short, long })],
      ],
      [figure(plays), _("Plays")],
      usual && [usual, _("Usual length")],
      coop && [winRate(coop.totals), _("Co-op won")],
    ),
    contests.map((contest) => contestPanels(page, contest, contests.length > 1)),
    link(address("plays", "", { game: id }), "menu", _("See the plays")),
  ];
}

/**
 * A game that has been won in several ways has a record and a ranking for each.
 * @param {Page} page
 * @param {ContestPage} contest
 * @param {boolean} oneOfSeveral
 */
function contestPanels(page, { totals, people, record, winning }, oneOfSeveral) {
  const way = (oneOfSeveral || totals.contest === "lowest") && CONTESTS[totals.contest];
  const heading = totals.contest === "co-op" ? _("Who has played") : _("Who is best");
  return [
    way && h("h3", { class: "way" }, way),
    record &&
      h(
        "a",
        { class: "panel record", href: address("play", record.play) },
        icon("result"),
        h(
          "span",
          { class: "who" },
          h("small", {}, dotted(_("Record score"), day(record.started))),
          h("bdi", {}, allOf(record.names)),
        ),
        h("b", { class: "score" }, figure(record.score)),
      ),
    people.length > 0 && panel(heading, _("Win rate"), totalsList(page, "person", people)),
    winning.length >= FEWEST_TO_PLOT &&
      panel(_("Winning scores"), playCount(winning.length), scoresPlot(winning)),
  ];
}
