// The pages' small pictures.

import { h, svg } from "./dom.js";
import { nameOf } from "./names.js";
import { SHAPES } from "./seats.js";
import { _, numeral } from "./text.js";

/** A seat's mark, in a box of 32: its colour, its shape and its number. */
export const mark = (seat) =>
  svg(
    "g",
    { "data-seat": seat, class: "mark" },
    svg("path", { d: SHAPES[seat] }),
    svg("text", { x: 16, y: 22 }, seat),
  );

export const badge = (seat) =>
  svg(
    "svg",
    {
      class: "badge",
      viewBox: "0 0 32 32",
      role: "img",
      "aria-label": _("Seat {number}", { number: seat }),
    },
    mark(seat),
  );

/** A seat's mark inside a larger drawing, `size` wide, with its middle at x and y. */
export const markAt = (seat, x, y, size, key = seat) => {
  const transform = `translate(${x - size / 2}px, ${y - size / 2}px) scale(${size / 32})`;
  return svg("g", { class: "placed", key: `mark-${key}`, style: { transform } }, mark(seat));
};

/** A seat's badge and name. The name is set apart, so that its direction cannot leak out. */
export const named = (view, seat) =>
  h("span", { class: "named" }, badge(seat), h("bdi", {}, nameOf(view, seat)));

// Cells of a 3 x 3 grid, in reading order.
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** A face from 1 to 6, or a blank one for 0. */
export function dieFace(face) {
  const pip = (cell) =>
    svg("circle", {
      class: "pip",
      cx: 13 + (cell % 3) * 11,
      cy: 12.5 + Math.floor(cell / 3) * 11,
      r: face === 1 ? 6 : 4.1,
      fill: face === 1 ? "#b8332b" : "#241d18",
    });
  return svg(
    "svg",
    { class: "die-face", viewBox: "0 0 48 48", "aria-hidden": true },
    svg("rect", { width: 48, height: 48, rx: 10, fill: "#cdbf9f" }),
    svg("rect", { x: 0.6, y: 0.4, width: 46.8, height: 45.6, rx: 9.6, fill: "#fbf6e8" }),
    PIPS[face].map(pip),
  );
}

const RING = "M12 3a9 9 0 1 0 .01 0";
const ICONS = {
  back: "M19 12H5m6-6-6 6 6 6",
  board: "M3 5h18v12H3zM8 21h8M7 13l3-3 3 2 4-4",
  "call-off": "M6 6l12 12M18 6 6 18",
  code: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h2v2m4-2v2m-6 4h2m2-2h2v2",
  confirm: "m4 13 5 5L20 7",
  correct: "m4 20 1-5L16 4l4 4L9 19zM14 6l4 4",
  crown: "M4 18 3 7l5 4 4-7 4 7 5-4-1 11zM5 21h14",
  download: "M12 4v11m-5-5 5 5 5-5M5 20h14",
  end: "M6 21V4h13l-3 4 3 4H6",
  erase: "M9 5h12v14H9l-7-7zM12 9l6 6m0-6-6 6",
  expand: "M4 9V4h5m6 0h5v5m0 6v5h-5m-6 0H4v-5",
  glass: "M6 3h12M6 21h12M7 3c0 6 5 6 5 9s-5 3-5 9M17 3c0 6-5 6-5 9s5 3 5 9",
  join: "M14 4h6v16h-6M3 12h12m-4-4 4 4-4 4",
  judge: "M12 4v16m-4 0h8M5 7h14M5 7l-3 7a3.5 3.5 0 0 0 6 0zm14 0-3 7a3.5 3.5 0 0 0 6 0z",
  language: `${RING}M3 12h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18`,
  leave: "M10 4H4v16h6M9 12h12m-4-4 4 4-4 4",
  lend: "M4 8h15m-4-4 4 4-4 4M20 16H5m4-4-4 4 4 4",
  light: "M4 20 15 9M7 17C6 9 11 4 20 4c0 9-5 14-13 13z",
  lobby: "M3 12l9-8 9 8M6 10v10h12V10",
  lock: "M5 11h14v10H5zM8 11V7a4 4 0 0 1 8 0v4",
  menu: "M4 6h16M4 12h16M4 18h16",
  more: "M5 12h.1M12 12h.1M19 12h.1",
  power: "M12 3v9M7 6a8 8 0 1 0 10 0",
  mute: "M3 9v6h4l5 4V5L7 9zM16 9l6 6m0-6-6 6",
  pause: "M7 5h2v14H7zM15 5h2v14h-2z",
  phone: "M8 2h8a2 2 0 0 1 2 2v16a2 2 0 0 1-2 2H8a2 2 0 0 1-2-2V4a2 2 0 0 1 2-2zM11 18h2",
  plus: "M12 5v14M5 12h14",
  redo: "m15 4 5 5-5 5M20 9H10a5.5 5.5 0 0 0 0 11h4",
  result: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3c0 4 2 5 4 5m10-5h4c0 4-2 5-4 5m-5 4v5m-4 0h8",
  resume: "M7 4v16l13-8z",
  roll: "M7 3h10a4 4 0 0 1 4 4v10a4 4 0 0 1-4 4H7a4 4 0 0 1-4-4V7a4 4 0 0 1 4-4zM8 7.7v.6M12 11.7v.6M16 15.7v.6",
  seat: "M12 3a4 4 0 1 0 .01 0M4 21a8 7 0 0 1 16 0",
  "set-up": "M4 7h16M4 17h16M9 4v6m6 4v6",
  sound: "M3 9v6h4l5 4V5L7 9zM16 9a4 4 0 0 1 0 6m3-9a8 8 0 0 1 0 12",
  wifi: "M2 9a15 15 0 0 1 20 0M5.5 12.5a10 10 0 0 1 13 0M9 16a5 5 0 0 1 6 0M12 19.5v.1",
  speech: "M4 4h16v12H11l-5 4v-4H4zM8 8.5h8M8 12h5",
  start: "M7 4v16l13-8z",
  team: "M9 4a3.5 3.5 0 1 0 .01 0M2 20a7 6 0 0 1 14 0M16 4.3a3.5 3.5 0 0 1 0 6.4m2 4a6 6 0 0 1 4 5.3",
  undo: "M9 4 4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-4",
  wait: `${RING}M12 7v5l3 3`,
  warning: "M12 3 2 20h20zM12 10v4m0 3v.1",
};

/** A line drawing in a box of 24. */
export const drawn = (d) =>
  svg(
    "svg",
    { class: "icon drawn", viewBox: "0 0 24 24", "aria-hidden": true },
    svg("path", { d }),
  );

export const icon = (name) => (Object.hasOwn(ICONS, name) ? drawn(ICONS[name]) : null);

export const signed = (number) => (number > 0 ? `+${number}` : numeral(number));
