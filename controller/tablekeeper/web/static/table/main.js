// The virtual table. It draws what the daemon tells it, and sends back what hands do.

import { render } from "/static/dom.js";
import { keepTicking } from "/static/hourglass.js";
import { Connection } from "/static/socket.js";
import { _ } from "/static/text.js";
import { bar } from "./bar.js";
import { instruments, showFrame } from "./console.js";
import { Grip } from "./grip.js";
import { guide } from "./guide.js";
import { fitSlips } from "./hints.js";
import { showPressed } from "./keys.js";
import { seat } from "./seat.js";
import { listen } from "./sounds.js";
import { fitStage } from "./stage.js";
import { Things } from "./things.js";
import { topOf } from "./tops.js";

/** @import { View, VirtualView } from "/static/types.js" */

const ERROR_SHOWN_MS = 6000;
const USUAL_SEATS = 5;

const part = (id) => document.getElementById(id);
const connection = new Connection("/table/live");

/** All that is known, and the ways to act on it. Every part of the page is drawn from this. */
const table = {
  /** @type {View} */
  view: null,
  /** @type {VirtualView} */
  virtual: null,
  /** @type {Record<string, [number, number]>} */
  lights: {},
  phones: { on: false, inviting: false },
  connected: true,
  error: "",
  top: null,
  /** Somebody has asked, in this tab, for more than the usual seats. */
  wantsAllSeats: false,
  /** One of the other seats has a player, or a cable that must be plugged in again. */
  get needsAllSeats() {
    const isPulled = (seat) => table.virtual?.unplugged.some((name) => name.endsWith(`-${seat}`));
    const others = table.view?.seats.slice(USUAL_SEATS) ?? [];
    return others.some(({ number, joined, named }) => joined || named || isPulled(number));
  },
  get seats() {
    const all = table.view?.seats ?? [];
    return table.wantsAllSeats ? all : all.slice(0, USUAL_SEATS);
  },
  now: () => connection.now(),
  act: (line) => table.ask("act", { line }),
  async ask(what, fields = {}) {
    const { error } = await connection.ask(what, fields);
    if (error) showError(error);
    return !error;
  },
  redraw,
};

/** @typedef {typeof table} Table */

const things = new Things(part("things"));
const grip = new Grip(table, things, part("targets"));
let due = false;
let errorTimer = 0;

function showError(error) {
  clearTimeout(errorTimer);
  table.error = error;
  if (error) errorTimer = setTimeout(showError, ERROR_SHOWN_MS, "");
  redraw();
}

function redraw() {
  if (due) return;
  due = true;
  requestAnimationFrame(() => {
    due = false;
    draw();
  });
}

function draw() {
  const { view, virtual } = table;
  // Seats that were needed stay, so that the table does not shrink under the pointer.
  table.wantsAllSeats ||= table.needsAllSeats;
  fitStage(table.seats.length || USUAL_SEATS);
  if (virtual) table.top = topOf(virtual, redraw);
  render(part("guide"), guide(table));
  // The view and the layout come one after the other, and must be of the same game.
  if (!table.top || virtual.game !== view?.game) return;
  const { game, phase } = view;
  const { off, layout } = virtual;
  Object.assign(document.body.dataset, { game, phase, off, connected: table.connected });
  render(part("bar"), bar(table));
  render(part("instruments"), instruments(table));
  render(
    part("seats"),
    table.seats.map((each) => seat(table, each)),
  );
  fitSlips();
  const { clientWidth: width, clientHeight: height } = part("cloth");
  render(part("cloth"), table.top.cloth({ view, layout, width, height, now: table.now() }));
  things.show(layout.items, table.top.kinds, grip);
  grip.follow();
}

function update(news) {
  Object.assign(table, news);
  redraw();
}

document.title = _("Tablekeeper: the virtual table");
connection.on("view", ({ view }) => update({ view }));
connection.on("top", ({ virtual, lights, phones }) => update({ virtual, lights, phones }));
connection.on("status", ({ open }) => update({ connected: open }));
connection.on("oled", showFrame);
connection.on("acted", ({ line }) => showPressed(line));
listen(connection);
keepTicking(table.now);
addEventListener("resize", redraw);
redraw();
