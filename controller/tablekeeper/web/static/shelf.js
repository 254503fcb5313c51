// The shelf of games. It is too long for the view, so a page asks the table to search it.

/** @import { Page } from "./page.js" */
/** @import { Found, FoundGame } from "./types.js" */

import { icon } from "./art.js";
import { h, stylesheet } from "./dom.js";
import { button } from "./page.js";
import { _, ngettext } from "./text.js";

await stylesheet("/static/shelf.css");

const AT_FIRST = 8;
const MORE = 24;
const LONGEST_NAME = 120;

let search = "";
let most = AT_FIRST;
let asked = "";
/** @type {Found | null} */
let found = null;

/** @type {(page: Page, text: string) => void} */
function searchFor(page, text) {
  [search, most] = [text, AT_FIRST];
  page.redraw();
}

/** Asks again whenever the search or the shelf has changed. */
async function keepUp(/** @type {Page} */ page) {
  // Each lobby begins with an empty search.
  if (!asked) page.connection.on("view", ({ view }) => view.match && searchFor(page, ""));
  const wanted = JSON.stringify([search, most, page.view.shelf_version, page.connection.open]);
  if (wanted === asked) return;
  asked = wanted;
  const { result } = await page.request("findgames", { search, most });
  if (asked === wanted && result) found = result;
  page.redraw();
}

/** A game's picture, its name, and a line about it. */
export const spine = (/** @type {Page} */ page, /** @type {FoundGame} */ game, note = "") => [
  page.gameIcon(game.game),
  h(
    "span",
    { class: "who" },
    h("bdi", {}, game.label),
    h("small", { class: game.problem && "problem" }, game.problem || note),
  ),
];

/**
 * The search, and the games that it finds. `row` draws one, and `unknown` what follows when no game
 * has the name that was typed.
 * @type {(page: Page, row: (game: FoundGame) => any, unknown: (found: Found) => any) => any}
 */
export function shelf(page, row, unknown) {
  keepUp(page);
  const hidden = found ? found.count - found.games.length : 0;
  function showMore() {
    most += MORE;
    page.redraw();
  }
  const label = _("Find a game, or name a new one");
  return h(
    "div",
    { class: "column shelf", key: "shelf" },
    h("input", {
      type: "search",
      value: search,
      maxlength: LONGEST_NAME,
      placeholder: label,
      "aria-label": label,
      autocomplete: "off",
      oninput: ({ target }) => searchFor(page, target.value),
      // The keyboard takes the lower half of a phone, where the games would be.
      onfocus: ({ target }) => target.scrollIntoView({ block: "start" }),
      onkeydown: ({ key, target }) => key === "Enter" && target.blur(),
    }),
    found?.games.length > 0 &&
      h(
        "ul",
        { "aria-label": _("Games") },
        found.games.map((game) => h("li", { key: `${game.game} ${game.preset}` }, row(game))),
      ),
    hidden > 0 &&
      found.games.length >= most &&
      button("more", ngettext("{count} more game", "{count} more games", hidden), showMore, {
        class: "button quiet",
      }),
    found?.new_name && unknown(found),
  );
}

/** Chooses the next game. One that the table has never heard of takes its name and one tap. */
export function gamePicker(/** @type {Page} */ page) {
  const { view } = page;
  const row = (/** @type {FoundGame} */ each) => {
    const { game, preset } = each;
    const chosen = game === view.game && preset === (view.preset?.key ?? null);
    const onclick = () => page.ask("choose", { game, preset });
    return h(
      "button",
      { class: "button", "aria-pressed": String(chosen), "aria-label": each.label, onclick },
      spine(page, each),
      chosen && icon("confirm"),
    );
  };
  const unknown = (/** @type {Found} */ { new_name: name, templates }) => {
    // Beside a game that was found, a bright button would tempt people to add half its name.
    const look = ["button", found.games.length === 0 && "brass"];
    const way = (/** @type {FoundGame} */ { game, preset, label }) =>
      button(null, label, () => page.ask("newgame", { game, preset, name }), { class: look });
    return h(
      "div",
      { class: "column new-game", role: "group", "aria-labelledby": "new-game", key: "new" },
      h("p", { id: "new-game" }, _("Add “{name}” to the shelf. How is it won?", { name })),
      h("div", {}, templates.map(way)),
    );
  };
  return [shelf(page, row, unknown), h("p", { class: "hint", key: "about" }, view.preset?.about)];
}
