// A phone in Any game. Whatever the moment needs is at the top, and fits a small screen.

import { badge } from "/static/art.js";
import { h } from "/static/dom.js";
import { nameOf } from "/static/names.js";
import { _, numeral } from "/static/text.js";
import { scoreSheet } from "./cells.js";
import { clockOf } from "./clocks.js";
import { chart } from "./dice.js";
import { dicePicker } from "./dice-picker.js";
import { folded, latecomer, orderOfPlay, quizButtons, whoWon } from "./rulings.js";
import { adding, ScorePad } from "./score-pad.js";
import { card, diceOnTable, otherDice } from "./seat-dice.js";
import { playerOf, rowName, times } from "./sheets.js";
import { turnButtons } from "./turn-buttons.js";

/** @import { Controls } from "/static/seat/controls.js" */
/** @import { AnyGameView } from "/static/types.js" */

const RARE_ACTIONS = ["reverse", "drop-out", "come-back"];

/** How many digits fit across a small phone, and how many of them a clock takes. */
const [DIGITS_ACROSS, CLOCK_WIDTH] = [28, 4];

const pad = new ScorePad();
/** Whose points are on the pad. It keeps its owner for as long as something is typed. */
let owner = { match: "", seat: 0 };

/**
 * @param {AnyGameView} view
 * @param {number} seat
 * @param {Controls} kit
 * @param {() => any} fromTheHistory
 */
export function seatPage(view, seat, kit, fromTheHistory) {
  const { page } = kit;
  const odds = view.scene.chart?.rolls > 0 && chart(view);
  if (view.phase === "over") {
    const won = whoWon(page);
    const lobby = h("div", { class: "column controls", key: "lobby" }, kit.plain());
    const first = view.undecided && won ? [won, lobby] : [kit.prompt(), lobby];
    const history = !view.undecided && fromTheHistory();
    const totals = view.scene.scored && players(view, seat, kit);
    return [
      first,
      totals,
      scoreSheet(page, kit),
      !view.undecided && won,
      history,
      times(view),
      odds,
    ];
  }
  const { scoreless, scores_dice, asked, order, dice } = view.scene;
  let play = takingTurns;
  if (scoreless) play = waitingForTheResult;
  else if (asked.length > 0 || order === "together") play = scoring;
  else if (scores_dice) play = fillingACard;
  // Role-players change their dice all the time, so their picker lies open under the dice.
  const pickerFirst = play === takingTurns && order === "free" && dice !== null;
  const picker =
    kit.offered("roll-other") &&
    folded("other", _("Roll other dice"), pickerFirst, dicePicker(kit));
  const rare = [
    play === takingTurns && view.turn && offered(kit, "glass"),
    !view.scene.just_begun && offered(kit, "who-starts"),
    ...RARE_ACTIONS.map((id) => offered(kit, id)),
  ];
  return [
    h("h2", { class: "unseen", "aria-live": "polite", key: "spoken" }, kit.question.prompt),
    play(view, seat, kit, pickerFirst && picker),
    view.scene.last_round && h("p", { class: "any-last", key: "last" }, _("Last round!")),
    view.scene.just_begun && offered(kit, "who-starts"),
    scoreSheet(page, kit),
    otherDice(view, kit),
    !pickerFirst && picker,
    orderOfPlay(page),
    latecomer(page),
    !scoreless && whoWon(page),
    rare.some(Boolean) && folded("more", _("More"), false, rare),
    odds,
  ];
}

/** @typedef {(view: AnyGameView, seat: number, kit: Controls, picker: any) => any[]} Way */

/** @type {Way} */
const waitingForTheResult = (view, seat, kit) => [
  whoWon(kit.page) ?? kit.prompt(),
  view.scene.dice && diceOnTable(view, kit),
  folded("points", _("Add points"), false, [players(view, seat, kit), scorePad(view, seat, kit)]),
];

/** @type {Way} */
const scoring = (view, seat, kit) => [
  players(view, seat, kit),
  scorePad(view, seat, kit) || kit.prompt(),
  offered(kit, "glass"),
  view.scene.dice && view.scene.order === "together" && diceOnTable(view, kit),
];

/** @type {Way} */
const fillingACard = (view, seat, kit) => [
  players(view, seat, kit),
  view.scene.dice && diceOnTable(view, kit),
  card(view, seat, kit),
  kit.offered("big") && offered(kit, "big", "brass"),
  view.scene.order === "passing" && offered(kit, "#"),
  scorePad(view, seat, kit),
];

