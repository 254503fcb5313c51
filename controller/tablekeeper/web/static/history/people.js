// Everybody who has played, and one person's page.

/** @import { Page } from "../page.js" */
/** @import { Listed, PersonPage, Rival } from "../types.js" */

import { h } from "../dom.js";
import { link } from "../page.js";
import { _, language } from "../text.js";
import { address, latest } from "./addresses.js";
import { listPage, Search } from "./chooser.js";
import {
  cover,
  day,
  dotted,
  figure,
  folded,
  line,
  panel,
  playCount,
  waiting,
  winRate,
} from "./parts.js";
import { bar, legend, monthsPlot } from "./plots.js";
import { rate, totalsList } from "./totals.js";

const search = new Search("people");

/**
 * @param {Page} page
 * @param {string} _id
 * @param {Record<string, string>} query
 */
export function peoplePage(page, _id, query) {
  /** @param {Listed} person */
  const row = (person) =>
    line(address("person", person.id), person.name, playCount(person.plays), rate(person));
  return listPage(page, search, query, { label: _("Find a person"), row });
}

/**
 * @param {Page} page
 * @param {string} id
 */
export function personPage(page, id) {
  const reply = latest(page, `people/${id}`);
  if (!reply.body) return waiting(reply);
  /** @type {PersonPage} */
  const person = reply.body;
  const together = person.games.filter(({ totals }) => totals.contest === "co-op");
  const against = person.games.filter(({ totals }) => totals.contest !== "co-op");
  const sum = (lines, key) => lines.reduce((total, { totals }) => total + totals[key], 0);
  const results = (lines) => ({ won: sum(lines, "won"), decided: sum(lines, "decided") });
  const [alone, team] = [results(against), results(together)];
  const plays = sum(person.games, "plays");
  const month = ({ month }) =>
    new Date(`${month}-15`).toLocaleDateString(language, { month: "short", year: "numeric" });
  const { months } = person;
  return [
    cover(
      person.name,
      person.latest !== null && _("Last played on {date}", { date: day(person.latest) }),
      [figure(plays), _("Plays")],
      [figure(alone.won), _("Wins")],
      [winRate(alone), _("Win rate")],
      team.decided > 0 && [winRate(team), _("Co-op won")],
    ),
    link(address("plays", "", { person: person.id }), "menu", _("See the plays")),
    against.length > 0 && panel(_("By game"), _("Win rate"), totalsList(page, "game", against)),
    person.rivals.length > 0 && rivals(page, person),
    together.length > 0 && panel(_("Co-op"), _("Win rate"), totalsList(page, "game", together)),
    months.filter((each) => each.plays).length > 1 &&
      panel(
        _("Month by month"),
        `${month(months[0])} – ${month(months.at(-1))}`,
        monthsPlot(months),
      ),
  ];
}

/**
 * @param {Page} page
 * @param {PersonPage} person
 */
function rivals(page, person) {
  const [shown, more] = folded(page, `rivals ${person.id}`, person.rivals);
  /** @param {Rival} rival */
  function row({ name, rivalry: { id, plays, ahead, behind } }) {
    const level = plays - ahead - behind;
    const inWords = _("{ahead} ahead, {behind} behind", { ahead, behind });
    return line(
      address("person", id),
      name,
      dotted(playCount(plays)),
      h(
        "span",
        { class: "rate wide", role: "img", "aria-label": inWords },
        h("b", {}, `${figure(ahead)} : ${figure(behind)}`),
        bar(["victories", ahead], ["played", level], ["defeats", behind]),
      ),
    );
  }
  return panel(
    _("Head to head"),
    "",
    legend(["victories", _("Ahead")], ["played", _("Level")], ["defeats", _("Behind")]),
    h("ul", { class: "links" }, shown.map(row)),
    more,
  );
}
