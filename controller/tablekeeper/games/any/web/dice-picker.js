// Puts any roll together by taps, such as 2d8+d6+3. The table reads the notation and rolls it.

import { icon } from "/static/art.js";
import { h } from "/static/dom.js";
import { _ } from "/static/text.js";

const SIDES = ["4", "6", "8", "10", "12", "20", "%"];

/** What the taps have gathered. It is null once the text was rolled, or typed by hand. */
let pool = null;
let text = "";

function notation({ dice, bonus }) {
  const terms = [...dice].map(([sides, count]) => `${count > 1 ? count : ""}d${sides}`);
  return terms.join("+") + (bonus > 0 ? `+${bonus}` : bonus || "");
}

export function dicePicker(kit) {
  const write = (event, written) => {
    text = written;
    event.currentTarget.form.elements.dice.value = text;
  };
  const chip = (label, change, attributes = {}) => {
    const onclick = (event) => {
      pool ??= { dice: new Map(), bonus: 0 };
      change();
      write(event, notation(pool));
    };
    return h(
      "button",
      { class: "button", type: "button", "data-quick": true, onclick, ...attributes },
      label,
    );
  };
  const add = (sides) => pool.dice.set(sides, (pool.dice.get(sides) ?? 0) + 1);
  const pair = (keep) => pool.dice.set(`20${keep}1`, 2);
  const clear = () => {
    pool = { dice: new Map(), bonus: 0 };
  };
  const oninput = (event) => {
    [pool, text] = [null, event.target.value];
  };
  const onsubmit = (event) => {
    event.preventDefault();
    pool = null;
    kit.send("roll-other", text);
  };
  const quiet = { class: "button quiet" };
  return h(
    "form",
    { class: "any-picker", onsubmit },
    SIDES.map((sides) => chip(`d${sides}`, () => add(sides))),
    chip(icon("erase"), clear, { ...quiet, "aria-label": _("Erase") }),
    chip("−1", () => pool.bonus--, quiet),
    chip("+1", () => pool.bonus++, quiet),
    chip(_("Best of 2d20"), () => pair("kh"), { class: "button quiet wordy" }),
    chip(_("Worst of 2d20"), () => pair("kl"), { class: "button quiet wordy" }),
    h("input", {
      name: "dice",
      value: text,
      placeholder: "4d6kh3",
      "aria-label": _("Dice to roll"),
      required: true,
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: "false",
      oninput,
    }),
    h("button", { class: "button brass" }, icon("roll"), _("Roll")),
  );
}
