// The Mediums on the virtual table: four boards, each with its played cards and its scoring.

import { h, stylesheet } from "/static/dom.js";
import { _ } from "/static/text.js";
import { boardArt, SUITS, spaceAt, spaceRadius, suitIcon } from "./top-art.js";

await stylesheet(new URL("top.css", import.meta.url));

const CENTRE = { number: 0, radius: 42 };
const TOKEN = 30;
const GAP = 6;
/** The room for the played cards and the scores, under a board or beside it. */
const TALLY = 102;

function card({ look: { colour } }) {
  if (!colour) return h("span", { key: "back", class: "card-back" });
  return h(
    "span",
    { key: "face", class: "card-face", style: { "--suit": SUITS[colour].cloth } },
    suitIcon(colour),
    suitIcon(colour),
  );
}

/** It shows the number that it covers. */
function token({ look: { seat, space } }) {
  return h("span", { "data-seat": seat }, space || h("small", {}, seat));
}

export const kinds = {
  card: { width: 38, height: 52, draw: card },
  token: { width: TOKEN, height: TOKEN, stands: true, draw: token },
};

const COLOURS = { red: _("red"), blue: _("blue"), green: _("green"), yellow: _("yellow") };

export const keyGroups = {
  card: { label: _("Play"), word: ({ icon }) => COLOURS[icon.split("-")[1]] },
};

function space(board, size, right, { number, radius = spaceRadius(board) }) {
  const [x, y] = spaceAt(board, number);
  return h("div", {
    class: ["space", number === right && "right"],
    "data-spot": `space-${board.colour}-${number}`,
    "data-label": number
      ? _("on {colour} {space}", { colour: board.name, space: number })
      : _("in the centre of the {colour} board", { colour: board.name }),
    "data-shape": "round",
    "data-arrange": "ring",
    "data-scale": (size / 100) * ((number ? radius : 18) / TOKEN),
    style: {
      left: `${(x - radius) / 2}%`,
      top: `${(y - radius) / 2}%`,
      width: `${radius}%`,
      height: `${radius}%`,
    },
  });
}

function scoring({ seat, points, reason }, view) {
  const title = `${view.seats[seat - 1].name}: ${reason}`;
  return h("li", { "data-seat": seat, title, "aria-label": `${title}, ${points}` }, signed(points));
}

const signed = (points) => (points < 0 ? `−${-points}` : `${points ? "+" : ""}${points}`);

/** @param {import("/static/types.js").MediumsGameView} view */
function column(board, size, view) {
  const recorded = view.scene?.boards.find(({ colour }) => colour === board.colour);
  const scores = recorded?.scores ?? [];
  const played = scores.length ? recorded.played : board.played;
  const right = scores.length && played ? played : null;
  const pile = {
    "data-spot": `played-${board.colour}`,
    "data-label": _("played"),
    "data-scale": 0.85,
  };
  return h(
    "div",
    { class: "mediums-board" },
    h(
      "div",
      { class: "board" },
      boardArt(board),
      [CENTRE, ...board.spaces].map((each) => space(board, size, right, each)),
    ),
    h(
      "div",
      {},
      h("p", {}, _("{played} played of {cards}", { played, cards: board.cards })),
      h("div", { class: "pile", ...pile }),
      h(
        "ul",
        {},
        scores.map((score) => scoring(score, view)),
      ),
    ),
  );
}

export function cloth({ view, layout, width, height }) {
  const inARow = Math.min(width / 4 - GAP, height - TALLY);
  const size = Math.max(inARow, Math.min(width / 2 - TALLY - GAP, height / 2 - GAP));
  const boards = {
    class: ["mediums-boards", size > inARow && "square"],
    style: { "--size": `${size}px` },
  };
  const deck = { "data-spot": "deck", "data-label": _("set aside"), "data-arrange": "stack" };
  return [
    h(
      "div",
      boards,
      layout.cloth.map((board) => column(board, size, view)),
    ),
    h("div", { class: "deck", ...deck }),
  ];
}

export function belongings({ scene }, { number }) {
  const points = scene?.players.find(({ seat }) => seat === number)?.points ?? null;
  return (
    points !== null &&
    h("span", { class: "tag gold" }, _("{points} this round", { points: signed(points) }))
  );
}
