// Adds to a seat's score: its digits, then plus or minus. With no digits, either counts one.

import { icon } from "/static/art.js";
import { h } from "/static/dom.js";
import { _, numeral } from "/static/text.js";

/** @import { AnyGameView } from "/static/types.js" */

const MOST_DIGITS = 5;
const KEYS = { Enter: "+", "#": "+", Escape: "Backspace" };

/** The digits so far, and the match and seat that they are for. */
let entry = { digits: "", isFor: "" };
let takeKey = null;

/** @param {AnyGameView} view */
export function scorePad(view, seat, kit) {
  const isFor = `${view.match} ${seat}`;
  if (entry.isFor !== isFor) entry = { digits: "", isFor };
  const type = (key) => {
    if (key === "+" || key === "-") {
      kit.send("add", key + (entry.digits || "1"));
      entry.digits = "";
    } else if (key === "Backspace") {
      entry.digits = entry.digits.slice(0, -1);
    } else if (entry.digits.length < MOST_DIGITS) {
      entry.digits = String(Number(entry.digits + key));
    }
    kit.page.redraw();
  };
  takeKey = kit.question.number ? type : null;

  const points = entry.digits || "1";
  const key = (pressed, face, attributes = {}) =>
    h(
      "button",
      {
        class: "button",
        type: "button",
        key: pressed,
        "data-quick": true,
        onclick: () => type(pressed),
        ...attributes,
      },
      face,
    );
  const sign = (label) => ({ class: "button brass sign", "aria-label": label });
  const shown = entry.digits
    ? key("Backspace", [entry.digits, icon("erase")], {
        class: "button quiet any-score",
        "aria-label": _("Erase a digit of {points}", { points }),
      })
    : h(
        "p",
        { class: "any-score" },
        h("small", {}, _("Score")),
        " ",
        numeral(view.seats[seat - 1].score),
      );
  return h(
    "section",
    { class: "any-pad", key: "pad", "aria-label": _("Score") },
    h(
      "div",
      {},
      key("-", `−${points}`, sign(_("Subtract {points}", { points }))),
      shown,
      key("+", `+${points}`, sign(_("Add {points}", { points }))),
    ),
    [..."1234567890"].map((digit) => key(digit, digit)),
  );
}

/** A keyboard types into the pad too, before the page can gather the digits out of sight. */
function onKeyDown(event) {
  const elsewhere = event.target.closest?.("input, dialog") || event.ctrlKey || event.metaKey;
  if (!takeKey || elsewhere || event.repeat || !document.querySelector(".any-pad")) return;
  const key = (entry.digits && KEYS[event.key]) || event.key;
  if (!/^([-+\d]|Backspace)$/.test(key)) return;
  event.preventDefault();
  event.stopPropagation();
  takeKey(key);
}

addEventListener("keydown", onKeyDown, { capture: true });
