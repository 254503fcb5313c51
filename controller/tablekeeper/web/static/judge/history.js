// Past games, who has won most, and the exports.

/** @import { JudgePage } from "./parts.js" */

import { badge, icon } from "../art.js";
import { h } from "../dom.js";
import { _, allOf, language, ngettext, numeral } from "../text.js";
import { download, problem, quietButton } from "./parts.js";

const STATUS = {
  ended: _("Ended early"),
  unfinished: _("Not finished"),
  unreadable: _("Its result is lost"),
};
const when = new Intl.DateTimeFormat(language, { dateStyle: "medium", timeStyle: "short" });
const decimal = new Intl.NumberFormat(language, { maximumFractionDigits: 1 });

/** What was last fetched from each path, and the moment of the game that it was fetched for. */
const fetched = new Map();
const opened = new Set();
let wantsAll = false;

addEventListener("hashchange", () => fetched.clear());

/**
 * The latest reply from a path. It is fetched again after any step, wherever that was made.
 * @param {JudgePage} page
 */
function latest(page, path, query = {}) {
  const { view, info } = page;
  const moment = JSON.stringify([view.match, view.revision, info.strikes, query]);
  if (!fetched.has(path)) fetched.set(path, {});
  const entry = fetched.get(path);
  if (entry.moment !== moment && !entry.loading) {
    Object.assign(entry, { moment, loading: true });
    download(path, query, (reply) => reply.json()).then((reply) => {
      Object.assign(entry, { reply, loading: false });
      page.redraw();
    });
  }
  return entry.reply ?? {};
}

/** @param {JudgePage} page */
export function historyTab(page) {
  const { body: past, error } = latest(page, "/judge/history", wantsAll ? { all: 1 } : {});
  if (error) return problem(error);
  if (!past) return h("p", { class: "blank" }, _("Opening the history…"));
  const damage =
    past.incomplete && problem(_("The stored history is damaged. Some of it may be missing."));
  if (!past.count)
    return [damage, h("p", { class: "panel blank" }, _("No game has been played yet."))];
  const showAll = () => {
    wantsAll = true;
    page.redraw();
  };
  return [
    damage,
    byPreset(past.standings).map(standingsTable),
    h(
      "section",
      { class: "panel column", key: "games" },
      h(
        "h2",
        {},
        _("Past games"),
        h("small", {}, ngettext("{count} game", "{count} games", past.count)),
      ),
      h(
        "div",
        {},
        past.games.map((game) => pastGame(page, game)),
      ),
      past.count > past.games.length && quietButton(null, _("Show earlier games"), showAll),
      exportLinks("/api/history", (format) => _("All as {format}", { format })),
    ),
  ];
}

function byPreset(totals) {
  const groups = new Map();
  for (const each of totals) {
    const key = JSON.stringify([each.game, each.preset]);
    groups.set(key, [...(groups.get(key) ?? []), each]);
  }
  return [...groups.values()];
}

function exportLinks(path, label) {
  const link = (form) =>
    h(
      "a",
      { class: "button quiet", href: `${path}.${form}`, download: true },
      icon("download"),
      label(form.toUpperCase()),
    );
  return h("div", { class: "row" }, ["csv", "json"].map(link));
}

function timePlayed(seconds) {
  const total = Math.ceil(seconds / 60);
  const time = { hours: Math.floor(total / 60), minutes: total % 60 };
  return time.hours ? _("{hours} h {minutes} min", time) : _("{minutes} min", time);
}

function standingsTable(totals) {
  const row = ({ name, played, won, best_score, average_score, seconds_played }) =>
    h(
      "tr",
      {},
      h(
        "th",
        { scope: "row" },
        h("bdi", {}, name),
        seconds_played > 0 && h("small", { class: "hint" }, timePlayed(seconds_played)),
      ),
      [won, played, best_score, average_score].map((each) =>
        h("td", {}, each === null ? "–" : numeral(decimal.format(each))),
      ),
    );
  const headings = [_("Player"), _("Won"), _("Played"), _("Best"), _("Average")];
  const head = h(
    "tr",
    {},
    headings.map((text) => h("th", { scope: "col" }, text)),
  );
  return h(
    "section",
    { class: "panel" },
    h("h2", {}, totals[0].title),
    h("table", {}, h("thead", {}, head), h("tbody", {}, totals.map(row))),
  );
}

function outcome({ status, players }) {
  const winners = players.filter((player) => player.won).map((player) => player.name);
  if (status !== "finished") return STATUS[status];
  return winners.length ? _("Won by {players}", { players: allOf(winners) }) : _("Nobody won");
}

/** @param {JudgePage} page */
function pastGame(page, game) {
  function ontoggle(event) {
    if (event.currentTarget.open) opened.add(game.number);
    else opened.delete(game.number);
    page.redraw();
  }
  const remarks = [
    when.format(new Date(game.started)),
    game.demo && _("A demo"),
    game.struck && _("Struck from the standings"),
    game.lost_play && _("Some of its play was lost"),
  ];
  const open = opened.has(game.number);
  return h(
    "details",
    { key: game.number, ontoggle, open },
    h(
      "summary",
      {},
      h(game.struck ? "s" : "span", {}, h("b", {}, `${game.title}: `), outcome(game)),
      h("small", { class: "hint" }, remarks.filter(Boolean).join(" · ")),
    ),
    open && gameDetails(page, game),
  );
}

/** @param {JudgePage} page */
function gameDetails(page, game) {
  const player = ({ seat, name, score, won }) =>
    h(
      "li",
      {},
      badge(seat),
      h("bdi", {}, name),
      won && h("span", { class: "crown", role: "img", "aria-label": _("Winner") }, icon("crown")),
      h("b", {}, numeral(score ?? "?")),
    );
  const strike = () => page.ask("strike", { match: game.id, struck: !game.struck });
  const label = game.struck ? _("Put back in the standings") : _("Strike from the standings");
  const counts = game.status === "finished" && !game.demo;
  return h(
    "div",
    { class: "column" },
    h("ul", { class: "lines" }, game.players.map(player)),
    story(latest(page, `/judge/history/${game.number}`)),
    (counts || game.struck) && quietButton(game.struck ? "undo" : "call-off", label, strike),
    exportLinks(`/api/history/${game.number}`, (format) => _("As {format}", { format })),
  );
}

function story({ body, error }) {
  if (error) return problem(error);
  const line = ({ round, text, note, undone }) =>
    h(
      "li",
      {},
      h("small", { class: "hint" }, _("Round {number}", { number: round })),
      h(undone ? "s" : "span", {}, text, note && h("small", { class: "hint" }, note)),
    );
  const about = { class: "story", tabindex: 0, "aria-label": _("Steps") };
  return body?.steps.length > 0 && h("ol", about, body.steps.map(line));
}
