// A phone as one seat, or as several.

import { badge, icon } from "../art.js";
import { h } from "../dom.js";
import { die, hourglass } from "../hourglass.js";
import { keepAwake } from "../keep-awake.js";
import { latecomerForm } from "../latecomer.js";
import {
  asSentence,
  button,
  faults,
  gameTitle,
  isInPlay,
  Page,
  stage,
  toolButton,
} from "../page.js";
import { TunePlayer, vibrate } from "../sound.js";
import { Narrator } from "../speech.js";
import { plot, standings } from "../standings.js";
import { _, numeral } from "../text.js";
import { lobbyControls } from "./lobby.js";
import { invitation, options, silent } from "./options.js";
import { OwnSeats } from "./own-seats.js";
import { backButton, masthead, seatList, sitterName } from "./picker.js";
import { SitDown } from "./sit-down.js";
import { RandomTeams } from "./teams.js";

const CALLS = {
  "waited-for": ["seat", _("Over to you")],
  challenged: ["glass", _("Challenged")],
  overdue: ["warning", _("Time is up")],
  winner: ["crown", _("Well played")],
};

const FORMS = { sit: SitDown, teams: RandomTeams };

const page = new Page(
  "/live",
  draw,
  (notice) => notice.seat === null || own.all.includes(notice.seat),
);
const own = new OwnSeats(page);
const narrator = new Narrator(page);
const tunes = new TunePlayer();

/** What is open in place of the game, by its `name`: options, invitation, move, or a form.
 * A device with no seat is shown how to sit down, `unasked`. */
let screen = null;

/** Together the screens make one entry in the browser's history, so that Back closes them. */
function open(next) {
  const wasOpened = screen && !screen.unasked;
  if (next && !wasOpened) history.pushState(null, "");
  if (wasOpened && !next) history.back();
  show(next);
}

function show(next) {
  screen = next;
  page.redraw();
  scrollTo(0, 0);
}

const close = () => open(null);

/** @param {Page} page */
function draw({ view }) {
  const seat = own.follow();
  scrollToNewQuestion(view, seat);
  keepAwake(seat !== null && isInPlay(view));
  document.title = `${seat ? sitterName(page, seat) : _("Who are you?")} · ${view.title}`;
  const main = (key, ...children) =>
    h("main", { class: "column narrow seat-page", key, tabindex: -1 }, children);
  if (!seat && screen?.name !== "sit") show({ name: "sit", unasked: true });
  if (seat && screen?.unasked) show(null);
  if (Object.hasOwn(FORMS, screen?.name)) {
    screen.form ??= new FORMS[screen.name](page, own, open, screen);
    return main(screen, lostSeats(), screen.form.draw());
  }
  if (screen?.name === "move") return main("move", moving(screen.leaving));
  if (screen?.name === "invitation")
    return main("seat", header(seat), invitation(page, screen, close));
  return main(
    "seat",
    header(seat),
    screen ? options(page, seat, { open, narrator }) : gameScreen(seat),
  );
}

let lastStage = "";

/** A new phase, a pause or another kind of question starts at the top, where its buttons are. */
function scrollToNewQuestion(view, seat) {
  const asks = seat && (view.menu || view.phase === "lobby") && view.seats[seat - 1].question.light;
  const now = [view.match, view.phase, Boolean(view.menu), asks].join();
  if (now !== lastStage && !screen) scrollTo(0, 0);
  lastStage = now;
}

function moving(leaving) {
  async function pick(seat) {
    const others = own.all.filter((each) => each !== leaving);
    if (!(await page.ask("moveto", { seat, leaving }))) return;
    own.keep([...others, seat]);
    close();
  }
  return [
    masthead(null, _("Pick your seat"), _("Seats go clockwise round the table.")),
    seatList(page, pick, own.all),
    backButton(close),
  ];
}

/** It stays in sight, so it is where the page says that this seat is waited for. */
function header(number) {
  const { view, you } = page;
  const { question, plays_as } = view.seats[number - 1];
  const score = plays_as && view.seats[plays_as - 1].score;
  const [picture, call] = (!view.menu && CALLS[question.light]) || [];
  const standing = score !== null ? `${view.score_label}: ${numeral(score)}` : gameTitle(view);
  const pause = () => page.ask("pause", { paused: true });
  return h(
    "header",
    { class: ["seat-header", call && `called ${question.light}`], key: "header" },
    badge(number),
    h(
      "h1",
      { class: "who" },
      h("bdi", {}, sitterName(page, number)),
      call
        ? h("small", { class: "call" }, icon(picture), call)
        : h("small", {}, `${stage(view)} · ${standing}`),
    ),
    !view.menu &&
      !screen &&
      you.may_pause &&
      toolButton("pause", _("Pause"), pause, { key: "pause" }),
    screen
      ? toolButton("back", _("Back to the game"), close)
      : toolButton("menu", _("Options"), () => open({ name: "options" })),
  );
}

