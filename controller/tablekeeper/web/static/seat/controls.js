// A seat's question as a prompt and buttons. They hold no rule: each sends back what the table offered.

/** @import { Page } from "../page.js" */

import { SEATS } from "/static/seats.js";
import { badge, icon } from "../art.js";
import { goAhead } from "../confirm.js";
import { h } from "../dom.js";
import { nameOf } from "../names.js";
import { _, numeral } from "../text.js";

const MOST_TILES = 24;
/** More than any question takes, so that a number that is too long is refused, and not cut short. */
const MOST_DIGITS = 12;

/**
 * Draws one seat's question and sends its answers, and holds a number while it is being typed.
 * A game's `pages.js` gets this as its `kit`.
 */
export class Controls {
  #own;
  #number;
  #entry = { text: "", isFor: "", onKeypad: false };
  #sent = null;
  /** The answers that the table has yet to reply to. */
  #underWay = [];

  /** @param {Page} page */
  constructor(page, own, number) {
    this.page = page;
    this.#own = own;
    this.#number = number;
  }

  get #seat() {
    return this.page.view.seats[this.#number - 1];
  }

  get question() {
    return this.#seat.question;
  }

  get busy() {
    return this.#underWay.length > 0;
  }

  /** Every seat that this device plays. */
  get seats() {
    return this.#own.all;
  }

  /** The kit of another of those seats. */
  of(seat) {
    return this.#own.controlsOf(seat);
  }

  /** Turns the page to another of those seats. */
  choose(seat) {
    this.#own.pick(seat);
  }

  offered(id) {
    return this.question.actions.find((action) => action.id === id);
  }

  /** The answer that this page has sent since it was last asked, if any. */
  takeSentAnswer() {
    const sent = this.#sent;
    this.#sent = null;
    return sent;
  }

