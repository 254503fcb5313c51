// The history's pages, by address. They stand alone at /history, and are a tab of the Judge's page.

/** @import { Page } from "../page.js" */

import { h, stylesheet } from "../dom.js";
import { _ } from "../text.js";
import { address, whereAmI } from "./addresses.js";
import { exchangePage } from "./exchange.js";
import { gamePage, gamesPage } from "./games.js";
import { peoplePage, personPage } from "./people.js";
import { playPage, stepsPage } from "./play.js";
import { playForm } from "./play-form.js";
import { playsPage } from "./plays.js";

await stylesheet("/static/history/history.css");

const SECTIONS = { plays: _("Plays"), people: _("Players"), games: _("Games") };

/** Each page with its section. It is drawn from the id and the query in its address. */
const PAGES = {
  plays: { section: "plays", draw: playsPage },
  play: { section: "plays", draw: playPage },
  steps: { section: "plays", draw: stepsPage },
  add: { section: "plays", draw: playForm },
  change: { section: "plays", draw: playForm },
  exchange: { section: "plays", draw: exchangePage },
  people: { section: "people", draw: peoplePage },
  person: { section: "people", draw: personPage },
  games: { section: "games", draw: gamesPage },
  game: { section: "games", draw: gamePage },
};

/** @param {Page} page */
export function historyPages(page) {
  const { name, id, query } = whereAmI();
  const { section, draw } = PAGES[Object.hasOwn(PAGES, name) ? name : "plays"];
  const tab = ([key, label]) =>
    h("a", { href: address(key), "aria-current": key === section && "page" }, label);
  return h(
    "div",
    { class: "column history" },
    h("nav", { class: "sections", "aria-label": _("History") }, Object.entries(SECTIONS).map(tab)),
    h("div", { class: "column", key: `${name}/${id}`, tabindex: -1 }, draw(page, id, query)),
  );
}
