// The big buttons of a phone, with the time on them.

import { badge } from "/static/art.js";
import { h } from "/static/dom.js";
import { nameOf } from "/static/names.js";
import { _ } from "/static/text.js";
import { clockOf, sandOf } from "./clocks.js";
import { playerOf } from "./sheets.js";

/** @import { Controls } from "/static/seat/controls.js" */
/** @import { AnyGameView } from "/static/types.js" */

const SAME_TAP_MS = 700;

let touchedAt = -Infinity;

/**
 * Two clocks on one phone are a chess clock, and seats that press in any order have a button each.
 * Otherwise one button serves whoever has the turn.
 * @param {AnyGameView} view
 * @param {number} shown The seat that the page shows.
 * @param {Controls} kit
 * @param {(seat: number) => unknown} press
 */
export function turnButtons(view, shown, kit, press) {
  const { dice, order, clock, lined_up, players } = view.scene;
  const own = kit.seats.filter((seat) => view.seats[seat - 1].joined);
  const duel = players.length === 2 && clock !== "off" && !dice;
  const each = duel || order === "buzzer" || order === "free" || lined_up !== null;
  const seats = each ? own : [own.includes(view.turn) ? view.turn : shown];
  const shared = own.length > seats.length;
  const low = dice || clock === "off" || order === "passing";
  const size = duel && order === "clockwise" ? "tall" : low && "low";
  return h(
    "div",
    {
      class: ["any-buttons", order === "buzzer" ? "buzzers" : size, seats.length > 1 && "several"],
      key: "big",
      style: { "--across": seats.length > 4 ? Math.ceil(seats.length / 2) : seats.length },
    },
    seats.map((seat) => {
      const action = kit.of(seat).offered("big");
      const onPress = () => action && press(seat);
      // A button that changes hands must ignore a double tap, so it waits for the click.
      const handlers = shared ? { onclick: action && onPress } : asFingerLands(onPress);
      const label = action?.label ?? waitingFor(view, seat, kit.of(seat), seats.length > 1);
      return bigButton(
        view,
        seat,
        { label, offered: Boolean(action), named: own.length > 1 },
        handlers,
      );
    }),
  );
}

/**
 * Like a real button. A keyboard or screen reader only clicks.
 * @param {() => unknown} press
 */
function asFingerLands(press) {
  const noteTouch = () => {
    touchedAt = performance.now();
  };
  return {
    "data-quick": true,
    onpointerdown: (/** @type {PointerEvent} */ event) => {
      noteTouch();
      if (event.button === 0) press();
    },
    onpointerup: noteTouch,
    onclick: () => performance.now() - touchedAt > SAME_TAP_MS && press(),
  };
}

/**
 * @param {AnyGameView} view
 * @param {number} seat
 * @param {{label: string, offered: boolean, named: boolean}} look
 * @param {object} handlers
 */
function bigButton(view, seat, { label, offered, named }, handlers) {
  const { name, clock } = view.seats[seat - 1];
  const running = view.turn === seat;
  // What was left of a seat's last turn means nothing, and would be taken for the running time.
  const timed = view.scene.clock === "turn" && !named && !offered ? (view.turn ?? seat) : seat;
  return h(
    "button",
    {
      class: ["any-big", offered && "offered", running && "running", clock?.flagged && "flagged"],
      type: "button",
      key: seat,
      "aria-label": named ? `${name}: ${label}` : label,
      "aria-disabled": !offered && "true",
      ...handlers,
    },
    named && h("span", { class: "named" }, badge(seat), h("bdi", {}, nameOf(view, seat))),
    clockOf(view, timed),
    h("span", { class: "any-label" }, label),
    sandOf(view, seat),
  );
}

/**
 * @param {AnyGameView} view
 * @param {number} seat
 * @param {Controls} kit
 * @param {boolean} briefly
 */
function waitingFor(view, seat, kit, briefly) {
  const { order, lined_up, sitting_out } = view.scene;
  if (briefly && lined_up?.includes(seat)) return `${lined_up.indexOf(seat) + 1}.`;
  if (briefly && order === "buzzer")
    return view.turn === seat ? _("Answer!") : sitting_out.includes(seat) ? _("Wrong") : "…";
  const waitsForAnother = view.turn && view.turn !== seat && !sitting_out.includes(seat);
  if (playerOf(view, seat).out || !waitsForAnother) return kit.question.prompt;
  const player = nameOf(view, view.turn);
  return order === "buzzer"
    ? _("{player} buzzed first.", { player })
    : _("It is {player}'s turn.", { player });
}
