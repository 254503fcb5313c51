// The hourglass and the die. The sand here is only a picture: the table says when time is up.

import { h, render, svg } from "./dom.js";
import { dieFace } from "./table/art.js";

const GLASS = "M12 9h36c0 19-7 26-15.5 34v4C41 55 48 62 48 81H12c0-19 7-26 15.5-34v-4C19 35 12 28 12 9z";
const FRAME_MS = 200;
const LAST_SECONDS = 5;

function secondsLeft(glass, now) {
  return glass.running ? Math.max(0, Math.min(glass.left, glass.left - (now - glass.at))) : glass.left;
}

function glassAndFigures(glass, now) {
  const left = secondsLeft(glass, now);
  const share = left / glass.seconds;
  const [top, heap] = [45 - 29 * Math.sqrt(share), 81 - 22 * (1 - share)];
  const whole = Math.ceil(left);
  const figures = whole < 100 ? whole : `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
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

export function hourglass(page) {
  const { glass } = page.view;
  const about = { class: "hourglass", key: "glass", role: "timer", "aria-label": "Seconds left" };
  return glass && h("div", about, glassAndFigures(glass, page.line.now()));
}

export function keepSandFalling(page) {
  let timer = 0;
  page.line.on("view", ({ view: { glass } }) => {
    clearInterval(timer);
    if (!glass?.running) return;
    timer = setInterval(() => {
      for (const each of document.querySelectorAll(".hourglass")) render(each, glassAndFigures(glass, page.line.now()));
    }, FRAME_MS);
  });
}

/** It tumbles once for each roll. */
export function die({ die: rolled }) {
  if (!rolled) return null;
  const about = { role: "img", "aria-label": `The die shows ${rolled.face}` };
  return h("div", { class: "die", key: `die-${rolled.at}`, ...about }, dieFace(rolled.face));
}
