// The hourglass and the die, as ornaments that follow the electronic ones.

import { dieFace } from "/static/art.js";
import { h, render, svg } from "/static/dom.js";
import { clockTime } from "/static/hourglass.js";
import { _ } from "/static/text.js";
import { picture, stroke } from "./svg.js";

const TUMBLE_SECONDS = 0.8;
const TUMBLE_FACES = [3, 6, 2, 5, 1, 4];
const BULBS = "M14 12C14 38 29 42 30 52 29 62 14 66 14 92H50C50 66 35 62 34 52 35 42 50 38 50 12Z";

const timers = {};

/** Draws one ornament again soon, for as long as it moves, and leaves the rest of the page be. */
function moving(name, ms, parts) {
  clearTimeout(timers[name]);
  const again = () => render(document.querySelector(`.ornament.${name}`), parts());
  if (ms) timers[name] = setTimeout(again, ms);
}

export const hourglass = (table) => h("div", { class: "ornament glass" }, sand(table));
export const die = (table) => h("div", { class: "ornament die" }, face(table));

const timeLeft = (seconds) => (seconds < 100 ? _("{seconds} s", { seconds }) : clockTime(seconds));

function sand(table) {
  const glass = table.view.glass?.seconds ? table.view.glass : null; // with 0, it has no sand
  const fallen = glass?.running ? Math.max(0, table.now() - glass.at - glass.delay) : 0;
  const left = glass ? Math.max(0, glass.left - fallen) : 0;
  const share = glass ? Math.min(1, left / glass.seconds) : 0;
  const falling = glass?.running && left > 0;
  moving("glass", falling && 200, () => sand(table));
  const [upper, lower] = [52 - 34 * Math.sqrt(share), 92 - 24 * (1 - share)];
  const heaps = `M0 ${upper}H64V52H0ZM0 92V${lower + 5}L32 ${lower - 3}L64 ${lower + 5}V92Z`;
  const end = (y) => svg("rect", { class: "frame", x: 4, y, width: 56, height: 9, rx: 3 });
  return [
    picture(
      "",
      "0 0 64 104",
      svg("clipPath", { id: "bulbs" }, svg("path", { d: BULBS })),
      svg("path", { class: "bulbs", d: BULBS }),
      svg("path", { class: "sand", d: heaps, "clip-path": "url(#bulbs)" }),
      falling && stroke(`M32 52V${lower}`, 1.4, "#f0cf86"),
      stroke("M19 17c0 8 2 13 5 17", 2, "#fff7"),
      stroke("M8 10V94M56 10V94", 3, "#a57f31"),
      end(3),
      end(92),
    ),
    h("span", { role: "timer", class: left <= 5 && "late" }, glass && timeLeft(Math.ceil(left))),
  ];
}

function face(table) {
  const { die: last } = table.view;
  const rolled = last?.face >= 1 && last.face <= 6 ? last : null; // the game draws other dice
  const age = rolled?.at ? table.now() - rolled.at : Infinity;
  const tumbling = age < TUMBLE_SECONDS && !matchMedia("(prefers-reduced-motion: reduce)").matches;
  moving("die", tumbling && 90, () => face(table));
  const shown = tumbling ? TUMBLE_FACES.at(Math.floor(age * 11) % 6) : (rolled?.face ?? 5);
  const label = rolled ? _("The die shows {face}", rolled) : _("The die is at rest");
  return h(
    "div",
    { class: [tumbling && "tumbling", !rolled && "resting"], role: "img", "aria-label": label },
    dieFace(shown),
  );
}
