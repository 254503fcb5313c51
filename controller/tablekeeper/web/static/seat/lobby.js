// A seat's buttons between games: starting, and choosing the game and the way to play it.

/** @import { Page } from "../page.js" */

import { h } from "../dom.js";
import { nameOf } from "../names.js";
import { button, link } from "../page.js";
import { _, allOf } from "../text.js";
import { giveUp, welcomeButtons } from "./options.js";

const WAYS_IN = ["start", "join"];
const TOOLS = ["roll", "glass"];

/** `open(screen)` turns the page to another screen. */
export function lobbyControls(seat, kit, open) {
  /** @type {Page} */
  const page = kit.page;
  const { view, you } = page;
  const actions = kit.question.actions.filter(
    (action) => !view.games.some((game) => game.key === action.icon),
  );
  // A lobby with no game on offer is asking something else, such as whether to play the light way.
  if (actions.length === kit.question.actions.length) return kit.plain();
  const withIcon = (...icons) => actions.filter((action) => icons.includes(action.icon));
  const others = actions.filter(
    (action) => ![...WAYS_IN, ...TOOLS, "light", "leave"].includes(action.icon),
  );
  const [[wayIn], [leave]] = [withIcon(...WAYS_IN), withIcon("leave")];
  const quiet = { class: "button quiet action" };
  return [
    wayIn
      ? kit.button(wayIn, { "data-pinned": true })
      : kit.notYet({ id: "#", icon: "start", label: _("Start {game}", { game: view.title }) }),
    h("p", { class: "hint centred" }, company(view, kit.seats.length > 1 && seat)),
    h("div", { class: "pair", key: "guests" }, welcomeButtons(page, open, quiet)),
    !you.not_judge &&
      chosenGame(view).most > 1 &&
      button("team", _("Random teams…"), () => open({ name: "teams" }), quiet),
    h(
      "div",
      { class: "pair", key: "tools" },
      withIcon(...TOOLS).map((action) => kit.button(action, quiet)),
    ),
    h(
      "section",
      { class: "panel column", key: "game" },
      h("h2", {}, _("Games")),
      games(page, kit),
      presets(page),
      withIcon("light").map((action) => lightWay(view, action, kit)),
      !you.not_judge &&
        link(
          `/judge#rules/${view.game}`,
          "correct",
          page.part().rulesLabel?.() ?? _("House rules"),
        ),
    ),
    kit.plain(others),
    leave && kit.button(leave, { ...quiet, onclick: () => giveUp(page, seat) }),
  ];
}

/** Who has joined. On a shared phone, also who would start, which matters in most games. */
function company(view, starter) {
  const names = view.seats.filter((seat) => seat.joined).map((seat) => nameOf(view, seat.number));
  const joined = names.length > 0 && _("At the table: {players}.", { players: allOf(names) });
  return [joined, starter && ` ${chosenGame(view).starter}: ${nameOf(view, starter)}.`];
}

const chosenGame = (view) => view.games.find((game) => game.key === view.game);

/** @param {Page} page */
function games(page, kit) {
  const tile = ({ key, title }) => {
    const chosen = key === page.view.game;
    const action = kit.question.actions.find((each) => each.icon === key);
    const choose = () => (action ? kit.send(action.id) : page.ask("choose", { game: key }));
    return h(
      "button",
      { class: "button option", key, "aria-pressed": String(chosen), onclick: !chosen && choose },
      page.gameIcon(key),
      h("span", {}, title),
    );
  };
  return h(
    "div",
    { class: "pair", role: "group", "aria-label": _("Games"), key: "games" },
    page.view.games.map(tile),
  );
}

/** @param {Page} page */
function presets(page) {
  const { view } = page;
  const chip = ({ name, label }) => {
    const chosen = name === view.preset?.name;
    const onclick = () => page.ask("choose", { game: view.game, preset: chosen ? null : name });
    return h(
      "button",
      { class: "button option", key: name, "aria-pressed": String(chosen), onclick },
      h("bdi", {}, label),
    );
  };
  const offers = chosenGame(view).presets;
  return (
    offers.length > 0 &&
    h(
      "div",
      { class: "explained", role: "group", key: "presets", "aria-label": _("Presets") },
      h("h2", {}, _("Presets")),
      h("div", { class: "row chips" }, offers.map(chip)),
      view.preset?.about && h("p", { class: "hint" }, view.preset.about),
    )
  );
}

const lightWay = (view, action, kit) =>
  h(
    "div",
    { class: "explained", key: "light" },
    kit.button(action, { class: "button quiet action" }),
    h("p", { class: "hint" }, chosenGame(view).light_way?.about),
  );