function gameScreen(seat) {
  const { view } = page;
  const kit = own.controlsOf(seat);
  const takesPart = view.seats[seat - 1].plays_as === seat && !view.menu;
  return [
    lostSeats(),
    own.all.length > 1 && !view.menu && view.phase !== "over" && seatChooser(seat),
    (takesPart && page.part().seatPage?.(view, seat, kit, fromTheHistory)) ||
      usualScreen(seat, kit),
    view.poster &&
      hint(
        page.you.inviting
          ? _("The table’s display shows the code for joining.")
          : _("{title}: follow the table’s display.", { title: view.poster.title }),
      ),
    faults(view),
  ];
}

const hint = (text) => h("p", { class: "hint centred" }, text);

const lostSeats = () =>
  page.you.lost &&
  h(
    "div",
    { class: "notice warning", role: "alert", key: "lost" },
    icon("warning"),
    h("span", { class: "who" }, page.you.lost),
    toolButton("confirm", _("OK"), () => page.ask("dismiss")),
  );

function seatChooser(shown) {
  const { view } = page;
  const chip = (seat) =>
    h(
      "button",
      {
        class: ["button option", view.seats[seat - 1].question.light],
        key: seat,
        "aria-pressed": String(seat === shown),
        "data-quick": true,
        onclick: () => own.pick(seat),
      },
      badge(seat),
      h("bdi", { class: "clipped" }, sitterName(page, seat)),
    );
  return h(
    "div",
    {
      class: "seat-chooser",
      role: "group",
      "aria-label": _("Players on this phone"),
      key: "chooser",
    },
    own.all.map(chip),
  );
}

function usualScreen(seat, kit) {
  const { view, you } = page;
  const inGame = view.phase !== "lobby";
  const board = inGame && page.part().board?.(view, { narrow: true });
  const glance =
    board &&
    h("section", { class: "felt glance", key: "board", "aria-label": _("The table") }, board);
  const about = {
    class: "column controls",
    key: "controls",
    tabindex: -1,
    "aria-label": _("Your moves"),
    "aria-busy": kit.busy,
  };
  return [
    inGame && !view.menu && page.part().banner?.(view, seat),
    kit.prompt(die(view), hourglass(page)),
    you.next_game.includes(seat) &&
      (view.menu || view.phase === "over") &&
      hint(_("You are in the next game.")),
    !view.menu && latecomerForm(page, seat),
    h("section", about, controls(seat, kit)),
    view.phase === "over" && fromTheHistory(),
    view.phase === "over" ? [standings(page), glance] : [glance, standings(page)],
    inGame && view.sheet.length > 0 && plot(view),
  ];
}

/** @type {typeof import("../history/results.js") | null} */
let results;

/** Its code is no part of the first load, which a guest waits for. */
function fromTheHistory() {
  if (results === undefined) {
    results = null;
    import("../history/results.js").then((loaded) => {
      results = loaded;
      page.redraw();
    }, console.error);
  }
  return results?.afterTheGame(page, { links: true });
}

function controls(seat, kit) {
  const { view } = page;
  if (view.menu) return paused(seat, kit);
  if (view.phase === "lobby") return lobbyControls(seat, kit, open);
  const plays = isInPlay(view) && view.seats[seat - 1].joined;
  return (plays && page.part().controls?.(view, seat, kit)) || kit.plain();
}

function paused(seat, kit) {
  const { menu } = page.view;
  const mayPause = page.you.may_pause;
  const resume = () => page.ask("pause", { paused: false });
  return [
    mayPause &&
      menu.holder !== seat &&
      button("resume", _("Play on"), resume, { class: "button brass action", key: "on" }),
    mayPause && kit.plain(),
    menu.restarted && hint(`${_("The table has restarted.")} ${menu.restarted}`),
    menu.moved.map((text) => hint(asSentence(text))),
  ];
}

addEventListener("popstate", () => screen && show(null));

addEventListener("keydown", (event) => {
  const typesElsewhere =
    event.target instanceof Element && event.target.closest("input, select, textarea, dialog");
  if (typesElsewhere || !page.view || !page.you) return;
  const seat = own.follow();
  if (screen && event.key === "Escape") close();
  else if (seat && !screen) own.controlsOf(seat).takeKey(event);
});

page.connection.on("event", (event) => {
  const { onEvent } = page.part();
  if (!onEvent || !own.all.includes(event.seat)) return;
  onEvent(event, page.view, own.controlsOf(event.seat));
  page.redraw(); // the view that goes with it may have come first, or changed nothing
});

page.connection.on("signal", ({ cue, seat }) => {
  const tune = page.connection.hello.tunes[cue];
  const isOwn = own.all.includes(seat);
  if (own.all.length === 0 || !(isOwn || tune.for_all)) return;
  if (!silent.get() && !page.view.muted) tunes.play(tune);
  if (tune.rank > 1 && (isOwn || seat === null || tune.rank > 3)) vibrate(tune);
});