  /** What the seat is asked, with some things beside it. Screen readers announce each change. */
  prompt(...beside) {
    const { view } = this.page;
    const { question, typed, lent_to } = this.#seat;
    const hints = [
      view.glass && view.scene && this.page.part().glassNote?.(view, this.#number),
      typed && _("On your keypad: {digits}", { digits: typed }),
      lent_to && _("Your keypad is lent to {player}.", { player: nameOf(view, lent_to) }),
    ];
    return h(
      "section",
      { class: ["felt prompt", question.light], key: "prompt" },
      h(
        "div",
        { "aria-live": "polite", "aria-atomic": true },
        this.seats.length > 1 && h("p", { class: "unseen" }, this.#seat.name),
        h(
          "h2",
          {},
          (view.scene && !view.menu && this.page.part().prompt?.(view)) || question.prompt,
        ),
        hints.filter(Boolean).map((hint) => h("p", { class: "hint" }, hint)),
      ),
      beside,
    );
  }

  /** A button for each action, and the way to enter a number if one is wanted. */
  plain(actions = this.question.actions) {
    const shown = actions.filter((action) => !action.keypad_only);
    const draw = (action) => (action.takes_text ? this.#textForm(action) : this.button(action));
    return [shown.map(draw), this.question.number && this.number()];
  }

  button(action, attributes = {}) {
    const { id, label, warning } = action;
    const kind = id === "big" ? "big" : id === "#" && "brass";
    const { onclick, ...about } = this.sends(id, label);
    const askFirst = async () => (await goAhead(action)) && onclick();
    return h(
      "button",
      {
        class: ["button action", kind],
        ...about,
        onclick: warning ? askFirst : onclick,
        ...attributes,
      },
      this.#picture(action),
      h(
        "span",
        { class: "label" },
        label,
        warning && h("small", { class: "hint" }, h("br"), _("This cannot be undone")),
      ),
      id.length === 1 && h("kbd", { "aria-hidden": true }, id),
    );
  }

  /** Keeps the place, and the focus, of a button whose action is not on offer yet. */
  notYet(action) {
    return this.button(action, {
      "aria-disabled": true,
      "data-meaning": "",
      "data-not-yet": true,
      onclick: null,
    });
  }

  /** The attributes of a button that gives this answer, to the question that is on show now. */
  sends(answer, meaning, text = "") {
    const questionId = this.#seat.question_id;
    return {
      type: "button",
      key: `${typeof answer} ${answer} ${text}`,
      "data-meaning": `${this.#number} ${answer} ${text} ${meaning}`,
      onclick: () => this.send(answer, text, questionId),
    };
  }

  /** Resolves to whether the table took the answer. */
  async send(answer, text = "", question = this.#seat.question_id) {
    // On a slow network people tap again. With text, each tap is meant: one more point, another die.
    if (!text && this.#underWay.includes(answer)) return false;
    this.#underWay.push(answer);
    this.#sent = answer;
    if (typeof answer === "number") this.#entry.text = "";
    this.page.redraw();
    const agreed = await this.page.ask("answer", { seat: this.#number, question, answer, text });
    this.#underWay.splice(this.#underWay.indexOf(answer), 1);
    if (agreed) this.#own.pick(null);
    else this.#sent = null;
    return agreed;
  }

  /** A tile for each number, or a keypad for many. `likely` numbers get tiles even then. */
  number(likely = 0) {
    const { label, low, high, barred, signed } = this.question.number;
    const all = high - low < MOST_TILES && !signed;
    if (!all && (!likely || this.#typing.onKeypad)) return this.#keypad();
    const tile = (_unused, index) => {
      const value = low + index;
      return h(
        "button",
        { class: "button tile", disabled: barred.includes(value), ...this.sends(value, label) },
        numeral(value),
      );
    };
    const showKeypad = () => {
      this.#typing.onKeypad = true;
      this.page.redraw();
    };
    return h(
      "div",
      { class: "tiles", role: "group", "aria-label": label, key: "tiles" },
      this.heading(),
      Array.from({ length: all ? high - low + 1 : likely }, tile),
      !all &&
        h(
          "button",
          {
            class: "button quiet tile",
            key: "more",
            "aria-label": _("Another number"),
            onclick: showKeypad,
          },
          "…",
        ),
    );
  }

  /** What is asked for, and what has been typed of it. */
  heading() {
    const { label } = this.question.number;
    const typed = this.#typing.text.replace("-", "−");
    return h(
      "p",
      { class: "entry" },
      h("span", {}, label),
      h("output", { "aria-label": label }, typed),
    );
  }

  /** Takes a key of this device's keyboard, as a seat's keypad would. */
  takeKey(event) {
    const modified = event.metaKey || ((event.ctrlKey || event.altKey) && event.key !== "#");
    if (event.repeat || modified) return;
    const enters =
      event.key === "Enter" && this.#typing.text && !event.target.closest?.(".keypad, a");
    if (this.#type(enters ? "#" : event.key)) event.preventDefault();
  }

  /** The entry, which is emptied when another number is asked for. */
  get #typing() {
    const { match, round, phase } = this.page.view;
    const isFor = [match, round, phase, this.question.number?.label].join();
    if (isFor !== this.#entry.isFor) this.#entry = { text: "", isFor, onKeypad: false };
    return this.#entry;
  }

  /** Returns whether the key meant anything. */
  #type(key) {
    const { number } = this.question;
    const entry = this.#typing;
    const digits = entry.text.replace("-", "");
    if (number && /^\d$/.test(key)) {
      if (digits.length < MOST_DIGITS) entry.text = entry.text.replace(/^(-?)0$/, "$1") + key;
    } else if (number?.signed && key === "-")
      entry.text = entry.text === digits ? `-${digits}` : digits;
    else if (digits && key === "#") this.send(Number(entry.text));
    else if (entry.text && key === "Backspace") entry.text = entry.text.slice(0, -1);
    else if (entry.text && ["*", "Escape"].includes(key)) entry.text = "";
    else if (this.offered(key)) this.send(key);
    else return false;
    this.page.redraw();
    return true;
  }

  #keypad() {
    const { label, signed } = this.question.number;
    const key = (pressed, face, attributes = {}) =>
      h(
        "button",
        {
          class: "button tile",
          "data-quick": true,
          onclick: () => this.#type(pressed),
          ...attributes,
        },
        face,
      );
    const quiet = (name) => ({ class: "button quiet tile", "aria-label": name });
    return h(
      "div",
      {
        class: ["tiles keypad", signed && "signed"],
        role: "group",
        "aria-label": label,
        key: "keypad",
      },
      this.heading(),
      [..."123456789"].map((digit) => key(digit, digit)),
      key("Backspace", icon("erase"), quiet(_("Erase"))),
      key("0", "0"),
      signed && key("-", "±", quiet(_("Change the sign"))),
      key("#", _("Enter"), {
        class: "button brass tile enter",
        disabled: !/\d/.test(this.#typing.text),
      }),
    );
  }

  #textForm({ id, label }) {
    const onsubmit = async (event) => {
      event.preventDefault();
      const field = event.currentTarget.elements.text;
      if (await this.send(id, field.value)) field.value = "";
    };
    const field = h("input", {
      name: "text",
      "aria-label": label,
      required: true,
      autocomplete: "off",
    });
    return h(
      "form",
      { class: "text-action", key: id, onsubmit },
      field,
      h("button", { class: "button" }, label),
    );
  }

  #picture({ id, icon: name = "" }) {
    if (name === "seat" && SEATS.includes(Number(id))) return badge(id);
    return this.page.part().picture?.(name) ?? icon(name);
  }
}
