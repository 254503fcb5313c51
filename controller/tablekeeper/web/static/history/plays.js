// The plays, the latest first, and their filters.

/** @import { Page } from "../page.js" */
/** @import { PlayLine, PlayList } from "../types.js" */

import { icon } from "../art.js";
import { h } from "../dom.js";
import { button, link, problem } from "../page.js";
import { _ } from "../text.js";
import { address, latest } from "./addresses.js";
import { chooser, Search } from "./chooser.js";
import {
  dates,
  dotted,
  marks,
  nothing,
  pager,
  playCount,
  playersInBrief,
  timeOfDay,
  waiting,
} from "./parts.js";

const evening = dates({ weekday: "short", day: "numeric", month: "long", year: "numeric" });
const searches = { person: new Search("people"), game: new Search("games") };

/** The filter that is being chosen: person, game or dates. */
let choosing = "";
/** @type {PlayList} It stays in sight while the next one is fetched. */
let shown = null;

/**
 * @param {Page} page
 * @param {string} _id
 * @param {Record<string, string>} query
 */
export function playsPage(page, _id, query) {
  const secondsAt = (date, time) => date && Math.floor(Date.parse(`${date}T${time}`) / 1000);
  const bounds = { from: secondsAt(query.from, "00:00:00"), to: secondsAt(query.to, "23:59:59") };
  const reply = latest(page, "plays", { ...query, ...bounds });
  shown = reply.body ?? shown;
  if (reply.error || !shown) return waiting(reply);
  const filtered = Boolean(query.person || query.game || query.from || query.to);
  const isJudge = !page.you.not_judge;
  const turned = (number) => address("plays", "", { ...query, page: number });
  return [
    shown.incomplete && problem(_("The stored history is damaged. Some of it may be missing.")),
    (shown.count > 0 || filtered) && filters(page, query),
    h(
      "p",
      { class: "tools hint", key: "tools" },
      h("span", { role: "status" }, shown.count > 0 && playCount(shown.count)),
      isJudge && shown.count > 0 && h("a", { href: address("exchange") }, _("Import and export")),
    ),
    shown.count
      ? byDay(shown.plays)
      : nothing(filtered ? _("No play fits these filters.") : _("No game has been played yet.")),
    isJudge &&
      !(shown.count || filtered) && [
        link(address("add"), "plus", _("Add a play")),
        link(address("exchange"), "lend", _("Import and export")),
      ],
    pager(shown, turned, [_("Newer"), _("Older")]),
  ];
}

/**
 * @param {Page} page
 * @param {Record<string, string>} query
 */
function filters(page, query) {
  const set = (changes) =>
    location.replace(address("plays", "", { ...query, page: 0, ...changes }));
  const choose = (key) => {
    choosing = key;
    page.redraw();
  };
  const chip = (key, label, chosen, clear) => {
    const about = { class: ["button", !chosen && "quiet"], key, "data-quick": true };
    const text = h("bdi", { class: "clipped" }, chosen || label);
    const unset = () => {
      set(clear);
      choose("");
    };
    const toggle = () => choose(choosing === key ? "" : key);
    const removes = _("Remove the filter {name}", { name: chosen });
    return chosen
      ? button("call-off", text, unset, { ...about, "aria-label": removes })
      : button(null, text, toggle, { ...about, "aria-expanded": String(choosing === key) });
  };
  const pick = ({ id }) => {
    set({ [choosing]: id });
    choose("");
  };
  const date = (key, label) => {
    const onchange = (event) => set({ [key]: event.target.value });
    return h("label", {}, label, h("input", { type: "date", value: query[key] ?? "", onchange }));
  };
  const dated = query.from || query.to;
  const finds = { person: _("Find a person"), game: _("Find a game") };
  return h(
    "div",
    { class: "column", role: "group", "aria-label": _("Filters"), key: "filters" },
    h(
      "div",
      { class: "filters" },
      chip("person", _("Person"), query.person && (shown.person || "…"), { person: "" }),
      chip("game", _("Game"), query.game && (shown.game || "…"), { game: "" }),
      chip("dates", _("Dates"), dated && _("Dates"), { from: "", to: "" }),
      !page.you.not_judge &&
        h(
          "a",
          { class: "button brass tool", href: address("add"), "aria-label": _("Add a play") },
          icon("plus"),
        ),
    ),
    finds[choosing] && chooser(page, searches[choosing], { label: finds[choosing], pick }),
    (choosing === "dates" || Boolean(dated)) &&
      h("div", { class: "halves", key: "dates" }, date("from", _("From")), date("to", _("Until"))),
  );
}

/** @param {PlayLine[]} plays */
function byDay(plays) {
  const days = new Map();
  for (const play of plays) {
    const date = evening(play.started);
    days.set(date, [...(days.get(date) ?? []), play]);
  }
  return Array.from(days, ([date, ofTheDay]) =>
    h(
      "section",
      { class: "panel", key: date },
      h("h2", {}, date),
      h("ul", { class: "links plays" }, ofTheDay.map(playLine)),
    ),
  );
}

/** @param {PlayLine} play */
const playLine = (play) =>
  h(
    "li",
    { key: play.number, class: (play.struck || play.demo) && "left-out" },
    h(
      "a",
      { href: address("play", play.number) },
      h(play.struck ? "s" : "strong", {}, h("bdi", {}, play.title)),
      h("small", { class: "hint" }, timeOfDay(play.started)),
      playersInBrief(play),
      marks(play).some(Boolean) && h("small", { class: "hint marks" }, dotted(marks(play))),
    ),
  );
