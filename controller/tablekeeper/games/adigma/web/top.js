// Adigma on the virtual table: the docks, the path, and what each player has gathered.

import { h, stylesheet, svg } from "/static/dom.js";
import { coin } from "/static/table/art.js";
import { lettering, picture, stroke } from "/static/table/svg.js";
import { _ } from "/static/text.js";
import { surpriseIcon } from "./top-art.js";
import { path } from "./top-path.js";

await stylesheet(new URL("top.css", import.meta.url));

const ENVELOPES = [1, 2, 3, 4, 5];
const DOCKS_HEIGHT = 0.3;
const MOST_COINS_DRAWN = 10;

function envelope({ look: { number, holder } }) {
  return h(
    "span",
    { "data-seat": holder },
    picture(
      "",
      "0 0 84 58",
      svg("rect", { width: 84, height: 58, rx: 4, fill: "#e9d3a4" }),
      svg("path", { d: "M1 56 42 22l41 34z", fill: "#f0ddb4" }),
      stroke("M2 56 32 30m20 0 30 26", 1, "#b99c64"),
      svg("path", {
        d: "M1 2Q1 0 4 0h76q3 0 3 2L45 36q-3 2-6 0z",
        fill: "#f9edcf",
        stroke: "#b99c64",
      }),
      svg("circle", { class: "seal", cx: 42, cy: 32, r: 14.5 }),
      svg("circle", { cx: 42, cy: 32, r: 11.5, fill: "none", stroke: "#0003" }),
      lettering(42, 32, 18, number),
    ),
  );
}

function square({ look: { number, surprise } }) {
  if (!surprise) return h("span", { key: "back", class: "covered" }, "?");
  return h(
    "span",
    { key: "face", class: ["face", surprise.kind] },
    surpriseIcon(surprise),
    h("small", {}, _("no. {number}", { number })),
  );
}

export const kinds = {
  envelope: { width: 84, height: 58, fills: 1.25, draw: envelope },
  square: { width: 56, height: 56, fills: 1.5, draw: square },
};

export const keyGroups = {
  take: { label: _("Take envelope") },
  challenge: { label: _("Challenge for envelope") },
};

function dock(number) {
  const spot = (name, label) => ({ "data-spot": `${name}-${number}`, "data-label": label });
  return h(
    "div",
    { class: "dock" },
    h("div", spot("dock", _("in its dock")), number),
    h("div", { class: "loose", ...spot("loose", _("out of its dock")) }),
  );
}

export function cloth({ layout, width, height }) {
  const docks = Math.min(96, height * DOCKS_HEIGHT);
  return [
    h("div", { class: "docks", style: { height: `${docks}px` } }, ENVELOPES.map(dock)),
    path(layout.cloth.destination, width, height - docks),
  ];
}

/** @param {import("/static/types.js").AdigmaGameView} view */
export function belongings({ scene, phase }, { number }) {
  const player = scene?.players.find(({ seat }) => seat === number);
  if (!player) return null;
  const had = (n) => h("i", { class: player.held.includes(n) && "had" }, n);
  const coins = Array.from({ length: Math.min(player.coins, MOST_COINS_DRAWN) }, coin);
  return [
    scene.judge === number && h("span", { class: "tag" }, _("Judge")),
    phase === "solve" &&
      !scene.light &&
      h(
        "span",
        { class: "envelopes-had", title: _("The envelopes had in this round") },
        ENVELOPES.map(had),
      ),
    phase === "grade" &&
      player.entry !== null &&
      h("span", { class: "tag gold" }, `+${player.entry}`),
    phase !== "solve" && h("span", { class: "coins" }, coins),
  ];
}
