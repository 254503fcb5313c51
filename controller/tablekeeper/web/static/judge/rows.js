// A setting that is a list of rows, such as a score sheet's: type the names, and open a row for more.

/** @import { Setting } from "../types.js" */
/** @import { Field, Kind, Typed } from "./form.js" */

import { h } from "../dom.js";
import { problem, toolButton } from "../page.js";
import { _ } from "../text.js";
import { fields, input, marked, nameOf, valuesIn, written } from "./form.js";
import { smallButton } from "./parts.js";

/** The place of the row whose options are on show. */
let opened = -1;

const isBlank = (/** @type {Typed} */ row) => Object.values(row).every((text) => text === "");

/**
 * A row as the table takes it, with only what differs from the defaults.
 * @type {(row: Typed, settings: Setting[]) => Record<string, any>}
 */
function valuesOf(row, settings) {
  const values = valuesIn(settings, { name: "", ...row });
  const set = settings.filter((each, place) => place === 0 || values[nameOf(each)] !== each.value);
  return Object.fromEntries(set.map((each) => [nameOf(each), values[nameOf(each)]]));
}

/** @type {Kind} */
export const rowsField = {
  write: (rows, setting) =>
    [rows].flat().map((row) => {
      const values = typeof row === "string" ? { name: row } : row;
      const set = setting.row.filter((each) => nameOf(each) in values);
      return Object.fromEntries(set.map((it) => [nameOf(it), written(it, values[nameOf(it)])]));
    }),
  read: (/** @type {Typed[]} */ rows, setting) =>
    rows
      .filter((row) => !isBlank(row))
      .map((row) => valuesOf(row, setting.row))
      .map((values) => (Object.keys(values).length > 1 ? values : values.name)),
  draw(field) {
    /** @type {Typed[]} */
    const rows = field.typed;
    const hasRoom = rows.length < field.setting.high && (!rows.length || !isBlank(rows.at(-1)));
    const shown = hasRoom ? [...rows, {}] : rows;
    const list = shown.map((_row, place) => drawRow(field, shown, place));
    return h(
      "fieldset",
      {},
      h("legend", {}, field.setting.label),
      h("ol", { class: "rows" }, list),
    );
  },
};

/** @type {(field: Field, rows: Typed[], place: number) => any} */
function drawRow({ setting, typed, change, refusal }, rows, place) {
  const row = rows[place];
  const options = setting.row.slice(1);
  // The table never sees the blank rows, so it does not count them.
  const number = rows.slice(0, place + 1).filter((each) => !isBlank(each)).length;
  const atFault = !isBlank(row) && refusal?.path[0] === String(number);
  const own = atFault ? { ...refusal, path: refusal.path.slice(1) } : null;
  const optionAtFault = options.some((each) => nameOf(each) === own?.path[0]);
  if (optionAtFault) opened = place;
  const isOpen = opened === place;

  const put = (/** @type {Typed[]} */ ...those) =>
    change([...rows.slice(0, place), ...those, ...rows.slice(place + 1)]);
  const open = (/** @type {number} */ at, next = typed) => {
    opened = at;
    change(next);
  };
  const others = rows.filter((_each, at) => at !== place);
  const moveTo = (/** @type {number} */ at) => () =>
    open(at, [...others.slice(0, at), row, ...others.slice(at)]);
  const label = _("Row {number}", { number: place + 1 });
  const name = input(row.name ?? "", (name) => put({ ...row, name }), {
    "aria-label": label,
    placeholder: place === rows.length - 1 && _("Add a row"),
    enterkeyhint: "next",
    onkeydown: toNextRow,
    onpaste(/** @type {ClipboardEvent} */ event) {
      const names = event.clipboardData.getData("text").match(/[^\s][^\t\r\n]*/g) ?? [];
      if (names.length < 2) return;
      event.preventDefault();
      put(...(isBlank(row) ? [] : [row]), ...names.map((name) => ({ name })));
    },
    ...marked(atFault && !optionAtFault),
  });
  const toggle = toolButton(
    "more",
    _("Options of row {number}", { number: place + 1 }),
    () => open(isOpen ? -1 : place),
    { "aria-expanded": String(isOpen), disabled: isBlank(row) },
  );
  return h(
    "li",
    { key: place },
    h("div", { class: "row-name" }, name, toggle),
    atFault && !optionAtFault && problem(refusal.error, "refusal"),
    isOpen && !isBlank(row)
      ? h(
          "div",
          { class: "column row-options" },
          fields(options, row, own, put),
          h(
            "div",
            { class: "row" },
            place > 0 && smallButton(null, _("Move up"), null, moveTo(place - 1)),
            others.slice(place).some((each) => !isBlank(each)) &&
              smallButton(null, _("Move down"), null, moveTo(place + 1)),
            smallButton("erase", _("Remove"), null, () => open(-1, others)),
          ),
        )
      : h("small", { class: "hint" }, summary(options, valuesOf(row, setting.row))),
  );
}

/** Enter goes on to the next name, in place of saving. */
function toNextRow(/** @type {KeyboardEvent & {target: HTMLElement}} */ event) {
  if (event.key !== "Enter") return;
  event.preventDefault();
  // The next row may still be on its way.
  setTimeout(() => event.target.closest("li").nextElementSibling?.querySelector("input").focus());
}

/** @type {(options: Setting[], values: Record<string, any>) => string} */
const summary = (options, values) =>
  options
    .filter((each) => nameOf(each) in values)
    .map((each) => {
      const value = values[nameOf(each)];
      return `${each.label}: ${each.options.find(([it]) => it === value)?.[1] ?? value}`;
    })
    .join(" · ");
