// The path from the Origin to the Destination, winding to fit whatever its length. Its squares
// carry no numerals, which would be taken for the numbers that are printed on the real ones.

/** @import { AdigmaGameView } from "/static/types.js" */

import { markAt } from "/static/art.js";
import { svg } from "/static/dom.js";
import { nameOf } from "/static/names.js";
import { _, ngettext } from "/static/text.js";
import { surpriseIcon } from "./top-art.js";

const [PITCH_X, PITCH_Y, SIDE, PIECE] = [112, 128, 96, 40];
const ABREAST = 3;
const STAR = "M0-24l7 15 17 2-12 12 3 17L0 14l-15 8 3-17-12-12 17-2z";
const HOUSE = "M-22 0 0-21 22 0h-7v20H5V7H-5v13h-10V0z";

export function placeName(view, position) {
  if (position === 0) return _("Origin");
  if (position === view.scene.destination) return _("Destination");
  return ngettext("{count} step along", "{count} steps along", position);
}

/** @param {AdigmaGameView} view */
export function path(view, narrow) {
  const { destination, players } = view.scene;
  const count = destination + 1;
  const columns = Math.min(count, Math.max(5, Math.round(Math.sqrt(count * (narrow ? 1 : 2.7)))));
  const rows = Math.ceil(count / columns);
  const middles = Array.from({ length: count }, (_, position) => {
    const [row, column] = [Math.floor(position / columns), position % columns];
    return [((row % 2 ? columns - 1 - column : column) + 0.5) * PITCH_X, (row + 0.45) * PITCH_Y];
  });
  const piece = ({ seat, square }) => {
    const together = players
      .filter((player) => player.square === square)
      .map((player) => player.seat);
    const above = together.indexOf(seat) >= ABREAST;
    const rank = above ? together.slice(ABREAST) : together.slice(0, ABREAST);
    const aside = (rank.indexOf(seat) - (rank.length - 1) / 2) * (PIECE - 4);
    const [x, y] = middles[square];
    return markAt(seat, x + aside, y + SIDE / 2 - (above ? PIECE - 5 : 0), PIECE);
  };
  const places = players.map(
    ({ seat, square }) => `${nameOf(view, seat)}: ${placeName(view, square)}.`,
  );
  const label = [
    ngettext("The path has {count} step.", "The path has {count} steps.", destination),
    ...places,
  ].join(" ");
  return svg(
    "svg",
    {
      class: "path",
      viewBox: `0 0 ${columns * PITCH_X} ${rows * PITCH_Y + 4}`,
      role: "img",
      "aria-label": label,
    },
    svg("polyline", { class: "road", points: middles.join(" ") }),
    middles.map(([x, y], position) =>
      svg("g", { transform: `translate(${x} ${y})` }, square(view.scene, position)),
    ),
    players.map(piece),
  );
}

function square({ destination, uncovered, uncovering }, position) {
  const tile = (kind, ...face) =>
    svg(
      "g",
      { class: ["square", kind], key: kind },
      svg("rect", { x: -SIDE / 2, y: -SIDE / 2, width: SIDE, height: SIDE, rx: 12 }),
      face,
    );
  const end = (d, word) =>
    tile(
      "end",
      svg("text", { class: "word", y: -28 }, word),
      svg("path", { d, transform: "translate(0 4)" }),
    );
  if (position === 0) return end(HOUSE, _("Origin"));
  if (position === destination) return end(STAR, _("Destination"));
  const found = uncovered.find((each) => each.position === position);
  if (!found) {
    const border = svg("rect", { class: "border", x: -40, y: -40, width: 80, height: 80, rx: 7 });
    return tile(
      position === uncovering ? "covered next" : "covered",
      border,
      svg("text", { y: 12 }, "?"),
    );
  }
  const picture = surpriseIcon(found.surprise);
  for (const [name, value] of Object.entries({ x: -28, y: -28, width: 56, height: 56 }))
    picture.setAttribute(name, value);
  return tile("open", svg("title", {}, found.caption), picture);
}
