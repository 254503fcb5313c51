// The Judge's page.

/** @import { View, You } from "../types.js" */

import { icon } from "../art.js";
import { h } from "../dom.js";
import { followAddress } from "../follow-address.js";
import { historyPages } from "../history/history.js";
import { hourglass } from "../hourglass.js";
import { button, faults, gameTitle, link, stage } from "../page.js";
import { _ } from "../text.js";
import { gameTab } from "./game.js";
import { askToReferee, JudgePage } from "./parts.js";
import { peopleTab } from "./people.js";
import { printTab } from "./print.js";
import { rulesTab } from "./rules.js";
import { tableTab } from "./table.js";

const TABS = {
  game: { label: _("Game"), picture: "judge", draw: gameTab },
  rules: { label: _("Rules"), picture: "correct", draw: rulesTab },
  history: { label: _("History"), picture: "board", draw: historyPages },
  people: { label: _("People"), picture: "team", draw: peopleTab },
  table: { label: _("Table"), picture: "phone", draw: tableTab },
  print: { label: _("Print"), picture: "download", draw: printTab },
};

const page = new JudgePage(draw);
followAddress(page);
document.title = `${_("The Judge")} · Tablekeeper`;

/** @param {JudgePage} page */
function draw({ view, you, info }) {
  const about = h("small", { class: "clipped" }, `${gameTitle(view)} · ${stage(view)}`);
  return h(
    "main",
    { class: "column narrow judge", tabindex: -1 },
    h(
      "header",
      {},
      h("h1", { class: "who" }, you.referee ? _("The referee") : _("The Judge"), about),
      hourglass(page),
      link("/seat", "seat", _("Seat")),
    ),
    you.not_judge ? closed(you) : info && tabs(view),
  );
}

/**
 * The address names the tab, and perhaps a game in it: `#rules/die`.
 * @param {View} view
 */
function tabs(view) {
  const [wanted, ...within] = location.hash.slice(1).split("/");
  const current = Object.hasOwn(TABS, wanted) ? wanted : "game";
  const tab = ([key, { label, picture }]) =>
    h("a", { href: `#${key}`, "aria-current": key === current && "page" }, icon(picture), label);
  return [
    h("nav", { class: "tabs", "aria-label": _("Sections") }, Object.entries(TABS).map(tab)),
    faults(view),
    h(
      "div",
      { class: ["column", `${current}-tab`], key: current },
      TABS[current].draw(page, ...within),
    ),
  ];
}

/** @param {You} you */
function closed(you) {
  return [
    h("p", { class: "felt closed" }, icon("lock"), you.not_judge),
    h(
      "section",
      { class: "panel column" },
      h("h2", {}, _("Are you the host?")),
      h("p", {}, _("The referee needs no seat, and keeps this page whoever starts a game.")),
      button("judge", _("Be the referee"), () => askToReferee(page), { class: "button brass" }),
    ),
  ];
}
