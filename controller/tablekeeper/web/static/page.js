// What the seat's page, the scoreboard and the Judge's page share: the table as last heard,
// each game's own part of the pages, and the strip of news.

import { icon } from "./art.js";
import { h, render } from "./dom.js";
import { keepSandFalling } from "./hourglass.js";
import { withShortNames } from "./names.js";
import { Line } from "./socket.js";
import { guardingTaps } from "./tap-guard.js";

const TONE_ICONS = { done: "confirm", warning: "warning", refused: "warning" };

export class Page {
  view = null;
  you = null;
  desk = null;
  #parts = null;
  #draw;
  #ownNotice = null;
  #outage = "";
  #timer = 0;
  #paintDue = false;

  /** `draw(page)` gives the page's elements. `wantsNotice(notice)` picks the news to show. */
  constructor(path, draw, wantsNotice = () => true) {
    this.#draw = draw;
    this.wantsNotice = wantsNotice;
    this.line = new Line(path)
      .on("view", ({ view }) => this.#takeView(withShortNames(view)))
      .on("you", (you) => this.#set("you", you))
      .on("desk", (desk) => this.#set("desk", desk))
      .on("status", (status) => this.#takeStatus(status));
    keepSandFalling(this);
    addEventListener("resize", () => this.redraw());
    if (/^#\d+$/.test(location.hash)) history.replaceState(null, "", location.pathname);
  }

  /** A game's `pages.js`. A game that has none gets plain buttons and scores. */
  part(key = this.view.game) {
    return this.#parts[key];
  }

  /** Shows a refusal, and resolves to whether the table agreed. */
  async ask(what, fields) {
    const { error } = await this.line.ask(what, fields);
    if (error) this.say(error, "refused");
    else this.#ownNotice = null;
    this.redraw();
    return !error;
  }

  say(text, tone = "done") {
    const at = this.line.now();
    this.#ownNotice = { text, tone, at, until: at + 2 + text.length / 15 };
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
    document.body.classList.toggle("offline", !this.line.open);
    if (this.#parts && this.you) guardingTaps(() => render(document.getElementById("page"), this.#draw(this)));
    render(document.getElementById("news"), this.#news());
  }

  #news() {
    if (this.#outage) return h("p", { class: "notice warning", key: "lost" }, icon("wait"), this.#outage);
    const now = this.line.now();
    const theirs = this.view?.notice && this.wantsNotice(this.view.notice) && this.view.notice;
    const [notice] = [this.#ownNotice, theirs].filter((n) => n && n.until > now).sort((a, b) => b.at - a.at);
    if (!notice) return null;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.redraw(), (notice.until - now) * 1000);
    const { tone, text } = notice;
    return h("p", { class: ["notice", tone], key: text }, icon(TONE_ICONS[tone]), text);
  }

  #set(name, value) {
    this[name] = value;
    this.redraw();
  }

  async #takeView(view) {
    this.#set("view", view);
    if (this.#parts) return;
    const load = async ({ key }) => [key, await import(`/static/games/${key}/pages.js`).catch(withoutPages)];
    this.#parts = Object.fromEntries(await Promise.all(view.games.map(load)));
    this.redraw();
  }

  #takeStatus({ open, reason, failures }) {
    if (open) this.#outage = "";
    else if (reason) this.#outage = reason;
    else if (failures > 1) this.#outage ||= "Looking for the table…";
    if (failures > 1) joinAgainIfForgotten();
    this.redraw();
  }
}

function withoutPages(error) {
  console.error(error);
  return {};
}

async function joinAgainIfForgotten() {
  const reply = await fetch("/api/report").catch(() => null);
  if (reply?.status === 403) location.reload();
}

export const link = (href, picture, label) =>
  h("a", { class: "button quiet", href }, icon(picture), label);

export const button = (picture, label, onclick, attributes = {}) =>
  h("button", { class: "button", type: "button", onclick, ...attributes }, icon(picture), label);

export const faults = (view) =>
  view.faults.map((fault) => h("p", { class: "fault" }, icon("warning"), `${fault.text}.`));

export function stage(view) {
  if (view.phase === "lobby") return "Lobby";
  return view.phase === "over" ? "Game over" : `Round ${view.round}`;
}
