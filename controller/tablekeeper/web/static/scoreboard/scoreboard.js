// The scoreboard, for a TV. It only watches.

import { badge, icon } from "../art.js";
import { h } from "../dom.js";
import { die, hourglass } from "../hourglass.js";
import { Page, button, faults, stage } from "../page.js";
import { TunePlayer } from "../sound.js";
import { plot, standings } from "../standings.js";

const LONG_HEADLINE = 95;

const upright = matchMedia("(max-width: 700px), (max-aspect-ratio: 1/1)");
const page = new Page("/live", draw, (notice) => notice.tone !== "refused");
const tunes = new TunePlayer();
let aloud = false;

function draw({ view }) {
  const inLobby = view.phase === "lobby";
  const board = inLobby ? lobby(view) : page.part().board?.(view, { narrow: upright.matches });
  return h(
    "main",
    { class: ["scoreboard", inLobby && "waiting"] },
    h(
      "header",
      {},
      h("div", { class: "title" }, h("h1", {}, inLobby ? "Tablekeeper" : view.title), h("p", {}, stage(view))),
      h(
        "p",
        { class: ["headline", mood(view), view.headline.length > LONG_HEADLINE && "long"], "aria-live": "polite" },
        view.menu ? icon("pause") : view.winners.length > 0 && icon("crown"),
        h("span", {}, view.headline),
      ),
      !inLobby && hourglass(page),
      tools(),
    ),
    h("section", { class: "felt stage", "aria-label": "The table" }, board),
    !inLobby && h("aside", {}, faults(view), standings(page), plot(view)),
  );
}

const mood = (view) => (view.menu ? "paused" : view.winners.length > 0 && "victory");

function lobby(view) {
  const offer = ({ key, title, fewest, most }) =>
    h(
      "li",
      { class: key === view.game && "chosen", "aria-current": key === view.game },
      page.part(key).picture?.(key),
      h("span", { class: "who" }, h("b", {}, title), h("small", {}, `${fewest} to ${most} players`)),
      key === view.game && icon("confirm"),
    );
  const place = ({ number, name, joined, phoned }) =>
    h(
      "li",
      { class: !joined && "empty" },
      badge(number),
      h("bdi", {}, joined ? name : "Free"),
      joined && h("small", {}, icon(phoned ? "phone" : "confirm"), "Joined"),
    );
  const invitation = page.you.inviting ? "To join by phone, scan the code on the table’s display." : "Pull up a chair.";
  const toys = [hourglass(page), die(view)].filter(Boolean);
  return h(
    "div",
    { class: "lobby" },
    h("ul", { class: "offers", "aria-label": "Games" }, view.games.map(offer)),
    h("div", { class: "toys" }, toys.length ? toys : h("p", { class: "blank" }, invitation)),
    h("ul", { class: "places", "aria-label": "Seats" }, view.seats.map(place)),
    faults(view),
  );
}

function tools() {
  const tool = (picture, label, onclick) =>
    button(picture, null, onclick, { class: "button quiet", "aria-label": label, title: label });
  const toggleSound = () => ((aloud = !aloud), page.redraw());
  return h(
    "nav",
    {},
    tool(aloud ? "sound" : "mute", aloud ? "Turn the sound off" : "Turn the sound on", toggleSound),
    document.fullscreenEnabled && tool("expand", "Full screen", toggleFullScreen),
    h("a", { class: "button quiet", href: "/seat", "aria-label": "Seats", title: "Seats" }, icon("seat")),
  );
}

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
}

page.line.on("signal", ({ cue }) => {
  const tune = page.line.hello.tunes[cue];
  if (aloud && tune.for_all && !page.view.muted) tunes.play(tune);
});

// Browsers offer this to the machine itself alone, and let go of it when the page is hidden.
const stayAwake = () => navigator.wakeLock?.request().catch(() => {});
addEventListener("visibilitychange", stayAwake);
stayAwake();
