// One play: its score sheet, and one tap further its steps.

/** @import { Page } from "../page.js" */
/** @import { PlayerLine, PlayPage } from "../types.js" */

import { badge, icon } from "../art.js";
import { allowed } from "../at-the-table.js";
import { h } from "../dom.js";
import { button, link } from "../page.js";
import { SEATS } from "../seats.js";
import { _ } from "../text.js";
import { address, latest, refresh, request } from "./addresses.js";
import { exportLinks } from "./exchange.js";
import {
  crown,
  dates,
  dotted,
  figure,
  length,
  marks,
  outcome,
  panel,
  ranked,
  waiting,
} from "./parts.js";
import { racePlot } from "./plots.js";
import { honourLines, sendToBgStats } from "./results.js";

const when = dates({ dateStyle: "medium", timeStyle: "short" });
const COLUMNS_IN_SIGHT = 4;
const SOURCES = { imported: _("Imported"), added: _("Added by hand") };

/**
 * @param {Page} page
 * @param {string} number
 */
export function playPage(page, number) {
  const reply = latest(page, `plays/${number}`);
  if (!reply.body) return waiting(reply);
  /** @type {PlayPage} */
  const shown = reply.body;
  const { play, comment } = shown;
  const hasSheet = shown.sheet.length > 1 || Boolean(shown.sheet[0]?.name);
  const origin = dotted(SOURCES[shown.source], shown.edited && _("Changed by the Judge"));
  return [
    playCover(shown),
    hasSheet && sheet(shown),
    play.players.length > (hasSheet ? COLUMNS_IN_SIGHT : 0) && ranking(shown),
    comment && h("p", { class: "panel comment", dir: "auto" }, comment),
    h(
      "div",
      { class: "row" },
      shown.has_steps && link(address("steps", number), "menu", _("Step by step")),
      sendToBgStats(shown),
    ),
    !page.you.not_judge && judgesButtons(page, shown),
    h("p", { class: "hint centred" }, dotted(_("Play {number}", { number }), origin)),
  ];
}

/** @param {PlayPage} shown */
function playCover({ play, seconds, place, honours }) {
  const won = play.players.some((player) => player.won);
  return h(
    "section",
    { class: "felt cover" },
    h("h2", {}, h("a", { href: address("game", play.game) }, h("bdi", {}, play.title))),
    h("p", { class: "hint" }, dotted(when(play.started), seconds && length(seconds), place)),
    h("p", { class: "outcome" }, won && icon("crown"), outcome(play)),
    honourLines(honours),
    marks(play).map((mark) => mark && h("p", { class: "problem" }, icon("warning"), mark)),
  );
}

/** @param {PlayerLine} player */
function nameOf({ person, name }) {
  const text = h("bdi", {}, name);
  return person ? h("a", { href: address("person", person) }, text) : text;
}

/** @param {PlayPage} shown */
function ranking({ play }) {
  const row = (player) =>
    h(
      "li",
      { class: player.won && "won" },
      h(
        "span",
        { class: "who" },
        nameOf(player),
        player.team && h("small", {}, _("Team {name}", { name: player.team })),
      ),
      player.won && crown(),
      player.score !== null && h("b", { class: "score" }, figure(player.score)),
    );
  const remark = play.wins === "lowest" && _("The lowest score wins.");
  return panel(_("Players"), remark, h("ul", { class: "ranking" }, ranked(play).map(row)));
}

/**
 * A column for each seat, which a team shares.
 * @param {PlayPage} shown
 */
function sheet({ play, sheet: rows }) {
  const seats = [...new Set(ranked(play).map((player) => player.seat))];
  const at = (seat) => play.players.filter((player) => player.seat === seat);
  const isRace =
    rows.length > 2 && rows.every((row) => !row.name) && seats.every((s) => SEATS.includes(s));
  const cells = (tag, draw, more = {}) =>
    seats.map((seat) => h(tag, { class: at(seat)[0].won && "won", ...more }, draw(seat)));
  const heading = (seat) => [
    at(seat)[0].won && crown(),
    isRace && badge(seat),
    at(seat).map(nameOf),
  ];
  const row = ({ name, cells: points, counts }, index) =>
    h(
      "tr",
      { class: !counts && "apart" },
      h("th", { scope: "row" }, name ? h("bdi", {}, name) : `${index + 1}`),
      cells("td", (seat) => figure(points[seat] ?? null)),
    );
  const totals = cells("td", (seat) => figure(at(seat)[0].score));
  const table = h(
    "table",
    {},
    h("thead", {}, h("tr", {}, h("td", {}), cells("th", heading, { scope: "col" }))),
    h("tbody", {}, rows.map(row)),
    h("tfoot", {}, h("tr", {}, h("th", { scope: "row" }, _("Total")), totals)),
  );
  const about = { class: "paper", tabindex: 0, role: "region", "aria-label": _("Score sheet") };
  return [h("div", about, table), isRace && panel(_("Round by round"), "", racePlot(seats, rows))];
}

/**
 * @param {Page} page
 * @param {PlayPage} shown
 */
function judgesButtons(page, { play }) {
  async function strike() {
    if (!(await allowed(page))) return;
    const { error } = await request(`plays/${play.number}/struck`, {}, { struck: !play.struck });
    if (error) page.say(error, "refused");
    refresh();
    page.redraw();
  }
  const label = play.struck ? _("Put back in the standings") : _("Strike from the standings");
  return h(
    "div",
    { class: "row", key: "judge" },
    link(address("change", play.number), "correct", _("Change this play")),
    button(play.struck ? "undo" : "call-off", label, strike, { class: "button quiet" }),
  );
}

/**
 * @param {Page} page
 * @param {string} number
 */
export function stepsPage(page, number) {
  const [about, story] = [latest(page, `plays/${number}`), latest(page, `plays/${number}/steps`)];
  if (!about.body || !story.body) return waiting({ error: about.error ?? story.error });
  const rounds = [];
  for (const step of story.body) {
    if (rounds.at(-1)?.[0].round === step.round) rounds.at(-1).push(step);
    else rounds.push([step]);
  }
  const line = ({ text, note, undone }) =>
    h("li", {}, h(undone ? "s" : "span", {}, text), note && h("small", { class: "hint" }, note));
  const round = (steps) =>
    panel(
      _("Round {number}", { number: steps[0].round }),
      "",
      h("ol", { class: "steps" }, steps.map(line)),
    );
  return [
    playCover({ ...about.body, honours: [] }),
    link(address("play", number), "back", _("Score sheet")),
    rounds.map(round),
    !page.you.not_judge && h("div", { class: "row" }, exportLinks(`/api/history/${number}`)),
  ];
}
