// The score sheet as a grid, and the time that each player took.

import { badge, icon, named } from "/static/art.js";
import { h } from "/static/dom.js";
import { clockTime } from "/static/hourglass.js";
import { nameOf } from "/static/names.js";
import { _, numeral } from "/static/text.js";
import { clockOf } from "./clocks.js";

/** @import { AnyGameView } from "/static/types.js" */

const heading = (/** @type {any} */ title) => h("th", { scope: "col" }, title);

/**
 * @param {AnyGameView} view
 * @param {number} seat
 */
export const playerOf = (view, seat) => view.scene.players.find((each) => each.seat === seat);

/**
 * @param {AnyGameView} view
 * @param {number} seat
 * @param {number} row
 */
export const cellOf = (view, seat, row) =>
  playerOf(view, seat).cells[row - view.scene.first_row] ?? null;

/**
 * @param {AnyGameView} view
 * @param {number} number
 */
export const rowName = (view, number) =>
  view.scene.rows[number - 1]?.name ?? _("Round {number}", { number });

/**
 * Why a seat has no turn, if that needs saying.
 * @param {AnyGameView} view
 * @param {number} seat
 */
export function remark(view, seat) {
  const { order, sitting_out, lined_up } = view.scene;
  if (playerOf(view, seat).out) return _("Dropped out");
  if (view.phase === "over" || !sitting_out.includes(seat)) return null;
  if (lined_up?.includes(seat)) return _("Place {number}", { number: lined_up.indexOf(seat) + 1 });
  return order === "buzzer" ? _("Wrong") : _("Passed");
}

/**
 * The numbers of all the rows that can be changed.
 * @param {AnyGameView} view
 */
export function allRows({ scene, round }) {
  const length = (scene.rows.length || round) - scene.first_row + 1;
  return Array.from({ length }, (_unused, index) => scene.first_row + index);
}

/**
 * The named rows, or else the latest rounds in which somebody scored.
 * @param {AnyGameView} view
 * @param {number} most
 */
export function usedRows(view, most) {
  const { rows, players } = view.scene;
  const used = (/** @type {number} */ row) =>
    players.some(({ seat }) => cellOf(view, seat, row) !== null);
  return rows.length > 0 ? allRows(view) : allRows(view).filter(used).slice(-most);
}

/**
 * `tapped(seat, row)` gives what a tap on that cell does, if anything.
 * @param {AnyGameView} view
 * @param {number[]} rows
 * @param {{tapped?: (seat: number, row: number) => any, clocks?: boolean}} how
 */
export function grid(view, rows, { tapped = () => null, clocks = false }) {
  const { scene } = view;
  const { players } = scene;
  const lit = (/** @type {number} */ seat) => view.winners.includes(seat) || view.turn === seat;
  const name = ({ seat, out }) =>
    h(
      "th",
      { scope: "col", class: [out && "out", lit(seat) && "lit"], "data-seat": seat },
      h("span", {}, badge(seat), view.winners.includes(seat) && icon("crown")),
      h("bdi", { class: "clipped" }, nameOf(view, seat)),
      clocks && clockOf(view, seat),
    );
  const cell = (/** @type {number} */ row, /** @type {number} */ seat) => {
    const value = cellOf(view, seat, row);
    const offer = view.turn === seat ? scene.offers[row] : undefined;
    const wanted = scene.asked.includes(seat) && playerOf(view, seat).row === row;
    const text = numeral(value ?? offer ?? "");
    const onclick = !scene.rows[row - 1]?.bonus && tapped(seat, row);
    const label = `${nameOf(view, seat)}, ${rowName(view, row)}: ${numeral(value ?? "–")}`;
    return h(
      "td",
      { class: [wanted && "wanted", offer !== undefined && "offer"] },
      onclick ? h("button", { type: "button", "aria-label": label, onclick }, text) : text,
    );
  };
  const line = (/** @type {number} */ row) => {
    const { name: title = row, note = "" } = scene.rows[row - 1] ?? {};
    return h(
      "tr",
      { key: row },
      h("th", { scope: "row" }, h("bdi", {}, title), note && h("small", {}, note)),
      players.map(({ seat }) => cell(row, seat)),
    );
  };
  /** @type {(title: string, values: number[]) => HTMLElement} */
  const sums = (title, values) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, title),
      values.map((value) => h("td", {}, numeral(value))),
    );
  const other = players.map((player) => player.other_points);
  const totals = players.map(({ seat }) => view.seats[seat - 1].score);
  const numbers = players.flatMap(({ seat }) => rows.map((row) => cellOf(view, seat, row) ?? 0));
  const longest = (/** @type {any[]} */ all) => Math.max(...all.map((it) => String(it).length));
  const titles = scene.rows.map((row) => `${row.name} ${row.note}`);
  const style = {
    "--seats": players.length,
    "--lines": rows.length + Number(other.some(Boolean)) + Number(clocks),
    "--digits": longest([...numbers, ...totals, ...other, clocks ? "00:00" : "000"]),
    "--letters": Math.min(18, longest([...titles, _("Round"), _("Total")])),
  };
  return h(
    "table",
    { class: "any-grid", style },
    h(
      "thead",
      {},
      h("tr", {}, scene.rows.length > 0 ? h("td") : heading(_("Round")), players.map(name)),
    ),
    h("tbody", {}, rows.map(line), other.some(Boolean) && sums(_("Other points"), other)),
    h("tfoot", {}, sums(_("Total"), totals)),
  );
}

/**
 * Null if nobody had a turn.
 * @param {AnyGameView} view
 */
export function times(view) {
  const { players, clock } = view.scene;
  if (clock === "off" || !players.some((player) => player.longest > 0)) return null;
  const time = (/** @type {number} */ seconds) => h("td", {}, clockTime(Math.round(seconds)));
  const row = ({ seat, turns, longest }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, named(view, seat)),
      h("td", {}, turns),
      time(view.seats[seat - 1].clock.used),
      time(longest),
    );
  return h(
    "section",
    { class: "panel any-times", key: "times", style: { "--seats": players.length } },
    h("h2", {}, _("Time")),
    h(
      "table",
      {},
      h(
        "thead",
        {},
        h("tr", {}, [_("Player"), _("Turns"), _("Time used"), _("Longest turn")].map(heading)),
      ),
      h("tbody", {}, players.map(row)),
    ),
  );
}
