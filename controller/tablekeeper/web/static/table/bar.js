// The bar above the table: the games, the demo, and the ways to make trouble.

import { confirmed } from "/static/confirm.js";
import { h } from "/static/dom.js";
import { _, allOf, language, languages, ngettext, setLanguage } from "/static/text.js";
import { sound } from "./sounds.js";
import { picture, stroke } from "./svg.js";

/** @import { Table } from "./main.js" */

const ICONS = {
  seat: "M12 3a4 4 0 1 0 .01 0M4 21a8 7 0 0 1 16 0",
  play: "M8 5l11 7-11 7z",
  plug: "M9 3v5m6-5v5M6 8h12v4a6 6 0 0 1-12 0zm6 10v4",
  phone: "M8 3h8a1 1 0 0 1 1 1v16a1 1 0 0 1-1 1H8a1 1 0 0 1-1-1V4a1 1 0 0 1 1-1zm3 15h2",
  save: "M12 4v11m-4-4 4 4 4-4M5 19h14",
  power: "M12 3v8M7 6.5a7.5 7.5 0 1 0 10 0",
  loud: "M4 10v4h4l5 4V6l-5 4zm12-1a4 4 0 0 1 0 6m3-9a8 8 0 0 1 0 12",
  silent: "M4 10v4h4l5 4V6l-5 4zm13 0 4 4m0-4-4 4",
  globe: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zm-9 9h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18",
};
const PAGES = {
  "/seat": _("A seat's phone"),
  "/scoreboard": _("The scoreboard"),
  "/judge": _("The Judge's page"),
};
const SCRIPT = "/table/script";

const icon = (name) => picture("icon", "0 0 24 24", stroke(ICONS[name], 1.9));
const closeMenu = ({ target }) => target.closest("[popover]").hidePopover();

/** @param {Table} table */
export function bar(table) {
  const { view, virtual } = table;
  const game = ({ key, title, fewest, most, has_presets }) => {
    const chosen = key === view.game;
    const nextPreset = view.phase === "lobby" && has_presets;
    const attributes = {
      "aria-pressed": String(chosen),
      "data-quick": nextPreset,
      title: _("{fewest} to {most} players", { fewest, most }),
      onclick: () => (!chosen || nextPreset) && clearTheTable(table, "choose", key),
    };
    return h("button", attributes, title);
  };
  const demo = { class: "button brass", onclick: () => clearTheTable(table, "demo", view.game) };
  const saving = {
    href: SCRIPT,
    download: true,
    title: _("Save all that was done here, for a bug report"),
    onclick: (event) => warnOfFlaws(event, virtual.script_flaws),
  };
  const toggleSound = () => {
    sound.on = !sound.on;
    table.redraw();
  };
  const sounding = { onclick: toggleSound, "aria-pressed": String(sound.on) };
  const toggleSeats = () => {
    table.wantsAllSeats = !table.wantsAllSeats;
    table.redraw();
  };
  const seating = { onclick: toggleSeats, disabled: table.needsAllSeats };
  return [
    h("h1", {}, h("img", { src: "/static/icon.svg", alt: "" }), h("span", {}, "Tablekeeper")),
    h("nav", { class: "games", "aria-label": _("Games") }, view.games.map(game)),
    virtual.has_demo && h("button", { key: "demo", ...demo }, icon("play"), _("Watch a demo")),
    h("span", { class: "gap" }),
    tool("button", seating, "seat", table.wantsAllSeats ? _("Fewer seats") : _("More seats")),
    tool("button", { popovertarget: "cables" }, "plug", _("Cables and power")),
    tool("button", { popovertarget: "pages" }, "phone", _("Phones and pages")),
    tool("a", saving, "save", _("Save a script"), false),
    tool("button", { popovertarget: "languages" }, "globe", _("Language"), false),
    tool("button", sounding, sound.on ? "loud" : "silent", _("Sound"), false),
    cables(table),
    pages(table),
    languageMenu(),
  ];
}

