// The fields of a form, made from a game's declared settings. The table checks every value.

/** @import { Setting } from "../types.js" */

import { h } from "../dom.js";
import { problem } from "../page.js";
import { _ } from "../text.js";
import { select } from "./parts.js";
import { rowsField } from "./rows.js";

/**
 * @typedef {Record<string, any>} Typed What is in the fields that were edited, by `nameOf`.
 * @typedef {{error: string, path: string[]}} Refusal
 * @typedef {object} Field
 * @property {Setting} setting
 * @property {any} typed What it shows.
 * @property {(typed: any) => void} change
 * @property {Refusal | null} refusal If it is at fault. The path goes on from its own.
 * @typedef {object} Kind
 * @property {(value: any, setting: Setting) => any} write From a value to what its field shows.
 * @property {(typed: any, setting: Setting) => any} read And back.
 * @property {(field: Field) => any} draw
 */

/** Text that is no number goes to the table as it is, which then says what is wrong with it. */
function numberIn(/** @type {string} */ typed) {
  const text = typed.trim().replace("−", "-");
  return /^[-+]?\d{1,9}([.,]\d{1,6})?$/.test(text) ? Number(text.replace(",", ".")) : text;
}

/** @param {boolean} atFault */
export const marked = (atFault) => ({
  "aria-invalid": atFault,
  "aria-describedby": atFault && "refusal",
});

/** @type {(typed: string, change: (typed: string) => void, attributes: object) => any} */
export const input = (typed, change, attributes) =>
  h("input", {
    value: typed,
    autocomplete: "off",
    oninput: ({ target }) => change(target.value),
    ...attributes,
  });

/** A phone's pad of digits has no minus sign. */
const keysFor = (/** @type {Setting} */ { low }) => ({ inputmode: low >= 0 && "numeric" });

/** @type {(field: Field, attributes: object) => any} */
function line({ setting, typed, change, refusal }, attributes) {
  const { label, empty, examples, kind } = setting;
  const list = examples.length > 0 && `examples-${nameOf(setting)}`;
  const about = { placeholder: empty?.[1], list, ...marked(Boolean(refusal)), ...attributes };
  const example = (/** @type {string} */ value) => h("option", { value });
  return [
    h(
      "label",
      { class: kind === "integer" && !empty && "beside" },
      label,
      input(typed, change, about),
    ),
    list && h("datalist", { id: list }, examples.map(example)),
  ];
}

/** Swaps the word that a line begins with. `pairs` are each a word and what it becomes. */
function reworded(/** @type {string} */ text, /** @type {string[][]} */ pairs) {
  const begins = (/** @type {string[]} */ [word]) =>
    `${text} `.toLowerCase().startsWith(`${word.toLowerCase()} `);
  const [word, other] = pairs.find(begins) ?? ["", ""];
  return other + text.slice(word.length);
}

/** @type {Record<Setting["kind"], Kind>} */
const KINDS = {
  flag: {
    write: Boolean,
    read: Boolean,
    draw({ setting, typed, change, refusal }) {
      const oninput = ({ target }) => change(target.checked);
      const about = { type: "checkbox", checked: typed, oninput, ...marked(Boolean(refusal)) };
      return h("label", { class: "beside" }, setting.label, h("input", about));
    },
  },
  choice: {
    write: (value) => value,
    read: (typed) => typed,
    draw({ setting: { label, options }, typed, change, refusal }) {
      const oninput = ({ target }) => change(options[target.selectedIndex][0]);
      return h(
        "label",
        {},
        label,
        select({ oninput, ...marked(Boolean(refusal)) }, options, typed),
      );
    },
  },
  text: {
    write: (value, { words }) => (Object.hasOwn(words, value) ? words[value] : String(value ?? "")),
    read: (typed, { words }) =>
      Object.keys(words).find((word) => words[word] === typed.trim()) ?? typed.trim(),
    draw: (field) => line(field, { autocapitalize: "off", spellcheck: "false" }),
  },
  integer: {
    write: (value) => String(value ?? ""),
    read: (typed, { low }) => (typed.trim() === "" && low === 0 ? 0 : numberIn(typed)),
    draw: (field) => line(field, keysFor(field.setting)),
  },
  integers: {
    write: (numbers) => [numbers].flat().join(", "),
    read: (typed) => (typed.match(/[^\s,;[\]]+/g) ?? []).map(numberIn),
    draw: (field) => line(field, {}),
  },
  texts: {
    write: (lines, { words }) =>
      [lines]
        .flat()
        .map((each) => reworded(String(each), Object.entries(words)))
        .join("\n"),
    read(/** @type {string} */ typed, { words }) {
      const back = Object.entries(words).map(([word, shown]) => [shown, word]);
      return (typed.match(/\S.*/g) ?? []).map((each) => reworded(each.trim(), back));
    },
    draw({ setting, typed, change, refusal }) {
      const oninput = ({ target }) => change(target.value);
      const about = { rows: 8, autocapitalize: "off", oninput, ...marked(Boolean(refusal)) };
      return h("label", {}, setting.label, h("textarea", about, typed));
    },
  },
  duration: {
    write: (seconds) => [String(Math.floor(seconds / 60)), String(seconds % 60)],
    read(/** @type {string[]} */ typed) {
      const [minutes, seconds] = typed.map((part) => numberIn(part.trim() || "0"));
      if (typeof minutes === "string") return minutes;
      return typeof seconds === "string" ? seconds : Math.round(minutes * 60) + seconds;
    },
    draw({ setting, typed, change, refusal }) {
      const unread = typed.findIndex((part) => typeof numberIn(part.trim() || "0") === "string");
      const part = (/** @type {string} */ label, /** @type {number} */ index) => {
        const atFault = Boolean(refusal) && [index, -1].includes(unread);
        const about = { inputmode: "numeric", placeholder: "0", ...marked(atFault) };
        const changePart = (text) => change(Object.assign([...typed], { [index]: text }));
        return h("label", {}, label, input(typed[index], changePart, about));
      };
      const parts = h("div", { class: "fields" }, [_("Minutes"), _("Seconds")].map(part));
      return h("fieldset", {}, h("legend", {}, setting.label), parts);
    },
  },
  by_seat: {
    write: (numbers) => mapValues(numbers ?? {}, (number) => String(number || "")),
    read: (typed) => mapValues(typed, (text) => numberIn(text.trim() || "0")),
    draw({ setting, typed, change, refusal }) {
      const seat = ([number, label]) => {
        const about = { ...keysFor(setting), ...marked(refusal?.path[0] === number) };
        const changeSeat = (text) => change({ ...typed, [number]: text });
        return h("label", {}, label, input(typed[number] ?? "", changeSeat, about));
      };
      const seats = h("div", { class: "fields seats" }, setting.options.map(seat));
      const open = Boolean(refusal) || Object.values(typed).some(Boolean);
      return h("details", { open }, h("summary", {}, setting.label), seats);
    },
  },
  rows: rowsField,
};

