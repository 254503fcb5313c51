// The seat's question as buttons. They hold no rule: each sends back what the table offered.

import { badge, icon } from "../art.js";
import { h } from "../dom.js";

const MOST_TILES = 24;
const DIGITS = 3;

export class Controls {
  #page;
  #seat = null;
  #entry = "";
  #entryIsFor = "";
  #busy = false;

  constructor(page) {
    this.#page = page;
    addEventListener("keydown", (event) => this.#key(event));
  }

  /** `seat` is null while the controls are out of sight. */
  follow(seat) {
    const { round, phase } = this.#page.view;
    const isFor = JSON.stringify([seat?.number, round, phase, seat?.question.number?.label]);
    if (isFor !== this.#entryIsFor) [this.#entry, this.#entryIsFor] = ["", isFor];
    this.#seat = seat;
  }

  get question() {
    return this.#seat.question;
  }

  draw() {
    const { view } = this.#page;
    const inPlay = this.#seat.joined && !view.menu && !["lobby", "over"].includes(view.phase);
    const own = inPlay && this.#page.part().controls?.(view, this.#seat.number, this);
    const about = { class: "column controls", key: "controls", "aria-label": "Your moves", "aria-busy": this.#busy };
    return h("section", about, own || this.plain());
  }

  plain(actions = this.question.actions) {
    return [actions.map((action) => this.button(action)), this.question.number && this.number()];
  }

  button(action, attributes = {}) {
    const { id, label } = action;
    const kind = id === "big" ? "big" : id === "#" && "brass";
    const keycap = id.length === 1 && h("kbd", { "aria-hidden": true }, id);
    return h(
      "button",
      { class: ["button action", kind], ...this.sends(id, label), ...attributes },
      this.#picture(action),
      h("span", { class: "label" }, label),
      keycap,
    );
  }

  /** The attributes of a button that gives this answer, to the question that is on show now. */
  sends(answer, meaning) {
    const seat = this.#seat;
    const key = `${answer} ${meaning}`;
    return { key, "data-meaning": key, onclick: () => this.#send(seat, answer) };
  }

  number() {
    const { label, low, high, barred } = this.question.number;
    if (high - low >= MOST_TILES) return this.#keypad(label);
    const tile = (_, index) => {
      const value = low + index;
      const sends = this.sends(value, label);
      return h("button", { class: "button tile", disabled: barred.includes(value), ...sends }, value);
    };
    const tiles = Array.from({ length: high - low + 1 }, tile);
    return h("div", { class: "tiles", role: "group", "aria-label": label, key: "tiles" }, this.heading(), tiles);
  }

  /** What is asked for, and what has been typed of it. */
  heading() {
    const { label } = this.question.number;
    return h("p", { class: "entry" }, h("span", {}, label), h("output", { "aria-label": label }, this.#entry));
  }

  #keypad(label) {
    const digit = (key) => h("button", { class: "button tile", "data-quick": true, onclick: () => this.#type(key) }, key);
    const erase = { class: "button quiet tile", "aria-label": "Erase", "data-quick": true, onclick: () => this.#type("Backspace") };
    const enter = { class: "button brass tile enter", disabled: !this.#entry, onclick: () => this.#type("#") };
    return h(
      "div",
      { class: "tiles keypad", role: "group", "aria-label": label, key: "keypad" },
      this.heading(),
      [..."123456789"].map(digit),
      h("button", erase, icon("erase")),
      digit("0"),
      h("button", enter, "Enter"),
    );
  }

  #picture({ id, icon: name }) {
    const { view } = this.#page;
    if (name === "seat") return badge(id);
    const isGame = view.games.some((game) => game.key === name);
    return this.#page.part(isGame ? name : view.game).picture?.(name) ?? icon(name);
  }

  #key(event) {
    const modified = event.metaKey || ((event.ctrlKey || event.altKey) && event.key !== "#");
    if (!this.#seat || event.repeat || modified) return;
    const enters = event.key === "Enter" && this.#entry && !event.target.closest?.(".keypad, a");
    if (this.#type(enters ? "#" : event.key)) event.preventDefault();
  }

  /** As a seat's keypad would take it. Returns whether the key meant anything. */
  #type(key) {
    const { actions, number } = this.question;
    if (number && /^\d$/.test(key)) this.#entry = (this.#entry + key).slice(0, DIGITS);
    else if (this.#entry && key === "#") this.#send(this.#seat, Number(this.#entry));
    else if (this.#entry && key === "Backspace") this.#entry = this.#entry.slice(0, -1);
    else if (this.#entry && ["*", "Escape"].includes(key)) this.#entry = "";
    else if (actions.some((action) => action.id === key)) this.#send(this.#seat, key);
    else return false;
    this.#page.redraw();
    return true;
  }

  async #send({ number: seat, question, question_id }, answer) {
    if (this.#busy) return;
    this.#busy = true;
    this.#page.redraw();
    const agreed = await this.#page.ask("answer", { seat, question: question_id, answer });
    this.#busy = false;
    this.#entry = "";
    this.#page.redraw();
    const chosen = agreed && question.actions.find((action) => action.id === answer);
    if (chosen) this.#afterwards(seat, chosen);
  }

  #afterwards(seat, { id, label, icon: name }) {
    const { view } = this.#page;
    if (name === "leave") this.#page.ask("handon", { seat });
    // Nothing else would show that a secret answer has been taken, or changed.
    const stillOffered = view.seats[seat - 1].question.actions.some((action) => action.label === label);
    if (stillOffered && id.length === 1 && !view.menu) this.#page.say(label);
  }
}
