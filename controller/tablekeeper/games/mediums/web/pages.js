// The part of The Mediums in the seat's page, the scoreboard and the Judge's page.

/** @import { MediumsGameView } from "/static/types.js" */

import { badge, named, signed } from "/static/art.js";
import { h, stylesheet } from "/static/dom.js";
import { _, ngettext } from "/static/text.js";
import { COLOURS, card, laidOut, spaceButtons } from "./pages-board.js";
import { tally } from "./pages-tally.js";

export { prompt } from "./pages-tally.js";

await stylesheet(new URL("pages.css", import.meta.url));

export function picture(name) {
  const colour = name.replace(/^card-/, "");
  return Object.hasOwn(COLOURS, colour) ? card(colour) : null;
}

/** @param {MediumsGameView} view */
export function note(view, seat) {
  const last = lastRound(view);
  if (last)
    return _("{points} in round {number}", {
      points: signed(last.points[seat]),
      number: last.number,
    });
  const { hand } = view.scene.players.find((player) => player.seat === seat);
  return !view.scene.light && ngettext("{count} card in hand", "{count} cards in hand", hand);
}

/**
 * A round's points, from its scoring until the next round's first card.
 * @param {MediumsGameView} view
 */
function lastRound({ round, scene: { players, last_points } }) {
  if (players[0].points !== null) {
    return {
      number: round,
      points: Object.fromEntries(players.map(({ seat, points }) => [seat, points])),
    };
  }
  return Object.keys(last_points ?? {}).length > 0
    ? { number: round - 1, points: last_points }
    : null;
}

/** @param {MediumsGameView} view */
export function banner(view) {
  const last = lastRound(view);
  if (!last) return null;
  const title = _("Points in round {number}", last);
  return h(
    "section",
    { class: "panel round-points", key: "points", "aria-label": title },
    h("h2", {}, title),
    h(
      "ul",
      {},
      view.scene.players.map(({ seat }) =>
        h("li", {}, named(view, seat), h("b", {}, signed(last.points[seat]))),
      ),
    ),
  );
}

/** @param {MediumsGameView} view */
export function board(view, { narrow }) {
  const { boards, move, cards, light } = view.scene;
  const one = (each) => {
    const isScored = each.scores.length > 0;
    const pile = cards
      .filter((played) => played.colour === each.colour)
      .map(() => card(each.colour));
    const played = _("{played} played of {cards}", each);
    return h(
      "figure",
      { class: move?.colour === each.colour && "moving" },
      laidOut(view, each),
      h(
        "figcaption",
        {},
        h("h3", {}, COLOURS[each.colour]),
        h(
          "p",
          { class: "played" },
          light && !isScored ? ngettext("{count} card", "{count} cards", each.cards) : played,
        ),
        isScored
          ? h("ul", {}, each.scores.map(scoreLine))
          : !light && h("p", { class: "pile" }, pile),
      ),
    );
  };
  return h("div", { class: ["mediums", narrow && "upright"] }, boards.map(one));
}

const scoreLine = ({ seat, points, reason }) =>
  h("li", {}, badge(seat), h("b", {}, signed(points)), h("small", { class: "hint" }, reason));

/** @param {MediumsGameView} view */
export function controls(view, seat, kit) {
  if (kit.offered("enter")) return tally(view, seat, kit);
  const { move, boards } = view.scene;
  const { number: ask, actions } = kit.question;
  if (!ask || !move)
    return (
      actions.length > 0 && actions.every(isCard) && h("div", { class: "pair hand" }, kit.plain())
    );
  const moving = boards.find((each) => each.colour === move.colour);
  const spaces = spaceButtons(moving, (number) => ({
    disabled: ask.barred.includes(number),
    ...kit.sends(number, ask.label),
  }));
  return [
    h("div", { class: "one-board", key: "board" }, laidOut(view, moving, spaces)),
    h("p", { class: "hint centred" }, _("{played} played of {cards}", moving)),
    actions.map((action) => kit.button(action)),
    h("div", { class: "typed-space" }, kit.heading()),
  ];
}

const isCard = (action) => action.icon?.startsWith("card-");
