// Any game on the virtual table: a paper score pad with the clocks, and the dice on the baize.

import { h, stylesheet } from "/static/dom.js";
import { _, numeral } from "/static/text.js";
import { clockOf } from "./clocks.js";
import { lastRoll, rollNote, tray } from "./dice.js";
import { cellOf, usedRows } from "./sheets.js";

/** @import { AnyGameView } from "/static/types.js" */

await stylesheet(new URL("top.css", import.meta.url));

const LISTED_ROUNDS = 4;

export const keyGroups = { hold: { label: _("Hold or release die") } };

/** @param {{view: AnyGameView, now: number}} table */
export function cloth({ view, now }) {
  if (!view.scene) return presets(view);
  const roll = view.scene.scores_dice && view.scene.rolls > 0 ? view.scene.roll : lastRoll(view);
  return h(
    "div",
    { class: "any-top" },
    h("section", { class: "any-paper" }, pad(view)),
    roll && h("div", { class: "any-rolled" }, tray(view, roll, now), rollNote(view, roll)),
  );
}

/** @param {AnyGameView} view */
function presets(view) {
  const item = (label) => h("li", { "aria-current": label === view.preset?.label }, label);
  return h(
    "div",
    { class: "any-top" },
    h(
      "section",
      { class: "any-paper" },
      h("h2", {}, _("Presets")),
      h("ol", {}, view.presets.map(item)),
      h("p", {}, view.preset?.about ?? _("No preset is chosen.")),
    ),
  );
}

/**
 * The latest rounds, or the named rows up to the one that is wanted.
 * @param {AnyGameView} view
 */
function shownRows(view) {
  const rows = usedRows(view, LISTED_ROUNDS);
  const wanted = view.scene.players.find((player) => player.seat === view.asking)?.row;
  const last = Math.max(LISTED_ROUNDS, (view.scene.rows.length > 0 && wanted) || rows.length);
  return view.scene.scores_dice ? [] : rows.slice(last - LISTED_ROUNDS, last);
}

/** @param {AnyGameView} view */
function offers({ scene }) {
  const item = ([row, points]) =>
    h("li", {}, h("b", {}, row), ` ${scene.rows[row - 1].name}: ${numeral(points)}`);
  return h("ol", { class: "any-offers" }, Object.entries(scene.offers).map(item));
}

/** @param {AnyGameView} view */
function pad(view) {
  if (Object.keys(view.scene.offers).length > 0) return offers(view);
  const rounds = shownRows(view);
  const timed = view.scene.clock !== "off";
  const line = ({ seat, out }) => {
    const { name, score } = view.seats[seat - 1];
    return h(
      "tr",
      { "data-seat": seat, class: out && "out", "aria-current": view.turn === seat },
      h("th", { scope: "row" }, name),
      timed && h("td", { class: "wide" }, clockOf(view, seat)),
      rounds.map((row) => h("td", {}, numeral(cellOf(view, seat, row) ?? "–"))),
      h("td", {}, h("b", {}, numeral(score))),
    );
  };
  const titles = [
    _("Player"),
    timed && _("Time"),
    ...rounds.map((row) => view.scene.rows[row - 1]?.name ?? row),
    _("Total"),
  ];
  const heading = (title) => title && h("th", { scope: "col" }, title);
  return h("table", {}, h("tr", {}, titles.map(heading)), view.scene.players.map(line));
}
