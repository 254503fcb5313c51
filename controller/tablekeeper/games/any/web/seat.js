// A phone in Any game: one big button with the time on it, the dice, and the score pad.

import { badge } from "/static/art.js";
import { h } from "/static/dom.js";
import { nameOf } from "/static/names.js";
import { standings } from "/static/standings.js";
import { _, ngettext } from "/static/text.js";
import { clockOf, sandOf } from "./clocks.js";
import { chart, rollNote, tray } from "./dice.js";
import { dicePicker } from "./dice-picker.js";
import { scorePad } from "./score-pad.js";
import { sheet, times } from "./sheets.js";

/** @import { AnyGameView } from "/static/types.js" */

const SAME_TAP_MS = 700;
const RARE_ACTIONS = ["who-starts", "reverse", "drop-out", "come-back"];

let touchedAt = -Infinity;

/** @param {AnyGameView} view */
export function seatPage(view, seat, kit) {
  const { scene } = view;
  const records = [sheet(view), scene.chart?.rolls > 0 && chart(view)];
  if (view.phase === "over") {
    return [
      kit.prompt(),
      h("div", { class: "column controls" }, kit.plain()),
      standings(kit.page),
      times(view),
      records,
    ];
  }
  const scoring = scene.order === "together" || scene.asked.length > 0;
  const quiz = scene.order === "buzzer" && !scoring;
  const offered = (id, look = "quiet") =>
    kit.offered(id) && kit.button(kit.offered(id), { class: ["button action", look] });
  // Role-players change their dice all the time, so their picker lies open under the dice.
  const pickerFirst = scene.order === "free" && scene.dice !== null;
  const picker =
    kit.offered("roll-other") &&
    folded("other", _("Roll other dice"), pickerFirst, dicePicker(kit));
  const rare = [!quiz && !scoring && offered("glass"), ...RARE_ACTIONS.map((id) => offered(id))];
  const nextQuestion = { id: "glass", icon: "glass", label: _("Next question") };
  return [
    scoring ? kit.prompt() : [spokenPrompt(kit), bigButtons(view, kit)],
    scene.dice && diceOnTable(view, kit),
    pickerFirst && picker,
    scorePad(view, seat, kit),
    scoring && [offered("#", "brass"), offered("glass")],
    quiz && (offered("glass", "brass") || kit.notYet(nextQuestion)),
    scene.last_round && h("p", { class: "any-last", key: "last" }, _("Last round!")),
    scene.just_begun && offered("who-starts"),
    !scene.dice && scene.other_roll && diceOnTable(view, kit),
    !pickerFirst && picker,
    standings(kit.page),
    rare.some(Boolean) && folded("more", _("More"), false, rare),
    records,
  ];
}

const spokenPrompt = (kit) =>
  h("h2", { class: "unseen", "aria-live": "polite", key: "spoken" }, kit.question.prompt);

const folded = (key, title, open, content) =>
  h(
    "details",
    { class: "panel any-folded", key, open },
    h("summary", {}, title),
    h("div", { class: "column" }, content),
  );

/**
 * One for each seat that this device plays, so that one phone is a whole chess clock.
 * @param {AnyGameView} view
 */
function bigButtons(view, kit) {
  const seats = kit.seats.filter((seat) => view.seats[seat - 1].joined);
  const { dice, order, clock } = view.scene;
  const size = dice ? clock === "off" && "low" : order !== "buzzer" && "tall";
  return h(
    "div",
    { class: ["any-buttons", size, seats.length > 1 && "several"], key: "big" },
    seats.map((seat) => bigButton(view, seat, kit.of(seat), seats.length > 1)),
  );
}

/**
 * It acts as the finger lands, like a real one. A keyboard or screen reader only clicks.
 * @param {AnyGameView} view
 */
function bigButton(view, seat, kit, named) {
  const action = kit.offered("big");
  const press = () => action && kit.send("big");
  const noteTouch = () => {
    touchedAt = performance.now();
  };
  const onpointerdown = (event) => {
    noteTouch();
    if (event.button === 0) press();
  };
  const onclick = () => performance.now() - touchedAt > SAME_TAP_MS && press();
  const label = action?.label ?? waitingFor(view, seat, kit);
  const { name, clock } = view.seats[seat - 1];
  const rival = !named && rivalOf(view, seat);
  return h(
    "button",
    {
      class: [
        "any-big",
        action && "offered",
        view.turn === seat && "running",
        clock?.flagged && "flagged",
      ],
      type: "button",
      key: seat,
      "aria-label": named ? `${name}: ${label}` : label,
      "aria-disabled": !action && "true",
      "data-quick": true,
      onpointerdown,
      onpointerup: noteTouch,
      onclick,
    },
    named && h("span", { class: "named" }, badge(seat), h("bdi", {}, nameOf(view, seat))),
    clockOf(view, seat),
    h("span", { class: "any-label" }, label),
    rival && h("span", { class: "any-theirs" }, badge(rival), clockOf(view, rival)),
    sandOf(view, seat),
  );
}

/**
 * The other seat whose time matters to this one: the one that plays, or its only opponent.
 * @param {AnyGameView} view
 */
function rivalOf(view, seat) {
  const { players, order, clock } = view.scene;
  if (order === "buzzer" || clock === "off") return null;
  if (view.turn !== seat) return view.turn;
  return (
    clock === "game" && players.length === 2 && players.find((each) => each.seat !== seat).seat
  );
}

/** @param {AnyGameView} view */
function waitingFor(view, seat, kit) {
  const { out } = view.scene.players.find((player) => player.seat === seat);
  if (out || !view.turn || view.turn === seat) return kit.question.prompt;
  const player = nameOf(view, view.turn);
  return view.scene.order === "buzzer"
    ? _("{player} buzzed first.", { player })
    : _("It is {player}'s turn.", { player });
}

/** @param {AnyGameView} view */
function diceOnTable(view, kit) {
  const { dice, roll, other_roll, holding, rolls, most_rolls, order, cards_left } = view.scene;
  const now = kit.page.connection.now();
  const hold =
    kit.offered("hold") && ((number) => ({ onclick: () => kit.send("hold", String(number)) }));
  const shown = [other_roll, (holding || !other_roll) && roll].filter(Boolean);
  const left = most_rolls - rolls;
  const label = holding
    ? ngettext("Roll again ({count} left)", "Roll again ({count} left)", left)
    : _("Roll {dice}", { dice });
  // Where turns have no order and rolls no limit, nobody should have to take the turn to roll.
  const anyTime = order === "free" && most_rolls === 0 && cards_left === null;
  const sends = kit.offered("roll")
    ? kit.sends("roll", "roll")
    : kit.sends("roll-other", "roll", dice);
  const notYet = { "aria-disabled": true, "data-not-yet": true, onclick: null };
  const rollButton = {
    ...sends,
    ...(kit.offered("roll") || (anyTime && kit.offered("roll-other")) ? {} : notYet),
    class: "button brass any-roll",
    key: "roll",
  };
  return h(
    "section",
    { class: "felt any-table", key: "dice", "aria-label": _("Dice") },
    shown.map((each) => [tray(view, each, now, each === roll && hold), rollNote(view, each)]),
    shown.length === 0 && h("p", { class: "blank" }, _("Nobody has rolled yet.")),
    hold && h("p", { class: "unseen" }, _("Tap a die to hold it.")),
    dice && h("button", rollButton, h("span", { class: "clipped" }, label)),
  );
}
