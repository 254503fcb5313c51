// Choosing who plays: a tap on a known name, or typing for a newcomer.

/** @import { Page } from "../page.js" */
/** @import { Someone } from "../types.js" */

import { badge, icon } from "../art.js";
import { h } from "../dom.js";
import { NAME_LIMIT } from "../names.js";
import { remembered } from "../remembered.js";
import { _ } from "../text.js";

const SHORT_NAME = 10;

/** Whoever last sat down as this phone's owner. */
export const owner = remembered("person");

/** @type {(one: Someone, other: Someone) => boolean} */
const same = (one, other) =>
  one.id && other.id ? one.id === other.id : one.name.toLowerCase() === other.name.toLowerCase();

/** @type {(page: Page, person: Someone) => number | null} */
export function seatOf({ company: { sitting } }, person) {
  const sits = ({ people }) => people.some((each) => same(each, person));
  return Number(Object.keys(sitting).find((seat) => sits(sitting[seat]))) || null;
}

/** A field that searches the people whom the table knows, above their names. */
export class PeopleChooser {
  /** @type {Someone[] | null} Those gathered so far, or null while one tap decides. */
  ticked = null;
  /** @type {Page} */
  #page;
  /** @type {Someone[]} */
  #offers = [];
  #typed = "";
  #sought = "";

  #takesFocus;

  /** @param {Page} page */
  constructor(page, takesFocus = false) {
    this.#page = page;
    this.#takesFocus = takesFocus;
  }

  /** Those ticked, and any whose names are still in the field. Commas part them. */
  gathered() {
    const typed = this.#typed.split(",").filter((name) => name.trim());
    const added = typed.map((name) => ({ id: "", name: name.trim() }));
    return [...this.ticked, ...added.filter((person) => !this.#isTicked(person))];
  }

  clear() {
    this.ticked &&= [];
    this.#type("");
  }

  /**
   * `choose` gets the one who was tapped or typed. It is not called while people are gathered.
   * @param {{label: string, action?: string, choose?: (person: Someone) => unknown, most?: number}} how
   */
  draw({ label, action, choose, most }) {
    this.#search();
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      if (!this.ticked) return choose({ id: "", name: this.#typed });
      this.ticked = this.gathered();
      this.#type("");
    };
    const field = h("input", {
      name: "player",
      value: this.#typed,
      maxlength: !this.ticked && NAME_LIMIT,
      autocomplete: "off",
      autocapitalize: "words",
      enterkeyhint: "go",
      dir: "auto",
      placeholder: this.#offers.length > 0 && _("Search, or a new name"),
      oninput: (event) => this.#type(event.target.value),
    });
    const offers = this.#offers.slice(0, most);
    const newcomers = (this.ticked ?? []).filter(
      (person) => !this.#typed && !offers.some((offer) => same(offer, person)),
    );
    const submit = this.ticked
      ? h("button", { class: "button" }, icon("plus"), _("Add"))
      : h("button", { class: "button brass" }, action);
    return [
      h(
        "form",
        { class: "name-form", key: "name", onsubmit },
        h("label", {}, label, field),
        submit,
      ),
      h(
        "div",
        { class: "pair people", role: "group", "aria-label": _("People"), key: "people" },
        [...offers, ...newcomers].map((person) => this.#chip(person, choose)),
      ),
      this.#namesake(),
    ];
  }

  /** @type {(person: Someone, choose: (person: Someone) => unknown) => Element} */
  #chip(person, choose) {
    const seat = seatOf(this.#page, person);
    const toggle = () => {
      const others = this.ticked.filter((each) => !same(each, person));
      this.ticked = this.#isTicked(person) ? others : [...others, person];
      this.#type("");
    };
    return h(
      "button",
      {
        class: ["button", this.ticked && "option"],
        key: person.id || person.name,
        "aria-label": person.name,
        "aria-pressed": this.ticked && String(this.#isTicked(person)),
        onclick: this.ticked ? toggle : () => choose(person),
      },
      h("bdi", { class: person.name.length > SHORT_NAME && "long" }, person.name),
      seat && badge(seat),
    );
  }

  #namesake() {
    const name = this.#typed.trim();
    const number = name && seatOf(this.#page, { id: "", name });
    const words = _(
      "{name} is in seat {number}. Tap the name if you mean that person. Typing it adds another.",
      { name, number },
    );
    return number && h("p", { class: "hint" }, words);
  }

  /** @param {Someone} person */
  #isTicked(person) {
    return this.ticked.some((each) => same(each, person));
  }

  /** @param {string} text */
  #type(text) {
    this.#typed = text;
    this.#page.redraw();
  }

  /** Only when the text changes, so that no name moves from under a thumb. */
  async #search() {
    const sought = `${this.#page.connection.open} ${this.#typed}`;
    if (sought === this.#sought) return;
    this.#sought = sought;
    const search = this.#typed.split(",").at(-1);
    const { result } = await this.#page.request("findpeople", { search, first: owner.get() });
    if (!result || sought !== this.#sought) return;
    this.#offers = result;
    this.#page.redraw();
    if (this.#takesFocus) this.#focus();
  }

  /** The field, only if there is no name to tap: a phone's keyboard would cover them. */
  #focus() {
    this.#takesFocus = false;
    const mustType = this.#offers.every((person) => seatOf(this.#page, person));
    const target = document.querySelector(mustType ? ".name-form input" : "main");
    if (target instanceof HTMLElement && document.activeElement === document.body) target.focus();
  }
}
