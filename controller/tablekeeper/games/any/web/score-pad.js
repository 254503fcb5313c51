// A pad of digits that takes a number or a sum, and always says whose it is.

import { badge, icon } from "/static/art.js";
import { h } from "/static/dom.js";
import { nameOf } from "/static/names.js";
import { _, numeral } from "/static/text.js";

/** @import { Page } from "/static/page.js" */

/**
 * @typedef {object} Purpose
 * @property {number} seat
 * @property {string} row What the number is for.
 * @property {(points: number | null) => string} label For the button that enters it. Null is nothing typed.
 * @property {(sum: string) => unknown} enter
 */

/** One more can be typed, so that the table refuses a longer number, and never gets it cut short. */
const MOST_DIGITS = 7;
const MOST_TERMS = 100;
const DOUBLE_TAP_MS = 700;
const SAME_AS = new Map([
  ["#", "Enter"],
  ["Delete", "Backspace"],
]);

/** The pad that was drawn last, which a keyboard types into. @type {ScorePad | null} */
let frontmost = null;

export class ScorePad {
  /** Such as 12+7-3. */
  text = "";
  /** @type {Page} */
  #page;
  /** @type {Purpose} */
  #purpose;
  #entered = { what: "", at: -Infinity };

  /** What the text comes to, or null without a digit. */
  get points() {
    return this.text.match(/[-+]?\d+/g)?.reduce((sum, term) => sum + Number(term), 0) ?? null;
  }

  /**
   * @param {Page} page
   * @param {Purpose} purpose
   */
  draw(page, purpose) {
    [this.#page, this.#purpose, frontmost] = [page, purpose, this];
    const { seat, row, label } = purpose;
    /** @type {(pressed: string, face: any, about?: object) => HTMLElement} */
    const key = (pressed, face, about = {}) => {
      const onclick = () => this.type(pressed);
      const plain = { class: "button", type: "button", key: pressed, "data-quick": true, onclick };
      return h("button", { ...plain, ...about }, face);
    };
    const quiet = (/** @type {string} */ name) => ({ class: "button quiet", "aria-label": name });
    return h(
      "section",
      { class: "any-pad", key: "pad", "aria-label": _("Score"), "data-seat": seat },
      h(
        "header",
        {},
        badge(seat),
        h(
          "p",
          { class: "who", "aria-live": "polite" },
          h("bdi", {}, nameOf(page.view, seat)),
          h("small", { class: "clipped" }, row),
        ),
        h("output", { "aria-label": _("Points") }, h("bdi", {}, this.text.replaceAll("-", "−"))),
      ),
      [..."1234567890"].map((digit) => key(digit, digit)),
      key("-", "−", quiet(_("Minus"))),
      key("+", "+", quiet(_("Plus"))),
      key("Backspace", icon("erase"), quiet(_("Erase"))),
      key("Enter", label(this.points), { class: "button brass enter" }),
    );
  }

  /** @param {string} key */
  type(key) {
    const terms = this.text.split(/[-+]/);
    if (key === "Enter") this.enter();
    else if (key === "Backspace") this.text = this.text.slice(0, -1);
    else if (key === "+" || key === "-") {
      if (terms.length < MOST_TERMS) this.text = this.text.replace(/[-+]?$/, key);
    } else if (terms.at(-1).length <= MOST_DIGITS) this.text += key;
    else this.#page.say(_("Use a whole number of up to seven digits."), "refused");
    this.#page.redraw();
  }

  /** The second half of a double tap finds the pad empty, and perhaps somebody else's. */
  async enter() {
    const { seat, row, enter } = this.#purpose;
    const typed = this.text;
    const sum = typed === "-" ? "-1" : typed.replace(/[-+]$/, "");
    const [what, at] = [`${seat} ${row} ${sum}`, performance.now()];
    const soon = at - this.#entered.at < DOUBLE_TAP_MS;
    if (soon && !sum && what !== this.#entered.what) return false;
    [this.text, this.#entered] = ["", { what, at }];
    const taken = await enter(sum);
    if (!taken && !this.text) this.text = typed;
    return taken;
  }
}

/** What the button says for points that are added to a score. @param {number} points */
export const adding = (points) =>
  points < 0
    ? _("Subtract {points}", { points: -points })
    : _("Add {points}", { points: numeral(points) });

/**
 * A keyboard types into the pad too, before the page can gather the digits out of sight.
 * @param {KeyboardEvent} event
 */
function onKeyDown(event) {
  const inAField = event.target instanceof Element && event.target.closest("input, select, dialog");
  const shown = document.querySelector(".any-pad:not(details:not([open]) *)");
  if (!frontmost || !shown || inAField || event.ctrlKey || event.metaKey || event.repeat) return;
  const key = SAME_AS.get(event.key) ?? event.key;
  if (!/^([-+\d]|Backspace)$/.test(key) && !(key === "Enter" && frontmost.text)) return;
  event.preventDefault();
  event.stopPropagation();
  frontmost.type(key);
}

addEventListener("keydown", onKeyDown, { capture: true });
