// The scoreboard, for a TV. It only watches.

/** @import { View } from "/static/types.js" */

import { badge, icon } from "../art.js";
import { h } from "../dom.js";
import { afterTheGame, tonight } from "../history/results.js";
import { die, hourglass } from "../hourglass.js";
import { keepAwake } from "../keep-awake.js";
import { nameOf } from "../names.js";
import { faults, gameTitle, languageChooser, Page, stage, toolButton } from "../page.js";
import { TunePlayer } from "../sound.js";
import { Narrator } from "../speech.js";
import { members, plot, standings } from "../standings.js";
import { _, ngettext } from "../text.js";

const LONG_HEADLINE = 85;
const FEW_GAMES = 4;

const upright = matchMedia("(max-width: 700px), (max-aspect-ratio: 1/1)");
const page = new Page("/live", draw, (notice) => notice.tone !== "refused");
const narrator = new Narrator(page);
const tunes = new TunePlayer();
let soundIsOn = false;

function draw({ view }) {
  document.title = `${_("Scoreboard")} · Tablekeeper`;
  if (view.phase === "lobby") {
    const [top, results] = [header("Tablekeeper"), tonight(page)];
    return layout(results ? "split" : "whole", top, felt(lobby(view)), results);
  }
  const honours = afterTheGame(page, { links: false });
  const narrow = upright.matches;
  const whole = page.part().scoreboard?.(view, { narrow, page });
  if (whole)
    return layout(
      "whole",
      header(gameTitle(view)),
      h("div", { class: "own-stage" }, faults(view), honours, whole),
    );
  const board = page.part().board?.(view, { narrow });
  const top = header(gameTitle(view), hourglass(page));
  if (board)
    return layout(
      "split",
      top,
      felt(board),
      h("aside", {}, faults(view), honours, standings(page), plot(view)),
    );
  const plain = felt(
    h("div", { class: "plain-board" }, die(view), standings(page), honours, faults(view)),
  );
  return view.sheet.length > 0
    ? layout("split", top, plain, h("aside", {}, plot(view)))
    : layout("whole", top, plain);
}

const layout = (kind, ...children) => h("main", { class: ["scoreboard", kind] }, children);
const felt = (content) =>
  h("section", { class: "felt stage", "aria-label": _("The table") }, content);

function header(title, beside = null) {
  const { view } = page;
  const mood = view.menu ? "paused" : view.winners.length > 0 && "victory";
  return h(
    "header",
    {},
    h("div", { class: "title" }, h("h1", {}, title), h("p", {}, stage(view))),
    h(
      "p",
      {
        class: ["headline", mood, view.headline.length > LONG_HEADLINE && "long"],
        "aria-live": "polite",
      },
      mood && icon(view.menu ? "pause" : "crown"),
      h("span", {}, view.headline),
    ),
    beside,
    tools(),
  );
}

/** @param {View} view */
function lobby(view) {
  const offer = ({ key, title, fewest, most }) =>
    h(
      "li",
      { class: key === view.game && "chosen", "aria-current": key === view.game },
      page.gameIcon(key),
      h("span", { class: "who" }, h("b", {}, title), h("small", {}, playerRange(fewest, most))),
    );
  const place = ({ number, joined, phoned }) =>
    h(
      "li",
      { class: !joined && "empty" },
      badge(number),
      h("bdi", {}, joined ? nameOf(view, number) : _("Free")),
      joined &&
        (members(page, number) || h("small", {}, icon(phoned ? "phone" : "confirm"), _("Joined"))),
    );
  const invitation = page.you.inviting
    ? _("To join by phone, scan the code on the table’s display.")
    : view.seats.some((seat) => !seat.joined) && _("Pull up a chair.");
  const toys = [hourglass(page), die(view)].filter(Boolean);
  return h(
    "div",
    { class: "lobby" },
    h(
      "ul",
      { class: ["offers", view.games.length > FEW_GAMES && "many"], "aria-label": _("Games") },
      view.games.map(offer),
    ),
    presets(view),
    h(
      "div",
      { class: "toys" },
      toys.length ? toys : h("p", { class: "blank" }, view.preset?.about || invitation),
    ),
    h("ul", { class: "places", "aria-label": _("Seats") }, view.seats.map(place)),
    faults(view),
  );
}

const playerRange = (fewest, most) =>
  fewest === most
    ? ngettext("{count} player", "{count} players", most)
    : _("{fewest} to {most} players", { fewest, most });

/** @param {View} view */
function presets(view) {
  const chip = (/** @type {string} */ label) => {
    const chosen = label === view.preset?.label;
    return h("li", { class: ["clipped", chosen && "chosen"], "aria-current": chosen }, label);
  };
  return (
    view.presets.length > 0 &&
    h("ul", { class: "presets", "aria-label": _("Presets") }, view.presets.map(chip))
  );
}

function tools() {
  const toggleSound = () => {
    soundIsOn = !soundIsOn;
    page.redraw();
  };
  return h(
    "nav",
    {},
    toolButton(soundIsOn ? "sound" : "mute", _("Sound"), toggleSound, {
      "aria-pressed": String(soundIsOn),
    }),
    toolButton("speech", _("Read aloud"), () => narrator.toggle(), {
      "aria-pressed": String(narrator.aloud),
    }),
    languageChooser(),
    document.fullscreenEnabled && toolButton("expand", _("Full screen"), toggleFullScreen),
    h(
      "a",
      { class: "button quiet tool", href: "/seat", "aria-label": _("Seats"), title: _("Seats") },
      icon("seat"),
    ),
  );
}

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
}

page.connection.on("signal", ({ cue }) => {
  const tune = page.connection.hello.tunes[cue];
  if (soundIsOn && tune.for_all && !page.view.muted) tunes.play(tune);
});

keepAwake(true);
