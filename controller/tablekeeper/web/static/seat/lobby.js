// A seat's buttons between games: starting, and choosing the game.

/** @import { Page } from "../page.js" */

import { h } from "../dom.js";
import { nameOf } from "../names.js";
import { button, gameTitle, link, rulesAddress } from "../page.js";
import { gamePicker } from "../shelf.js";
import { _, allOf } from "../text.js";
import { giveUp, welcomeButtons } from "./options.js";

const WAYS_IN = ["start", "join"];
const TOOLS = ["roll", "glass"];

/** `open(screen)` turns the page to another screen. */
export function lobbyControls(seat, kit, open) {
  /** @type {Page} */
  const page = kit.page;
  const { view, you } = page;
  const { actions } = kit.question;
  const withIcon = (...icons) => actions.filter((action) => icons.includes(action.icon));
  // The lobby is asking something else, such as whether to play the light way.
  if (withIcon(...TOOLS).length === 0) return kit.plain();
  const others = actions.filter(
    (action) => ![...WAYS_IN, ...TOOLS, "light", "leave"].includes(action.icon),
  );
  const [[wayIn], [leave]] = [withIcon(...WAYS_IN), withIcon("leave")];
  const quiet = { class: "button quiet action" };
  return [
    wayIn
      ? kit.button(wayIn, { "data-pinned": true })
      : kit.notYet({ id: "#", icon: "start", label: _("Start {game}", { game: gameTitle(view) }) }),
    h("p", { class: "hint centred" }, company(view, kit.seats.length > 1 && seat)),
    h("div", { class: "pair", key: "guests" }, welcomeButtons(page, open, quiet)),
    h(
      "section",
      { class: "panel column", key: "game" },
      h("h2", {}, _("Games")),
      gamePicker(page),
      withIcon("light").map((action) => kit.button(action, quiet)),
      !you.not_judge &&
        link(
          `/judge${rulesAddress(view.game, view.preset?.key)}`,
          "correct",
          _("Rules of {game}", { game: gameTitle(view) }),
        ),
    ),
    !you.not_judge &&
      chosenGame(view).most > 1 &&
      button("team", _("Random teams…"), () => open({ name: "teams" }), quiet),
    h(
      "div",
      { class: "pair", key: "tools" },
      withIcon(...TOOLS).map((action) => kit.button(action, quiet)),
    ),
    kit.plain(others),
    leave && kit.button(leave, { ...quiet, onclick: () => giveUp(page, seat) }),
  ];
}

/** Who has joined. On a shared phone, also who would start, which matters in most games. */
function company(view, starter) {
  const names = view.seats.filter((seat) => seat.joined).map((seat) => nameOf(view, seat.number));
  const joined = names.length > 0 && _("At the table: {players}.", { players: allOf(names) });
  const starts = starter && _("This phone starts for {player}.", { player: nameOf(view, starter) });
  return [joined, starts && ` ${starts}`];
}

const chosenGame = (view) => view.games.find((game) => game.key === view.game);
