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

/** In a tally a pick lasts for one entry. After the scoring it lasts until the next round. */
const moment = (view) =>
  [
    view.match,
    view.round,
    view.phase,
    view.phase === "tally" && JSON.stringify(view.scene.entries),
  ].join();

/** @param {MediumsGameView} view */
export function tally(view, seat, kit) {
  const { asked } = view.scene.players.find((player) => player.seat === seat);
  const whose = (picked.when === moment(view) ? picked.seat : null) ?? asked?.seat ?? null;
  const pick = (next) => () => {
    picked = { seat: next, when: moment(view) };
    kit.page.redraw();
  };
  const others = kit.question.actions.filter((action) => !action.takes_text);
  const buttons = others.map((action) =>
    kit.button(action, action.id === "big" ? {} : { class: "button quiet action" }),
  );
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
  const enter = (colour, value) => kit.sends("enter", "", `${colour} ${whose} ${value}`);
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
