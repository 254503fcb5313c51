// Downloading the paper kit that tonight's game needs, and no more.

/** @import { JudgePage } from "./parts.js" */

import { icon } from "../art.js";
import { h } from "../dom.js";
import { problem } from "../page.js";
import { players } from "../standings.js";
import { _, languages } from "../text.js";
import { fetchFrom, save } from "../transfer.js";
import { gameChooser, pinnedGame, select } from "./parts.js";

const BUILDS = [
  ["phones", _("Phones only")],
  ["starter", _("Starter: one pad and one keypad")],
  ["small", _("Small: docks and big buttons")],
  ["full", _("Full: a pad and a keypad at each seat")],
];
const LEVELS = [
  ["easy", _("Easy")],
  ["medium", _("Medium")],
  ["hard", _("Hard")],
];
const PAPERS = [
  ["a4", "A4"],
  ["letter", "Letter"],
];
const WITH_CHALLENGES = ["adigma"];
const USES_LETTER = /-(US|CA|MX)$/;

// Another number gives other challenges, so each visit offers a new one.
const setNumber = 1 + Math.floor(Math.random() * 9999);
let making = false;
let failure = "";

/** @param {JudgePage} page */
export function printTab(page, wanted) {
  const { view } = page;
  const game = pinnedGame(view, "print", wanted);
  const { fewest, most } = view.games.find(({ key }) => key === game);
  const counts = Array.from({ length: most - fewest + 1 }, (_each, index) => fewest + index);
  const joined = players(view).length;
  const likely = counts.includes(joined) ? joined : Math.min(4, most);
  const choice = (label, name, choices, chosen) =>
    h("label", { key: name }, label, select({ name }, choices, chosen));
  const number = (label, name, value, min, max) =>
    h(
      "label",
      { key: name },
      label,
      h("input", { type: "number", name, value, min, max, required: true }),
    );
  const tick = (label, name) =>
    h(
      "label",
      { class: "beside", key: name },
      label,
      h("input", { type: "checkbox", name, value: "true" }),
    );
  return [
    gameChooser(view, "print", game),
    h(
      "form",
      { class: "panel column", onsubmit: (event) => make(page, game, event) },
      h("h2", {}, _("Tonight’s paper kit"), h("small", {}, _("With the house rules"))),
      choice(_("Your table"), "build", BUILDS, "phones"),
      choice(
        _("Players"),
        "players",
        counts.map((count) => [count, count]),
        likely,
      ),
      WITH_CHALLENGES.includes(game) && [
        number(_("Rounds"), "rounds", 5, 1, 200),
        choice(_("Challenges"), "level", LEVELS, "medium"),
        number(_("Set number (another gives other challenges)"), "seed", setNumber, 0, 1e12),
      ],
      choice(_("Language"), "language", Object.entries(languages), view.language),
      choice(_("Paper"), "paper", PAPERS, USES_LETTER.test(navigator.language) ? "letter" : "a4"),
      tick(_("Large print"), "large_print"),
      tick(_("Black and white"), "black_and_white"),
      problem(failure),
      h(
        "button",
        { class: "button brass", disabled: making, key: "make" },
        icon(making ? "wait" : "download"),
        making ? _("Making the PDF…") : _("Download the PDF"),
      ),
    ),
  ];
}

/** @param {Headers} headers */
function leftOut(headers) {
  const signs = decodeURIComponent(headers.get("tablekeeper-left-out"));
  return (
    signs && _("The kit is ready, but without {signs}: the table has no font for that.", { signs })
  );
}

/** @param {JudgePage} page */
async function make(page, game, event) {
  event.preventDefault();
  const query = { game, ...Object.fromEntries(new FormData(event.currentTarget)) };
  [making, failure] = [true, ""];
  page.redraw();
  const { body, error } = await fetchFrom("/judge/kit.pdf", { query, read: save });
  [making, failure] = [false, error ?? leftOut(body)];
  page.redraw();
}
