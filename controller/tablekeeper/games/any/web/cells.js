// The score sheet on a phone, where a tap on a cell opens a pad that changes it.

import { h } from "/static/dom.js";
import { button } from "/static/page.js";
import { _, numeral } from "/static/text.js";
import { ruling } from "./rulings.js";
import { ScorePad } from "./score-pad.js";
import { allRows, cellOf, grid, playerOf, rowName, usedRows } from "./sheets.js";

/** @import { Page } from "/static/page.js" */
/** @import { Controls } from "/static/seat/controls.js" */

const LATEST_ROUNDS = 20;

const pad = new ScorePad();
/** @type {{match: string, seat: number, row: number} | null} */
let editing = null;
let allRounds = false;

/**
 * With a referee, a player may change only the columns of that phone's own seats.
 * @param {Page} page
 * @param {Controls | null} kit
 * @param {number} seat
 * @returns {((text: string) => Promise<boolean>) | null}
 */
function wayToChange(page, kit, seat) {
  if (ruling(page, "cell"))
    return (text) => page.ask("rule", { action: "cell", text: `${seat} ${text}` });
  const own = kit?.seats.includes(seat) ? kit.of(seat) : null;
  return own?.offered("cell") ? (text) => own.send("cell", text) : null;
}

/**
 * @param {Page} page
 * @param {number} seat
 * @param {number} row
 */
export function edit(page, seat, row) {
  [editing, pad.text] = [{ match: page.view.match, seat, row }, ""];
  page.redraw();
}

/**
 * Null until there is something on it. Draw it last, so that its pad gets the keyboard.
 * @param {Page} page
 * @param {Controls | null} kit
 */
export function scoreSheet(page, kit = null) {
  const { view } = page;
  const { scored, rows: named, target } = view.scene;
  if (!scored && named.length === 0) return null;
  const [all, latest] = [allRows(view), usedRows(view, LATEST_ROUNDS)];
  const tapped = (/** @type {number} */ seat, /** @type {number} */ row) =>
    wayToChange(page, kit, seat) && (() => edit(page, seat, row));
  const showAll = () => {
    allRounds = true;
    page.redraw();
  };
  const hidden = !allRounds && all.length > latest.length + 1;
  const rows = hidden ? latest : all;
  const scrolls = { class: "any-scrolls", tabindex: 0, role: "group", "aria-label": _("Score") };
  return [
    h(
      "section",
      { class: "panel any-sheet", key: "sheet" },
      h(
        "h2",
        {},
        _("Score sheet"),
        h(
          "small",
          {},
          target ? _("It ends at {target}.", { target }) : _("Tap a cell to change it."),
        ),
      ),
      h("div", scrolls, grid(view, rows, { tapped })),
      hidden && button(null, _("Show every round"), showAll, { class: "button quiet" }),
    ),
    editor(page, kit),
  ];
}

/**
 * @param {Page} page
 * @param {Controls | null} kit
 */
function editor(page, kit) {
  const { view } = page;
  const stillThere = editing?.match === view.match && playerOf(view, editing.seat);
  const change = stillThere && wayToChange(page, kit, editing.seat);
  if (!change) return null;
  const { seat, row } = editing;
  const close = () => {
    editing = null;
    page.redraw();
  };
  const enter = async (/** @type {string} */ sum) => {
    const changed = await change(`${row} ${sum}`);
    if (changed) close();
    return changed;
  };
  const now = cellOf(view, seat, row);
  const name = rowName(view, row);
  const purpose = {
    seat,
    row: now === null ? name : _("{row}: now {value}", { row: name, value: numeral(now) }),
    label: (/** @type {number | null} */ points) =>
      points === null ? _("Empty it") : _("Set to {points}", { points: numeral(points) }),
    enter,
  };
  const about = { role: "dialog", "aria-label": _("Change a cell") };
  const onclick = (/** @type {MouseEvent} */ event) =>
    event.target === event.currentTarget && event.detail < 2 && close();
  return h(
    "div",
    { class: "any-editor", key: "editor", onclick },
    h(
      "div",
      { class: "column", ...about },
      pad.draw(page, purpose),
      button(null, _("Cancel"), close, { class: "button quiet" }),
    ),
  );
}
