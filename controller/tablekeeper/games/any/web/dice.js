// Dice as they lie, and the chart of how they have fallen.

import { dieFace, icon } from "/static/art.js";
import { h, stylesheet } from "/static/dom.js";
import { nameOf } from "/static/names.js";
import { _, ngettext, numeral } from "/static/text.js";

/** @import { AnyGameView } from "/static/types.js" */

await stylesheet(new URL("dice.css", import.meta.url));

const TUMBLE_SECONDS = 0.8;
const MOST_LABELS = 11;

/** @param {AnyGameView} view */
export const lastRoll = (view) => view.scene.other_roll ?? view.scene.roll;

/** @param {AnyGameView} view */
const tumbles = (view, roll, now) =>
  roll === lastRoll(view) && view.die?.at != null && now < view.die.at + TUMBLE_SECONDS;

function picture({ face, sides }, key, tumbling) {
  const shape = typeof face === "string" ? "word" : `sides-${sides}`;
  const marks =
    sides === 6 ? dieFace(face) : h("bdi", {}, typeof face === "string" ? face : numeral(face));
  const about = { class: ["any-die", shape, tumbling && "tumbling"], key, "aria-hidden": true };
  return h("span", { ...about, style: { "--letters": String(face).length } }, marks);
}

/**
 * A roll's dice and their total. `hold(number)` gives the attributes that make a die a button.
 * @param {AnyGameView} view
 */
export function tray(view, roll, now, hold = null) {
  const tumbling = tumbles(view, roll, now);
  const die = (each, index) => {
    const about = {
      class: ["any-place", each.held && "held", each.dropped && "dropped"],
      key: index,
    };
    const drawing = [
      picture(each, roll.number, tumbling && !each.held),
      each.held && h("span", { class: "any-lock" }, icon("lock")),
    ];
    if (!hold) return h("span", about, drawing);
    const label = _("Die {number} shows {face}", { number: index + 1, face: each.face });
    const toggle = { "aria-label": label, "aria-pressed": String(each.held), "data-quick": true };
    return h("button", { type: "button", ...about, ...toggle, ...hold(index + 1) }, drawing);
  };
  const count = roll.dice.length;
  const saysMore = roll.total !== null && (count > 1 || roll.dice[0].face !== roll.total);
  const total = { class: ["any-total", tumbling && "tumbling"], key: roll.number };
  return h(
    "div",
    {
      class: "any-tray",
      role: hold ? "group" : "img",
      "aria-label": roll.text,
      style: { "--dice": count, "--across": Math.max(Math.sqrt(count), Math.min(count, 6) / 1.9) },
    },
    h("div", { class: "any-dice" }, roll.dice.map(die)),
    saysMore && h("b", total, numeral(roll.total)),
  );
}

/**
 * Who rolled what, and how far the turn's rolls or the deck have got.
 * @param {AnyGameView} view
 */
export function rollNote(view, roll) {
  const { rolls, most_rolls, cards_left } = view.scene;
  const own = roll === view.scene.roll;
  const counted = own && most_rolls > 1 && rolls > 0;
  const parts = [
    roll.seat && nameOf(view, roll.seat),
    roll.notation,
    counted && _("Roll {number} of {most}", { number: rolls, most: most_rolls }),
    own && cards_left !== null && ngettext("{count} card left", "{count} cards left", cards_left),
  ];
  const apart = (part, index) => [index > 0 && " · ", h("bdi", {}, part)];
  return h("p", { class: "any-note" }, parts.filter(Boolean).map(apart));
}

/**
 * A bar for how often each total has come up, and a line across it for how often it should have.
 * @param {AnyGameView} view
 */
export function chart(view) {
  const { labels, counts, expected, rolls } = view.scene.chart;
  const tallest = Math.max(1, ...counts, ...expected);
  const every = Math.ceil(
    (labels.length * Math.max(...labels.map((label) => label.length), 2)) / (2 * MOST_LABELS),
  );
  const bar = (label, index) => {
    const values = { total: label, times: counts[index], expected: expected[index].toFixed(1) };
    const told = _("{total}: rolled {times}, expected {expected}", values);
    return h(
      "li",
      {
        title: told,
        style: {
          "--rolled": counts[index] / tallest,
          "--expected": expected[index] / tallest,
        },
      },
      h("span", { class: "unseen" }, told),
      h(
        "span",
        { class: "any-bar", "aria-hidden": true },
        h("i", {}, counts[index] > 0 && h("small", {}, counts[index])),
        rolls > 0 && h("u"),
      ),
      h("bdi", { "aria-hidden": true }, index % every === 0 ? label : ""),
    );
  };
  return h(
    "section",
    { class: "panel any-chart", key: "chart" },
    h(
      "h2",
      {},
      ngettext("{count} roll", "{count} rolls", rolls),
      h("small", { class: "any-legend" }, _("Expected")),
    ),
    h("ol", {}, labels.map(bar)),
  );
}
