// What the seat's page, the scoreboard and the Judge's page share: the table as last heard,
// each game's own part of the pages, and the strip of news.

/** @import { Controls } from "./seat/controls.js" */
/** @import { Company, View, You } from "./types.js" */

import { icon } from "./art.js";
import { h, render } from "./dom.js";
import { keepTicking } from "./hourglass.js";
import { shortenSentences } from "./names.js";
import { Connection } from "./socket.js";
import { guardingTaps } from "./tap-guard.js";
import { _, language, languages, setLanguage } from "./text.js";

/**
 * What a game's `web/pages.js` may export. Its picture for the lobby is `web/icon.svg`. A page holds
 * no rules: it draws the view, and sends back one of the answers that the view offered.
 *
 *     import { h } from "/static/dom.js";
 *     export const board = (view) => h("p", {}, view.scene.pot);
 *
 * A function that draws gives elements, or null for the default.
 *
 * @typedef {(view: View, seat: number, kit: Controls) => any} ForSeat
 * @typedef {object} GamePages
 * @property {(view: View, about: {narrow: boolean}) => any} [board]
 *   The picture of the game, for the scoreboard and under a seat's buttons.
 * @property {ForSeat} [controls] The seat's buttons during play.
 * @property {(view: View, seat: number, kit: Controls, afterTheGame: () => any) => any} [seatPage]
 *   All of the seat's page below its top bar, unless play is paused.
 * @property {(page: Page) => any} [judgePanels] Its part of the Judge's page, such as its rulings.
 * @property {(view: View, about: {narrow: boolean, page: Page}) => any} [scoreboard]
 *   All of the scoreboard below its headline.
 * @property {(view: View, seat: number) => any} [banner] Something above the seat's prompt.
 * @property {(view: View, seat: number) => any} [note] A few words under a player's name.
 * @property {(view: View, seat: number) => any} [glassNote] Says whose glass is running.
 * @property {(view: View) => any} [prompt] Stands for the seat's prompt, while the page asks its own.
 * @property {(name: string) => any} [picture] The picture for an action's `icon`.
 * @property {(view: View) => number[]} [ranking] The seats in their final order.
 * @property {(event: any, view: View) => string | null | undefined} [spoken]
 *   The sentence to read aloud, null for none, or undefined for the default.
 * @property {(event: any, view: View, kit: Controls) => void} [onEvent]
 *   Called for each event about one of this device's seats.
 */

const TONE_ICONS = { done: "confirm", warning: "warning", refused: "warning" };
/** After this many failed tries, the table may have moved to another network. */
const LONG_OUTAGE = 8;
const LETTERS_READ_A_SECOND = 15;

/** Holds what the table last said, and draws the page again whenever that changes. */
export class Page {
  /** @type {View} */
  view = null;
  /** @type {Company} It comes before `you`. */
  company = null;
  /** @type {You} */
  you = null;
  /** Each game's `pages.js` by its key, or null while that is on its way. */
  #parts = new Map();
  #draw;
  #ownNotice = null;
  #outage = "";
  #timer = 0;
  #paintDue = false;
  #waiting = [];

