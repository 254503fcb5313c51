// Entering a round that was played as on paper: the cards of each colour, then where the tokens
// stand. The same screen fixes a slip once the round has been scored.

/** @import { MediumsGameView } from "/static/types.js" */

import { badge } from "/static/art.js";
import { h } from "/static/dom.js";
import { nameOf } from "/static/names.js";
import { button } from "/static/page.js";
import { _ } from "/static/text.js";
import { CENTRE, COLOURS, card, laidOut, spaceButtons, tokensOn } from "./pages-board.js";
import { SUITS } from "./top-art.js";

/** In place of a seat, this stands for the counts of cards. */
const CARDS = 0;

/** What was picked in place of what the table asks for, and when. */
let picked = { seat: null, when: "" };

/** A pick holds whatever others enter, until this page fills its last blank or the phase ends. */
const moment = (view) => [view.match, view.round, view.phase].join();
const pickIn = (view) => (picked.when === moment(view) ? picked.seat : null);

/**
 * The colours for which a seat, or `CARDS`, has no entry yet.
 * @param {MediumsGameView} view
 * @param {number} seat
 */
function blanks({ scene }, seat) {
  const colours = scene.boards.map((board) => board.colour);
  const isEntered = (colour) =>
    scene.entries.some((entry) => entry.colour === colour && entry.seat === seat);
  return (seat === CARDS ? colours.slice(0, -1) : colours).filter((colour) => !isEntered(colour));
}

/**
 * While something is picked, the prompt is about that.
 * @param {MediumsGameView} view
 */
export function prompt(view) {
  const whose = pickIn(view);
  if (whose === null) return null;
  return whose === CARDS
    ? _("How many cards of each colour were played?")
    : _("Where are {player}'s tokens?", { player: nameOf(view, whose) });
}

/** @param {MediumsGameView} view */
export function tally(view, seat, kit) {
  const { asked } = view.scene.players.find((player) => player.seat === seat);
  const whose = pickIn(view) ?? asked?.seat ?? null;
  const pick = (next) => () => {
    picked = { seat: next, when: moment(view) };
    kit.page.redraw();
  };
  // Of all the seats that this phone plays, the one that entered last can take that back.
  const last = view.scene.entries.findLast((entry) => kit.seats.includes(entry.by));
  const back = last && kit.of(last.by).offered("*");
  const buttons = [
    kit.offered("big") && kit.button(kit.offered("big")),
    back && kit.of(last.by).button(back, { class: "button quiet action" }),
  ];
  if (whose === null)
    return [
      buttons,
      button("correct", _("Fix an entry"), pick(seat), {
        class: "button quiet action",
        key: "fix",
      }),
    ];
  const chip = (each, ...face) =>
    h(
      "button",
      {
        class: "button option",
        key: each,
        "aria-pressed": String(each === whose),
        "data-quick": true,
        onclick: pick(each),
      },
      face,
    );
  const enter = (colour, value) => {
    const { onclick: send, ...about } = kit.sends("enter", "", `${colour} ${whose} ${value}`);
    const isLast = blanks(view, whose).join() === colour;
    return { ...about, onclick: async () => (await send()) && isLast && pick(null)() };
  };
  return [
    h(
      "div",
      {
        class: "seat-chooser chooses-seat",
        role: "group",
        "aria-label": _("What to enter"),
        key: "whose",
      },
      chip(CARDS, h("span", { class: "clipped" }, _("Cards"))),
      view.scene.players.map((player) =>
        chip(
          player.seat,
          badge(player.seat),
          h("bdi", { class: "clipped" }, nameOf(view, player.seat)),
        ),
      ),
    ),
    whose === CARDS ? counts(view, enter) : boards(view, whose, enter),
    buttons,
  ];
}

/**
 * The last colour's count follows from the others.
 * @param {MediumsGameView} view
 */
function counts({ scene }, enter) {
  const row = ({ colour, cards, counts: [lowest, highest] }) => {
    const entered = scene.entries.find(
      (entry) => entry.colour === colour && entry.seat === CARDS,
    )?.value;
    const tile = (_unused, count) =>
      h(
        "button",
        {
          class: "button tile",
          disabled: count < lowest || count > highest,
          "aria-pressed": String(count === entered),
          ...enter(colour, count),
        },
        count,
      );
    const about = {
      class: "tiles counts",
      role: "group",
      "aria-label": COLOURS[colour],
      key: colour,
      style: { "--cloth": SUITS[colour].cloth },
    };
    return h(
      "div",
      about,
      h("span", { class: "suit" }, card(colour)),
      Array.from({ length: cards + 1 }, tile),
    );
  };
  return scene.boards.slice(0, -1).map(row);
}

/** @param {MediumsGameView} view */
function boards(view, seat, enter) {
  const one = (board) => {
    const tokens = tokensOn(view, board.colour);
    const isTaken = (number) =>
      number !== CENTRE && tokens.some((token) => token.number === number && token.seat !== seat);
    const spaces = spaceButtons(board, (number) => ({
      disabled: isTaken(number),
      ...enter(board.colour, number),
    }));
    return h(
      "div",
      { class: !tokens.some((token) => token.seat === seat) && "moving", key: board.colour },
      laidOut(view, board, spaces),
    );
  };
  return h("div", { class: "four-boards", key: "boards" }, view.scene.boards.map(one));
}