function tool(tag, attributes, name, label, labelled = true) {
  const common = { class: "tool", title: label, "aria-label": label };
  return h(tag, { ...common, ...attributes }, icon(name), labelled && h("span", {}, label));
}

/** Nobody's game is ended, and nobody's name dropped, without their word. */
async function clearTheTable(table, what, game) {
  const { game_at_stake: inPlay, names_at_stake } = table.virtual;
  const names = what === "demo" ? names_at_stake : [];
  const losses = [
    inPlay && _("The game stays in the history, but cannot be resumed."),
    names.length > 0 &&
      ngettext(
        "{players} leaves the table, and the name must be typed again.",
        "{players} leave the table, and their names must be typed again.",
        names.length,
        { players: allOf(names) },
      ),
  ].filter(Boolean);
  const dialog = {
    question: inPlay
      ? _("End this game of {game}?", { game: table.view.title })
      : _("Clear the table for a demo?"),
    loss: losses.join(" "),
    action: inPlay ? _("End the game") : _("Clear the table"),
  };
  if (!losses.length) table.ask(what, { game });
  else if (await confirmed(dialog)) table.ask(what, { game, confirmed: true });
}

async function warnOfFlaws(event, flaws) {
  if (!flaws.length) return;
  event.preventDefault();
  const agreed = await confirmed({
    question: _("Save a script that cannot be replayed?"),
    loss: [...flaws, _("The file checks nothing. The next game can be saved whole.")].join(" "),
    action: _("Save it anyway"),
  });
  if (agreed) h("a", { href: SCRIPT, download: true }).click();
}

const menu = (id, ...children) => h("div", { id, class: "menu", popover: true }, children);

/** @param {Table} table */
function cables(table) {
  const cable = (device, label) => {
    const plugged = !table.virtual.unplugged.includes(device);
    const onclick = () => table.act(`${plugged ? "unplug" : "plug"} ${device}`);
    return h("button", { role: "switch", "aria-checked": String(plugged), onclick }, label);
  };
  const cut = (event) => {
    closeMenu(event);
    table.act("power-cut");
  };
  return menu(
    "cables",
    h("p", {}, _("Pull a cable to see what the table does. The game always goes on.")),
    h(
      "div",
      { class: "switchboard" },
      table.seats.map(({ number }) => [
        cable(`seat-${number}`, _("Seat {number}'s USB", { number })),
        cable(`pad-${number}`, _("Pad {number}'s wire", { number })),
      ]),
      cable("table", _("The middle's USB")),
      cable("pad-table", _("The middle pad's wire")),
      cable("boards", _("The boards' USB")),
      cable("display", _("The display")),
    ),
    h("button", { class: "button danger", onclick: cut }, icon("power"), _("Cut the power")),
  );
}

/** @param {Table} table */
function pages(table) {
  const turnOff = {
    question: _("Turn phones off?"),
    loss: _("Every phone loses the table, and a game in play is paused."),
    action: _("Turn phones off"),
  };
  const invite = (phones, style, label) => {
    const onclick = async (event) => {
      closeMenu(event);
      if (phones !== "off" || (await confirmed(turnOff))) table.ask("invite", { phones });
    };
    return h("button", { class: ["button", style], onclick }, label);
  };
  return menu(
    "pages",
    h("p", {}, _("These open in a new tab, and play on this table.")),
    Object.entries(PAGES).map(([href, label]) =>
      h("a", { class: "button quiet", href, target: "_blank" }, label),
    ),
    h("p", {}, _("Real phones on your Wi-Fi can join too, by a code on the display.")),
    invite("show", "brass", table.phones.on ? _("Show the code") : _("Let phones in")),
    table.phones.on && invite("off", "quiet", turnOff.action),
  );
}

function languageMenu() {
  const choice = ([code, name]) => {
    const style = ["button", code === language ? "brass" : "quiet"];
    return h("button", { class: style, lang: code, onclick: () => setLanguage(code) }, name);
  };
  return menu(
    "languages",
    h("p", {}, _("This is the page's language. The display's is in the table's menu.")),
    Object.entries(languages).map(choice),
  );
}
