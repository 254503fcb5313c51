// The hourglass, clocks and the die. The sand here is only a picture: the table says when time is up.

import { dieFace } from "./art.js";
import { h, render, svg } from "./dom.js";
import { _ } from "./text.js";

const GLASS =
  "M12 9h36c0 19-7 26-15.5 34v4C41 55 48 62 48 81H12c0-19 7-26 15.5-34v-4C19 35 12 28 12 9z";
const FRAME_MS = 200;
const LAST_SECONDS = 5;

let tableClock = () => 0;

/** An element whose children, `draw(now)`, are drawn again and again by the table's clock. */
export function ticking(tag, attributes, draw) {
  const ontick = (/** @type {Element} */ shown) => render(shown, draw(tableClock()));
  return h(tag, { ...attributes, "data-ticking": true, ontick }, draw(tableClock()));
}

export function keepTicking(clock) {
  tableClock = clock;
  setInterval(() => {
    if (document.hidden) return;
    const elements = /** @type {NodeListOf<any>} */ (document.querySelectorAll("[data-ticking]"));
    for (const each of elements) each.ontick(each);
  }, FRAME_MS);
}

/** "1:05", "1:02:03", or "−0:07". */
export function clockTime(seconds) {
  const whole = Math.abs(Math.ceil(seconds));
  const twoDigits = (number) => String(number).padStart(2, "0");
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const start = hours ? `${hours}:${twoDigits(minutes)}` : minutes;
  return `${seconds <= -1 ? "−" : ""}${start}:${twoDigits(whole % 60)}`;
}

function secondsLeft(glass, now) {
  const fallen = glass.running ? Math.max(0, now - glass.at - glass.delay) : 0;
  return Math.max(0, glass.left - fallen);
}

function glassAndFigures(glass, now) {
  const left = secondsLeft(glass, now);
  const share = Math.min(1, left / glass.seconds);
  const [top, heap] = [45 - 29 * Math.sqrt(share), 81 - 22 * (1 - share)];
  const figures = left <= 99 ? Math.ceil(left) : clockTime(left);
  return [
    svg(
      "svg",
      { viewBox: "0 0 60 90", "aria-hidden": true },
      svg("clipPath", { id: "bulbs" }, svg("path", { d: GLASS })),
      svg("path", { d: GLASS, class: "bulbs" }),
      svg(
        "g",
        { "clip-path": "url(#bulbs)", class: "sand" },
        svg("path", { d: `M0 ${top}H60V45H0zM0 81V${heap + 7}L30 ${heap - 2}L60 ${heap + 7}V81z` }),
        glass.running && left > 0 && svg("rect", { x: 29.3, y: 44, width: 1.4, height: 37 }),
      ),
      svg("path", { d: "M7 6v78M53 6v78", class: "posts" }),
      svg("path", { d: "M5 5.5h50M5 84.5h50", class: "ends" }),
    ),
    h("b", { class: left <= LAST_SECONDS && "last" }, figures),
  ];
}

export function hourglass({ view: { glass } }) {
  if (!glass?.seconds) return null;
  const about = {
    class: "hourglass",
    key: "glass",
    role: "timer",
    "aria-label": _("Seconds left"),
  };
  return ticking("div", about, (now) => glassAndFigures(glass, now));
}

/** It tumbles once for each roll. */
export function die({ die: rolled }) {
  if (!rolled?.face) return null;
  const about = { role: "img", "aria-label": _("The die shows {face}.", { face: rolled.face }) };
  return h(
    "div",
    { class: "die", key: `die-${rolled.at}`, ...about },
    rolled.face <= 6 ? dieFace(rolled.face) : h("b", {}, rolled.face),
  );
}