/** @type {(object: object, change: (value: any) => any) => Record<string, any>} */
const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));

/** @param {Setting} setting */
export const nameOf = ({ path }) => path.join(".");

/** What a setting's field shows for a value. */
export const written = (/** @type {Setting} */ setting, value = setting.value) =>
  setting.empty && value === setting.empty[0] ? "" : KINDS[setting.kind].write(value, setting);

/** @type {(setting: Setting, typed: Typed) => any} */
function currentValue(setting, typed) {
  const text = typed[nameOf(setting)];
  if (text === undefined) return setting.value;
  const isEmpty = setting.empty && String(text).trim() === "";
  return isEmpty ? setting.empty[0] : KINDS[setting.kind].read(text, setting);
}

/** @type {(setting: Setting, settings: Setting[], typed: Typed) => boolean} */
function isShown(setting, settings, typed) {
  return Object.entries(setting.when).every(([key, wanted]) => {
    const name = [...setting.path.slice(0, -1), key].join(".");
    const other = settings.find((each) => nameOf(each) === name);
    if (!other || !isShown(other, settings, typed)) return false;
    const value = currentValue(other, typed);
    const isSet = Boolean(value) && value.length !== 0 && value !== other.empty?.[0];
    return Array.isArray(wanted) ? wanted.includes(value) : wanted === isSet;
  });
}

/**
 * All the values, for the table. What was typed into a field that has since been hidden is left out.
 * @type {(settings: Setting[], typed: Typed) => Record<string, any>}
 */
export function valuesIn(settings, typed) {
  const values = {};
  for (const setting of settings) {
    let group = values;
    for (const key of setting.path.slice(0, -1)) {
      group[key] ??= {};
      group = group[key];
    }
    const shown = isShown(setting, settings, typed);
    group[setting.path.at(-1)] = shown ? currentValue(setting, typed) : setting.value;
  }
  return values;
}

/** @type {(setting: Setting, refusal: Refusal | null) => boolean} */
export const isAtFault = ({ path }, refusal) =>
  path.every((key, index) => key === refusal?.path?.[index]);

/** @type {(settings: Setting[], typed: Typed, refusal: Refusal | null, change: (typed: Typed) => void) => any} */
export function fields(settings, typed, refusal, change) {
  const field = (/** @type {Setting} */ setting) => {
    const name = nameOf(setting);
    const atFault = isAtFault(setting, refusal);
    const own = atFault ? { ...refusal, path: refusal.path.slice(setting.path.length) } : null;
    const drawn = KINDS[setting.kind].draw({
      setting,
      typed: typed[name] ?? written(setting),
      change(text) {
        const { [name]: _before, ...others } = typed;
        const isAsSaved = JSON.stringify(text) === JSON.stringify(written(setting));
        change(isAsSaved ? others : { ...typed, [name]: text });
      },
      refusal: own,
    });
    const shownByItsRow = setting.kind === "rows" && own?.path.length > 0;
    return h(
      "div",
      { class: "setting", key: name },
      drawn,
      atFault && !shownByItsRow && problem(refusal.error, "refusal"),
      setting.hint && h("small", { class: "hint" }, setting.hint),
    );
  };
  const shown = settings.filter(
    (each) => isShown(each, settings, typed) || isAtFault(each, refusal),
  );
  const tucked = (/** @type {string} */ heading) => {
    const these = shown.filter(({ under }) => under === heading);
    if (!heading) return these.map(field);
    return h(
      "details",
      { key: `under ${heading}`, open: these.some((each) => isAtFault(each, refusal)) },
      h("summary", {}, heading),
      h("div", { class: "column" }, these.map(field)),
    );
  };
  return [...new Set(["", ...shown.map(({ under }) => under)])].map(tucked);
}
