// The die game's part of the seat's page, the scoreboard and the Judge's page.

/** @import { DieGameView } from "/static/types.js" */

import { badge, dieFace, drawn, icon } from "/static/art.js";
import { h, stylesheet } from "/static/dom.js";
import { die } from "/static/hourglass.js";
import { remembered } from "/static/remembered.js";
import { _, ngettext } from "/static/text.js";

await stylesheet(new URL("pages.css", import.meta.url));

const LISTED_ROLLS = 8;

/** The table tells no page a guess, not even its owner's, so the page keeps the one that it sent. */
const ownGuess = remembered("guess", "sessionStorage");
const whichRoll = (view, seat) => [view.match, view.round, seat].join();

/** A guess that came from the seat's keypad is not known here, and so wipes the mark. */
export function onEvent({ kind, seat }, view, kit) {
  if (kind === "guess") ownGuess.set({ roll: whichRoll(view, seat), answer: kit.takeSentAnswer() });
}

/** @param {DieGameView} view */
function markedAnswer(view, seat, kit) {
  // An undo may have brought back an earlier guess, and a phone that is passed round keeps secrets.
  if (view.redo || kit.seats.length > 1) ownGuess.set(null);
  const { roll, answer } = ownGuess.get() ?? {};
  return roll === whichRoll(view, seat) && playerAt(view, seat).answered ? answer : null;
}

export function picture(name) {
  if (name === "sit-out") return drawn("M12 3a9 9 0 1 0 .01 0M8 12h8");
  return name.startsWith("face-") ? dieFace(Number(name.slice(-1))) : null;
}

/** @param {DieGameView} view */
const playerAt = (view, seat) => view.scene.players.find((player) => player.seat === seat);

/** @param {DieGameView} view */
export function note(view, seat) {
  const { answered, hits, tries } = playerAt(view, seat);
  if (view.phase === "over") return _("{hits} right of {tries}", { hits, tries });
  return answered ? `✓ ${_("Answered")}` : _("Thinking…");
}

/** @param {DieGameView} view */
export function controls(view, seat, kit) {
  const marked = markedAnswer(view, seat, kit);
  const answers = kit.question.actions.filter((action) => action.id !== "big");
  const faces = answers.filter((action) => action.icon.startsWith("face-"));
  const answer = (action, attributes = {}) =>
    kit.button(action, { "aria-pressed": String(action.id === marked), ...attributes });
  const roll = kit.offered("big");
  return [
    // Each player gets new buttons, so that no focus ring shows where the last one tapped.
    h(
      "div",
      { class: "faces", key: seat },
      answers.map((action) =>
        answer(action, faces.includes(action) ? {} : { class: "button quiet action wide" }),
      ),
    ),
    roll ? kit.button(roll) : kit.notYet({ id: "big", icon: "roll", label: _("Roll the die") }),
  ];
}

/** @param {DieGameView} view */
export function board(view, { narrow }) {
  const { rounds } = view.scene;
  return h(
    "div",
    { class: ["die-game", narrow && "upright"] },
    h(
      "div",
      { class: "rolled" },
      die(view) ?? h("div", { class: "die unrolled" }, dieFace(0)),
      rounds &&
        h(
          "p",
          { class: "hint" },
          _("Roll {number} of {rounds}", { number: Math.min(view.round, rounds), rounds }),
        ),
      tally(view.scene.faces),
    ),
    rolls(view),
  );
}

function tally(counts) {
  const most = Math.max(1, ...counts);
  const bar = (count, index) => {
    const label = ngettext("{face} came up {count} time", "{face} came up {count} times", count, {
      face: index + 1,
    });
    return h(
      "li",
      { "aria-label": label },
      count,
      h("i", { style: { "--share": count / most } }),
      dieFace(index + 1),
    );
  };
  return h("ul", { class: "tally" }, counts.map(bar));
}

/**
 * The Guess and Result columns, newest first.
 * @param {DieGameView} view
 */
function rolls(view) {
  const seats = view.scene.players.map((player) => player.seat);
  const played = new Map(
    view.sheet.filter((row) => row.detail.result).map((row) => [row.round, row.detail]),
  );
  const right = (face) =>
    h(
      "b",
      { class: "right", role: "img", "aria-label": _("{face}, right", { face }) },
      face,
      icon("confirm"),
    );
  const row = ([round, { result, guesses }]) =>
    h(
      "tr",
      { key: round },
      h("th", { scope: "row" }, round),
      h("td", { "aria-label": result }, dieFace(result)),
      seats.map((seat) =>
        h("td", {}, guesses[seat] === result ? right(result) : (guesses[seat] ?? "–")),
      ),
    );
  const titles = [
    h("span", { role: "img", "aria-label": _("Round") }, "№"),
    h("span", { role: "img", "aria-label": _("Result") }, icon("roll")),
  ];
  const head = [...titles, ...seats.map(badge)].map((title) => h("th", { scope: "col" }, title));
  const latest = [...played].slice(-LISTED_ROLLS).reverse();
  if (latest.length === 0)
    return h("p", { class: "blank" }, _("Guesses stay secret until the die is rolled."));
  return h(
    "table",
    { class: "rolls" },
    h("thead", {}, h("tr", {}, head)),
    h("tbody", {}, latest.map(row)),
  );
}
