// The dice on a phone: rolling, holding, and the rows of the sheet that they would fill.

import { h } from "/static/dom.js";
import { nameOf } from "/static/names.js";
import { _, ngettext, numeral } from "/static/text.js";
import { edit } from "./cells.js";
import { rollNote, tray } from "./dice.js";
import { cellOf } from "./sheets.js";

/** @import { Controls } from "/static/seat/controls.js" */
/** @import { AnyGameView } from "/static/types.js" */

/**
 * The turn's own dice stay in their place, whatever else is rolled meanwhile.
 * @param {AnyGameView} view
 * @param {Controls} kit
 */
export function diceOnTable(view, kit) {
  const { dice, roll, other_roll, rolls, most_rolls, scores_dice } = view.scene;
  const now = kit.page.connection.now();
  const hold =
    kit.offered("hold") &&
    ((/** @type {number} */ number) => ({ onclick: () => kit.send("hold", String(number)) }));
  const forOneTurn = most_rolls > 1 || scores_dice;
  const own = forOneTurn ? rolls > 0 && roll : !other_roll && roll;
  const other = !forOneTurn && other_roll;
  const shown = own || other;
  const player = view.turn && nameOf(view, view.turn);
  const blank = player ? _("No roll from {player} yet.", { player }) : _("Nobody has rolled yet.");
  return h(
    "section",
    { class: "felt any-table", key: "dice", "aria-label": _("Dice") },
    shown
      ? [tray(view, shown, now, own && hold), rollNote(view, shown)]
      : h("p", { class: "blank" }, blank),
    hold && h("p", { class: "unseen" }, _("Tap a die to hold it.")),
    dice && rollButton(view, kit),
  );
}

/**
 * The roll of other dice that `diceOnTable` leaves out.
 * @param {AnyGameView} view
 * @param {Controls} kit
 */
export function otherDice(view, kit) {
  const { dice, other_roll, most_rolls, scores_dice } = view.scene;
  if (!other_roll || (dice && most_rolls <= 1 && !scores_dice)) return null;
  return h(
    "div",
    { class: "felt any-table", key: "other dice" },
    tray(view, other_roll, kit.page.connection.now()),
    rollNote(view, other_roll),
  );
}

/**
 * @param {AnyGameView} view
 * @param {Controls} kit
 */
function rollButton(view, kit) {
  const { dice, holding, rolls, most_rolls, order, cards_left } = view.scene;
  // Where turns have no order and rolls no limit, nobody should have to take the turn to roll.
  const anyTime = order === "free" && most_rolls === 0 && cards_left === null;
  const live = kit.offered("roll") || (anyTime && kit.offered("roll-other"));
  let label = _("Roll {dice}", { dice });
  if (holding)
    label = ngettext("Roll again ({count} left)", "Roll again ({count} left)", most_rolls - rolls);
  else if (most_rolls > 0 && rolls > 0) label = _("No rolls left");
  const sends = kit.offered("roll")
    ? kit.sends("roll", "roll")
    : kit.sends("roll-other", "roll", dice);
  const dead = { "aria-disabled": true, "data-not-yet": true, onclick: null };
  const look = ["button any-roll", live ? "brass" : "quiet"];
  return h(
    "button",
    { ...sends, ...(live ? {} : dead), class: look, key: "roll" },
    h("span", { class: "clipped" }, label),
  );
}

/**
 * One seat's column. A tap on an open row takes what the dice give there. Before a roll it opens
 * the pad, for people who roll dice of their own.
 * @param {AnyGameView} view
 * @param {number} seat
 * @param {Controls} kit
 */
export function card(view, seat, kit) {
  const { rows, offers } = view.scene;
  const box = ({ name, note, bonus }, /** @type {number} */ index) => {
    const row = index + 1;
    const [cell, offer] = [cellOf(view, seat, row), view.turn === seat ? offers[row] : undefined];
    const takes = offer !== undefined && kit.offered("take-row");
    const typed = { type: "button", disabled: bonus, onclick: () => edit(kit.page, seat, row) };
    const about = takes
      ? {
          ...kit.sends("take-row", name, String(row)),
          "aria-label": _("Take {points} for {row}", { points: offer, row: name }),
        }
      : typed;
    const look = takes ? offer !== 0 && "brass" : ["quiet", cell !== null && "filled"];
    return h(
      "button",
      { ...about, class: ["button any-box", look], key: row },
      h("bdi", { class: "clipped" }, name),
      cell === null && bonus ? h("small", {}, note) : h("b", {}, numeral(cell ?? offer ?? "")),
    );
  };
  const about = { role: "group", "aria-label": nameOf(view, seat) };
  return h("div", { class: "any-boxes", key: "card", ...about }, rows.map(box));
}
