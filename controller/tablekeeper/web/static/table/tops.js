// Loads the part of the table top that a game draws: `top.js` in its `web` folder. It may export
//   kinds      for each kind of item: {width, height, draw(item)}, and `fills` if it grows to its spot
//   cloth      ({view, layout, width, height, now}) => what lies on the baize, with its spots
//   belongings (view, seat) => what lies in front of a seat
//   keyGroups  by an action's icon, up to its first "-": {label, word?(action)}. Such digits share
//              one line of a seat's slip

import { h } from "/static/dom.js";
import { _, numeral } from "/static/text.js";
import { pawn } from "./art.js";

const LISTED_ROUNDS = 8;

const piece = {
  width: 27,
  height: 36,
  stands: true,
  draw: ({ look }) => h("span", { "data-seat": look.seat }, pawn(), h("b", {}, look.seat)),
};

/**
 * A score pad, for a game that draws nothing.
 * @param {{view: import("/static/types.js").View}} table
 */
function scorePad({ view }) {
  const rounds = view.sheet.slice(-LISTED_ROUNDS);
  const cell = (score) => h("td", {}, numeral(score ?? "–"));
  const line = ({ number, name, score }) =>
    h(
      "tr",
      { "data-seat": number, "aria-current": view.turn === number },
      h("th", { scope: "row" }, name),
      rounds.map(({ scores }) => cell(scores?.[number])),
      cell(score),
    );
  const titles = [_("Player"), ...rounds.map(({ round }) => round), view.score_label];
  const joined = view.seats.filter((seat) => seat.joined);
  const heading = h(
    "tr",
    {},
    titles.map((title) => h("th", { scope: "col" }, title)),
  );
  return h(
    "section",
    { class: "score-pad" },
    h("h2", {}, view.title),
    h("p", {}, view.headline),
    joined.length > 0 && h("table", {}, heading, joined.map(line)),
  );
}

const PLAIN = { kinds: { piece }, keyGroups: {}, cloth: scorePad, belongings: () => null };
const loaded = new Map();

/**
 * Null until it has come, and `arrived` is then called.
 * @param {import("/static/types.js").VirtualView} virtual
 */
export function topOf({ game, has_drawing }, arrived) {
  if (!has_drawing) return PLAIN;
  if (!loaded.has(game)) {
    loaded.set(game, null);
    const keep = (top) => {
      loaded.set(game, { ...PLAIN, ...top, kinds: { piece, ...top.kinds } });
      arrived();
    };
    import(`/static/games/${game}/top.js`).then(keep, (error) => {
      console.warn(`The top of ${game} did not load, so it is played by keys alone.`, error);
      keep(PLAIN);
    });
  }
  return loaded.get(game);
}
