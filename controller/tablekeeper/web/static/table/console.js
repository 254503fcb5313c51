// The middle of the table: the display with its three buttons, and the table's own pad and keypad.

import { h } from "/static/dom.js";
import { _ } from "/static/text.js";
import { keypad, pad, pushButton } from "./keys.js";
import { die, hourglass } from "./ornaments.js";

/** @import { Table } from "./main.js" */

const [WIDTH, HEIGHT] = [128, 64];
const ZOOM = 6;
const LIT = [214, 240, 255, 255];
const BUTTONS = {
  menu: [_("Menu"), _("Pause, for undo and corrections. Hold it for set-up")],
  roll: [_("Roll"), _("Roll the die")],
  glass: [_("Glass"), _("Turn the hourglass")],
};

const HELD_MS = 800;

const hold = { timer: 0, sent: false };
const pixels = h("canvas", { width: WIDTH, height: HEIGHT });
const display = h("canvas", {
  id: "oled",
  width: WIDTH * ZOOM,
  height: HEIGHT * ZOOM,
  role: "img",
});

/** One bit a pixel, row by row. The canvas is larger, so that scaling keeps the pixels square. */
export function showFrame({ pixels: packed, brightness }) {
  const bytes = atob(packed);
  const image = new ImageData(WIDTH, HEIGHT);
  for (let n = 0; n < WIDTH * HEIGHT; n++) {
    if (bytes.charCodeAt(n >> 3) & (0x80 >> (n & 7))) image.data.set(LIT, n * 4);
  }
  pixels.getContext("2d").putImageData(image, 0, 0);
  const pen = display.getContext("2d");
  pen.clearRect(0, 0, display.width, display.height);
  pen.imageSmoothingEnabled = false;
  pen.globalAlpha = Math.sqrt(brightness);
  pen.drawImage(pixels, 0, 0, display.width, display.height);
}

/** Held down, by the pointer or the space bar, the menu button stays down. */
function holdable(table) {
  const up = () => clearTimeout(hold.timer);
  const down = () => {
    up();
    hold.sent = false;
    hold.timer = setTimeout(() => {
      hold.sent = true;
      table.ask("hold");
    }, HELD_MS);
  };
  const onclick = () => {
    if (!hold.sent) table.act("press menu");
    hold.sent = false;
  };
  const onkeydown = ({ key, repeat }) => key === " " && !repeat && down();
  const oncontextmenu = (event) => event.preventDefault();
  return {
    onclick,
    onkeydown,
    oncontextmenu,
    onpointerdown: down,
    onpointerup: up,
    onpointerleave: up,
    onkeyup: up,
  };
}

/**
 * They act for the seat that the table is asking, and take its colour.
 * @param {Table} table
 */
function sharedParts(table) {
  const { view, virtual } = table;
  const seat = view.seats[(view.menu ? view.menu.holder : view.asking) - 1];
  const pulled = virtual.unplugged.includes("table");
  const big = { class: "big", "aria-label": _("The big button in the middle") };
  const label = _("The keypad in the middle: type digits, * and #");
  return h(
    "div",
    { class: ["shared", pulled && "pulled"], "data-seat": seat?.number },
    h("p", {}, seat ? _("For {player}", { player: seat.name }) : _("For everyone")),
    keypad(table, "table", label, pulled ? undefined : seat),
    pad(table, "table", _("on the pad in the middle")),
    pushButton(table, "press table", big),
  );
}

/** @param {Table} table */
export function instruments(table) {
  const { view } = table;
  const offered = (name) =>
    view.seats.some(({ question }) => question.actions.some(({ id }) => id === name));
  const button = ([name, [label, title]]) => {
    const lit = view.menu ? name === "menu" : offered(name);
    const attributes = { class: lit && "offered", ...(name === "menu" ? holdable(table) : {}) };
    return h("label", { title }, pushButton(table, `press ${name}`, attributes), label);
  };
  display.setAttribute("aria-label", _("The display: {headline}", { headline: view.headline }));
  const screen = h("div", { class: "screen", "data-own": true });
  if (!display.isConnected) screen.append(display);
  return [
    hourglass(table),
    h(
      "div",
      { class: ["console", table.phones.inviting && "enlarged"] },
      screen,
      h("div", { class: "switches" }, Object.entries(BUTTONS).map(button)),
      sharedParts(table),
    ),
    die(table),
  ];
}
