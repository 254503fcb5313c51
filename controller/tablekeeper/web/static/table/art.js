// Pictures of the things that every game may use.

import { picture, stroke, svg } from "./svg.js";

/** A player's piece, in `currentColor`. */
export function pawn() {
  const d =
    "M12 1.5a5.6 5.6 0 0 1 3.3 10.1c.4 5 2.2 9 6 12.4 1.9 1.7.9 6.5-9.3 6.5S.8 25.7 2.7 24" +
    "c3.8-3.4 5.6-7.4 6-12.4A5.6 5.6 0 0 1 12 1.5z";
  return picture(
    "pawn",
    "0 0 24 32",
    svg("path", { d, fill: "currentColor", stroke: "#1b130d", "stroke-width": 1.2 }),
    stroke("M8.8 6.6a3.4 3.4 0 0 1 2.6-2.7M9.6 17c-.7 2.6-1.9 4.9-3.6 7", 1.4, "#fff9"),
  );
}

export function coin() {
  return picture(
    "coin",
    "0 0 24 24",
    svg("circle", { cx: 12, cy: 12, r: 11.5, fill: "#a8741a" }),
    svg("circle", { cx: 12, cy: 11.4, r: 10.6, fill: "#f4c84e" }),
    svg("circle", {
      cx: 12,
      cy: 11.4,
      r: 7.6,
      fill: "none",
      stroke: "#c8952a",
      "stroke-width": 1.2,
    }),
    svg("path", {
      d: "M12 6.4l1.4 3.6 3.6 1.4-3.6 1.4-1.4 3.6-1.4-3.6L7 11.4l3.6-1.4z",
      fill: "#b9851f",
    }),
  );
}