/** @type {Way} */
function takingTurns(view, seat, kit, picker) {
  const { dice, order, lined_up } = view.scene;
  const atTurn = kit.seats.includes(view.turn) ? kit.of(view.turn) : kit;
  /** Points that are typed go in with the turn that they belong to. */
  const withPoints = async (/** @type {Controls} */ presser, /** @type {string} */ answer) => {
    if (pad.points === null || order === "buzzer" || (await pad.enter())) presser.send(answer);
  };
  const pass = atTurn.question.actions.find((action) => action.icon === "pass");
  const passing = { class: "button action", onclick: () => withPoints(atTurn, "#") };
  return [
    players(view, seat, kit),
    turnButtons(view, seat, kit, (presser) => withPoints(kit.of(presser), "big")),
    order === "passing" && view.turn && pass && atTurn.button(pass, passing),
    lined_up && offered(kit, "glass"),
    quizButtons(kit.page),
    dice && diceOnTable(view, atTurn),
    picker,
    order === "buzzer"
      ? folded("points", _("Add points"), false, scorePad(view, seat, kit))
      : scorePad(view, seat, kit),
  ];
}

/**
 * @param {Controls} kit
 * @param {string} id
 */
function offered(kit, id, look = "quiet") {
  const action = kit.offered(id);
  return action && !action.keypad_only && kit.button(action, { class: ["button action", look] });
}

/**
 * Everybody's score and time at a glance. A tap turns a shared phone to another of its seats.
 * @param {AnyGameView} view
 * @param {number} shown
 * @param {Controls} kit
 */
function players(view, shown, kit) {
  const { scene } = view;
  const timed = ["game", "save", "up"].includes(scene.clock);
  const count = scene.players.length;
  const across = count > 4 ? Math.ceil(count / 2) : count;
  const digits = Math.max(...view.seats.map(({ score }) => String(score ?? 0).length));
  const roomForTimes = !scene.scored || across * (digits + CLOCK_WIDTH) <= DIGITS_ACROSS;
  const chip = ({ seat, out }) => {
    const waited = scene.asked.includes(seat) || view.turn === seat;
    const idle = out || (scene.lined_up === null && scene.sitting_out.includes(seat));
    const look = { class: ["any-chip", waited && "waited", idle && "out"], key: seat };
    const time = roomForTimes && (timed || view.turn === seat) && clockOf(view, seat);
    const face = [
      h("span", { class: "named" }, badge(seat), h("bdi", {}, nameOf(view, seat))),
      h(
        "span",
        {},
        time,
        (scene.scored || !time) && h("b", {}, numeral(view.seats[seat - 1].score)),
      ),
    ];
    if (kit.seats.length < 2 || !kit.seats.includes(seat) || view.phase === "over")
      return h("div", look, face);
    const onclick = () => {
      owner = { match: view.match, seat };
      kit.choose(seat);
    };
    const chooses = { "aria-pressed": String(seat === shown), "data-quick": true, onclick };
    return h("button", { type: "button", ...look, ...chooses }, face);
  };
  const about = { role: "group", "aria-label": _("Players"), key: "players" };
  const look = ["any-chips chooses-seat", across < count && "two-rows"];
  const style = { "--across": across };
  return h("div", { class: look, style, ...about }, scene.players.map(chip));
}

/**
 * @param {AnyGameView} view
 * @param {number} shown
 * @param {Controls} shownKit
 */
function scorePad(view, shown, shownKit) {
  const stays = owner.match === view.match && shownKit.seats.includes(owner.seat);
  if (!stays || !playerOf(view, owner.seat)) pad.text = "";
  if (!pad.text) owner = { match: view.match, seat: shown };
  const { seat } = owner;
  const kit = shownKit.of(seat);
  if (!kit.offered("add")) return null;
  const { asked, rows } = view.scene;
  const isAsked = asked.includes(seat);
  const setsACell = isAsked || rows.length > 0;
  const enter = async (/** @type {string} */ sum) => {
    const taken = await kit.send("add", sum || (setsACell ? "0" : "1"));
    // Unless the table goes on to ask somebody, the pad stays with the player that it was turned to.
    if (taken && !isAsked && seat === shown && kit.page.view.turn === view.turn) kit.choose(seat);
    return taken;
  };
  const label = (/** @type {number | null} */ points) => {
    if (pad.text === "-") return adding(-1);
    return setsACell ? _("Enter {points}", { points: numeral(points ?? 0) }) : adding(points ?? 1);
  };
  const row = rowName(view, playerOf(view, seat).row);
  return pad.draw(kit.page, { seat, row, label, enter });
}
