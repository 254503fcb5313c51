// One of the four boards as pages show it: its tokens, and a button on each space.

/** @import { MediumsGameView } from "/static/types.js" */

import { markAt } from "/static/art.js";
import { h, svg } from "/static/dom.js";
import { nameOf } from "/static/names.js";
import { _ } from "/static/text.js";
import { boardArt, SUITS, spaceAt, spaceRadius, suitIcon } from "./top-art.js";

export const CENTRE = 0;
export const COLOURS = { red: _("Red"), blue: _("Blue"), green: _("Green"), yellow: _("Yellow") };
const [TOKEN, INWARDS] = [22, 0.66];

export const card = (colour) =>
  h("span", { class: "card", style: { background: SUITS[colour].cloth } }, suitIcon(colour));

/**
 * Where each token is: as entered so far in a tally, and where the board senses one that is moving.
 * @param {MediumsGameView} view
 */
export function tokensOn({ phase, scene: { players, move, entries, light } }, colour) {
  if (phase === "tally") {
    return entries
      .filter((each) => each.colour === colour && each.seat)
      .map(({ seat, value }) => ({ seat, number: value }));
  }
  if (light && phase === "play") return []; // the table does not know
  const landed = (seat) =>
    move?.colour === colour && move.seat === seat ? move.reading.space : null;
  return players.map(({ seat, tokens }) => ({ seat, number: landed(seat) ?? tokens[colour] }));
}

/** Each token rings its space and sits at the rim, so that the number stays in sight. */
export function laidOut(view, board, ...over) {
  const tokens = tokensOn(view, board.colour);
  const taken = tokens.filter((token) => token.number !== CENTRE);
  const centred = tokens.filter((token) => token.number === CENTRE);
  const ring = (number, attributes, wider = 0) => {
    const [cx, cy] = spaceAt(board, number);
    return svg("circle", { cx, cy, r: spaceRadius(board) + wider, ...attributes });
  };
  const token = (one) => {
    const angle = (centred.indexOf(one) / centred.length) * 2 * Math.PI;
    const away = centred.length > 1 ? 17 : 0;
    if (one.number === CENTRE)
      return markAt(one.seat, 100 + away * Math.sin(angle), 100 - away * Math.cos(angle), TOKEN);
    const [x, y] = spaceAt(board, one.number).map((at) => 100 + (at - 100) * INWARDS);
    return markAt(one.seat, x, y, TOKEN);
  };
  const right =
    board.scores.length > 0 && board.spaces.some((space) => space.number === board.played);
  const places = taken.map(({ number, seat }) =>
    _("{player} on {number}.", { player: nameOf(view, seat), number }),
  );
  const label = `${COLOURS[board.colour]}: ${places.join(" ") || _("No token is on a space.")}`;
  return h(
    "div",
    { class: "laid-out" },
    boardArt(board),
    svg(
      "svg",
      { viewBox: "0 0 200 200", role: "img", "aria-label": label },
      right && ring(board.played, { class: "hit" }, 6),
      taken.map(({ seat, number }) => ring(number, { class: "ring", "data-seat": seat })),
      tokens.map(token),
    ),
    over,
  );
}

/** A button over each space and the centre. `attributes(number)` says what it does. */
export function spaceButtons(board, attributes) {
  const colour = COLOURS[board.colour];
  return [...board.spaces.map((space) => space.number), CENTRE].map((number) => {
    const [x, y] = spaceAt(board, number);
    // As wide as it can be without touching its neighbour, as a share of the board.
    const width =
      number === CENTRE ? 34 : Math.min(27, 70 * Math.sin(Math.PI / board.spaces.length));
    const label = number === CENTRE ? _("{colour}, the centre", { colour }) : `${colour} ${number}`;
    const style = { left: `${x / 2}%`, top: `${y / 2}%`, width: `${width}%` };
    return h("button", { class: "space", style, "aria-label": label, ...attributes(number) });
  });
}
