// A phone as a seat.

import { badge, counted, icon } from "../art.js";
import { h } from "../dom.js";
import { die, hourglass } from "../hourglass.js";
import { Page, button, faults, link, stage } from "../page.js";
import { remembered } from "../remembered.js";
import { TunePlayer, vibrate } from "../sound.js";
import { plot, standings } from "../standings.js";
import { Controls } from "./controls.js";
import { nameForm, picker } from "./picker.js";

const LIGHTS = {
  "waited-for": ["seat", "Over to you"],
  challenged: ["glass", "Challenged"],
  overdue: ["warning", "Time is up"],
  winner: ["crown", "Well played"],
};

const tabsSeat = remembered("seat", "sessionStorage");
const silent = remembered("silent");
const page = new Page("/live", draw, (notice) => notice.seat === null || notice.seat === ownSeat());
const controls = new Controls(page);
const tunes = new TunePlayer();

/** What is open instead of the controls: "options", "seats", or the seat that is being named. */
let screen = null;

function open(what) {
  screen = what;
  page.redraw();
  scrollTo(0, 0);
}

/** The machine itself may play several seats, so each tab remembers which is its own. */
function ownSeat() {
  const seats = page.you?.seats ?? [];
  const chosen = tabsSeat.get();
  if (seats.includes(chosen)) return chosen;
  return chosen === null || !page.you?.here ? seats[0] : undefined;
}

function draw() {
  const seat = page.view.seats[ownSeat() - 1];
  controls.follow(screen ? null : seat);
  document.title = seat ? `${seat.name} · ${page.view.title}` : "Pick a seat · Tablekeeper";
  const main = (key, ...children) => h("main", { class: "column narrow", key }, children);
  if (typeof screen === "number") return main("name", nameForm(page, screen, playSeat, () => open(null)));
  if (!seat || screen === "seats") return main("seats", picker(page, pick));
  return main("seat", header(seat), screen ? options(seat) : gameScreen(seat));
}

const pick = (number) => (page.you.seats.includes(number) ? playSeat(number) : open(number));

function playSeat(number) {
  tabsSeat.set(number);
  open(null);
}

function header(seat) {
  const { view } = page;
  const score = view.phase !== "lobby" && seat.score !== null && counted(seat.score, view.score_name);
  const tool = (picture, label, onclick) =>
    button(picture, null, onclick, { class: "button quiet tool", "aria-label": label, title: label });
  return h(
    "header",
    { class: "seat-header" },
    badge(seat.number),
    h("h1", { class: "who" }, h("bdi", {}, seat.name), h("small", { class: "clipped" }, stage(view), " · ", score || view.title)),
    !view.menu && tool("pause", "Pause", () => page.ask("pause", { paused: true })),
    screen ? tool("back", "Back to the game", () => open(null)) : tool("menu", "Options", () => open("options")),
  );
}

function gameScreen(seat) {
  const { view, you } = page;
  const inGame = view.phase !== "lobby";
  const board = inGame && page.part().board?.(view, { narrow: true });
  const glance = board && h("section", { class: "felt glance", key: "board", "aria-label": "The table" }, board);
  return [
    prompt(seat),
    controls.draw(),
    view.menu && paused(view.menu, seat),
    view.poster && h("p", { class: "hint centred" }, you.inviting ? "The table’s display shows the code for joining." : `${view.poster.title}: follow the table’s display.`),
    faults(view),
    view.phase === "over" ? [standings(page), glance] : [glance, standings(page)],
    inGame && view.sheet.length > 0 && plot(view),
  ];
}

function prompt({ question, typed, lent_to }) {
  const [picture, call] = LIGHTS[question.light] ?? [];
  const { view } = page;
  return h(
    "section",
    { class: ["felt prompt", question.light], key: "prompt" },
    h(
      "div",
      { "aria-live": "polite", "aria-atomic": true },
      call && h("p", { class: "call" }, icon(picture), call),
      h("h2", {}, question.prompt),
      typed && h("p", { class: "hint" }, `On your keypad: ${typed}`),
      lent_to && h("p", { class: "hint" }, `Your keypad is lent to ${view.seats[lent_to - 1].name}.`),
    ),
    die(view),
    hourglass(page),
  );
}

function paused(menu, seat) {
  const resume = () => page.ask("pause", { paused: false });
  return [
    menu.holder !== seat.number && button("resume", "Play on", resume, { class: "button brass action", key: "on" }),
    menu.after_power_cut && h("p", { class: "hint centred" }, "The table has restarted. The game is as you left it."),
    menu.moved.map((sentence) => h("p", { class: "hint centred" }, `${sentence}.`)),
  ];
}

function options(seat) {
  const option = (picture, label, onclick) => button(picture, label, onclick, { class: "button action" });
  const toggleSound = () => (silent.set(!silent.get()), page.redraw());
  const invite = async () => (await page.ask("invite")) && open(null);
  const handOn = async () => (await page.ask("handon", { seat: seat.number })) && open(null);
  return h(
    "section",
    { class: "column", key: "options", "aria-label": "Options" },
    option("correct", "Change my name", () => open(seat.number)),
    silent.get() ? option("sound", "Turn this phone’s sound on", toggleSound) : option("mute", "Silence this phone", toggleSound),
    option("code", "Invite: show the code on the table", invite),
    option("lend", "Hand this seat on", handOn),
    h("p", { class: "hint centred" }, "A seat that is handed on keeps its name and score. Any phone can then pick it."),
    page.you.here && option("seat", "Play another seat in this tab", () => open("seats")),
    h("nav", { class: "row" }, link("/scoreboard", "board", "Scoreboard"), link("/judge", "judge", "Judge")),
  );
}

page.line.on("signal", ({ cue, seat }) => {
  const tune = page.line.hello.tunes[cue];
  const own = seat === ownSeat();
  if (!ownSeat() || !(own || tune.for_all)) return;
  if (!silent.get() && !page.view.muted) tunes.play(tune);
  if (tune.rank > 1 && (own || seat === null || tune.rank > 3)) vibrate(tune);
});
