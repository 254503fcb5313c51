// The virtual table. It draws what the daemon tells it, and sends back what hands do.

import { render } from "/static/dom.js";
import { Connection } from "/static/socket.js";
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

const ERROR_SHOWN_MS = 6000;

const part = (id) => document.getElementById(id);
const connection = new Connection("/table/live");

/** All that is known, and the ways to act on it. Every part of the page is drawn from this. */
const table = {
  view: null,
  sight: null,
  lights: {},
  phones: {},
  connected: true,
  error: "",
  top: null,
  now: () => connection.now(),
  act: (words) => table.ask("act", { line: words }),
  async ask(what, fields) {
    const { error } = await connection.ask(what, fields);
    if (error) complain(error);
    return !error;
  },
  redraw,
};

const things = new Things(part("things"));
const grip = new Grip(table, things, part("targets"));
let due = false;
let errorTimer = 0;

function complain(error) {
  clearTimeout(errorTimer);
  table.error = error;
  if (error) errorTimer = setTimeout(complain, ERROR_SHOWN_MS, "");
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
  const { view, sight } = table;
  fitStage();
  if (view && sight) table.top = topOf(view.game, redraw);
  render(part("guide"), guide(table));
  // The view and the layout come one after the other, and must be of the same game.
  if (!table.top || sight.game !== view.game) return;
  const { game, phase } = view;
  Object.assign(document.body.dataset, { game, phase, off: sight.off, connected: table.connected });
  render(part("bar"), bar(table));
  render(part("instruments"), instruments(table));
  render(
    part("seats"),
    view.seats.map((each) => seat(table, each)),
  );
  fitSlips();
  const { clientWidth: width, clientHeight: height } = part("cloth");
  render(part("cloth"), table.top.cloth({ view, layout: sight.layout, width, height }));
  things.show(sight.layout.items, table.top.kinds, grip);
  grip.follow();
}

const learn = (news) => {
  Object.assign(table, news);
  redraw();
};

connection.on("view", ({ view }) => learn({ view }));
connection.on("top", ({ sight, lights, phones }) => learn({ sight, lights, phones }));
connection.on("status", ({ open }) => learn({ connected: open }));
connection.on("oled", showFrame);
connection.on("acted", ({ line: words }) => showPressed(words));
listen(connection);
addEventListener("resize", redraw);
redraw();