  /** `draw(page)` gives the page's elements. `wantsNotice(notice)` picks the news to show. */
  constructor(path, draw, wantsNotice = (_notice) => true) {
    this.#draw = draw;
    this.wantsNotice = wantsNotice;
    this.connection = new Connection(path)
      .on("view", ({ view }) => this.#set("view", shortenSentences(view)))
      .on("company", (company) => this.#set("company", company))
      .on("you", (you) => this.#set("you", you))
      .on("status", (status) => this.#takeStatus(status));
    keepTicking(() => this.connection.now());
    addEventListener("resize", () => this.redraw());
    if (/^#\d+$/.test(location.hash)) history.replaceState(null, "", location.pathname);
  }

  /**
   * A game's `pages.js`, fetched when first wanted. A game with none gets plain buttons.
   * @returns {GamePages}
   */
  part(key = this.view.game) {
    if (!this.#parts.has(key)) this.#loadPart(key);
    return this.#parts.get(key) ?? {};
  }

  /** A file of its own, so that a list of games loads none of their code. A pawn lies under it. */
  gameIcon(key) {
    const own = this.connection.hello.pages.includes(key)
      ? `url("/static/games/${key}/icon.svg")`
      : "none";
    return h("span", { class: "game-icon", style: { "--own": own } });
  }

  /** Resolves to {result} or {error, path}, and shows nothing. */
  request(what, fields) {
    return this.connection.ask(what, fields);
  }

  /** Shows a refusal, and resolves to whether the table agreed. */
  async ask(what, fields) {
    const { error } = await this.request(what, fields);
    if (error) this.say(error, "refused");
    else this.#ownNotice = null;
    this.redraw();
    return !error;
  }

  /** Resolves once `condition()` holds, which is tried whenever the table has said something. */
  async until(condition) {
    while (!condition()) await new Promise((heard) => this.#waiting.push(heard));
  }

  say(text, tone = "done") {
    const at = this.connection.now();
    this.#ownNotice = { text, tone, at, until: at + 2 + text.length / LETTERS_READ_A_SECOND };
    this.redraw();
  }

  /** Soon, and once for a whole run of messages. */
  redraw() {
    if (this.#paintDue) return;
    this.#paintDue = true;
    setTimeout(() => this.#paint());
  }

  #paint() {
    this.#paintDue = false;
    document.body.classList.toggle("offline", !this.connection.open);
    if (this.view && this.you && this.part() === this.#parts.get(this.view.game)) {
      const drawing = () => render(document.getElementById("page"), this.#draw(this));
      keepingFocus(() => guardingTaps(drawing));
    }
    render(document.getElementById("news"), this.#news());
  }

  #news() {
    if (this.#outage)
      return h("p", { class: "notice warning", key: "outage" }, icon("wait"), this.#outage);
    const now = this.connection.now();
    const theirs = this.view?.notice && this.wantsNotice(this.view.notice) && this.view.notice;
    const [notice] = [this.#ownNotice, theirs]
      .filter((n) => n && n.until > now)
      .sort((a, b) => b.at - a.at);
    if (!notice) return null;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.redraw(), (notice.until - now) * 1000);
    const { tone, text } = notice;
    return h("p", { class: ["notice", tone], key: text }, icon(TONE_ICONS[tone]), text);
  }

  #set(name, value) {
    this[name] = value;
    for (const heard of this.#waiting.splice(0)) heard();
    this.redraw();
  }

  async #loadPart(key) {
    this.#parts.set(key, null);
    const exists = this.connection.hello.pages.includes(key);
    const part = exists && (await import(`/static/games/${key}/pages.js`).catch(console.error));
    this.#parts.set(key, part || {});
    this.redraw();
  }

  #takeStatus({ open, reason, failures }) {
    if (open) this.#outage = "";
    else if (reason) this.#outage = reason;
    else if (failures > LONG_OUTAGE)
      this.#outage = _("Looking for the table… If it shows a code, scan it.");
    else if (failures > 1) this.#outage ||= _("Looking for the table…");
    this.redraw();
  }
}

/**
 * A screen reader starts again from the top when the focused element goes. The focus then moves to
 * the nearest thing around it that can take it, which is marked with `tabindex="-1"`.
 */
function keepingFocus(change) {
  const focused = document.activeElement;
  const places = [];
  for (let each = focused; each; each = each.parentElement) {
    if (each === focused || each.matches('[tabindex="-1"]')) places.push(each);
  }
  change();
  if (document.activeElement !== document.body) return;
  const place = places.find((each) => each.isConnected && !each.matches(":disabled"));
  if (place instanceof HTMLElement) place.focus({ preventScroll: true });
}

export const link = (href, picture, label) =>
  h("a", { class: "button quiet", href }, icon(picture), label);

export const button = (picture, label, onclick, attributes = {}) =>
  h("button", { class: "button", type: "button", onclick, ...attributes }, icon(picture), label);

/** A small button that shows only its picture. */
export const toolButton = (picture, label, onclick, attributes = {}) =>
  button(picture, null, onclick, {
    class: "button quiet tool",
    "aria-label": label,
    title: label,
    ...attributes,
  });

/** Chooses this device's language. The table keeps its own. */
export function languageChooser() {
  const option = ([code, name]) =>
    h("option", { value: code, lang: code, selected: code === language }, name);
  const about = {
    "aria-label": _("Language"),
    onchange: (event) => setLanguage(event.target.value),
  };
  return h(
    "label",
    { class: "language" },
    icon("language"),
    h("select", about, Object.entries(languages).map(option)),
  );
}

export const asSentence = (text) => (/[.!?…]$/.test(text) ? text : `${text}.`);

/** It is there even with no text, so that a screen reader announces one that comes. */
export const problem = (text, id = null) =>
  h("p", { class: "problem", role: "alert", id }, text && [icon("warning"), text]);

export const faults = (view) =>
  view.faults.map((fault) => h("p", { class: "fault" }, icon("warning"), asSentence(fault.text)));

/** How far the game has got. */
export function stage(view) {
  if (view.phase === "lobby") return _("Lobby");
  return view.phase === "over" ? _("Game over") : _("Round {number}", { number: view.round });
}

/** The game's title, or its preset's, which says more. */
export const gameTitle = (view) => view.preset?.label ?? view.title;

/**
 * Where the Judge's page has a game's form, or one that makes a `copy` of it.
 * @type {(game: string, preset?: string | null, copy?: boolean) => string}
 */
export const rulesAddress = (game, preset, copy = false) =>
  `#rules/${game}/${encodeURIComponent(preset ?? "")}${copy ? "/new" : ""}`;

export const isInPlay = (view) => view.phase !== "lobby" && view.phase !== "over";
