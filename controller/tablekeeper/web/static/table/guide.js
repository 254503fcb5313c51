// The strip under the table: one sentence on what to do now, or the demo's caption.

import { h } from "/static/dom.js";
import { _ } from "/static/text.js";
import { hasNoKey } from "./hints.js";

/** @import { Table } from "./main.js" */

const STAGES = { lobby: _("Lobby"), over: _("Game over") };

let noticeTimer = 0;

function strip(tone, label, text, ...buttons) {
  return h(
    "div",
    { class: ["strip", tone] },
    h("b", {}, label),
    h("p", { role: "status" }, text),
    buttons,
  );
}

const button = (style, label, onclick) =>
  h("button", { key: label, class: ["button", style], onclick }, label);

/** A refusal or a warning, for as long as the display shows it. */
function warning(table) {
  const { notice } = table.view;
  const seconds = notice && notice.tone !== "news" ? notice.until - table.now() : 0;
  clearTimeout(noticeTimer);
  if (seconds <= 0) return null;
  noticeTimer = setTimeout(table.redraw, seconds * 1000);
  return notice.text;
}

function caption(table, { caption: text, progress, fast }) {
  return [
    strip(
      "demo",
      _("Demo"),
      text,
      button("quiet", fast ? _("Slower") : _("Faster"), () => table.ask("hurry", { fast: !fast })),
      button("brass", _("Take over"), () => table.ask("stop")),
    ),
    h("progress", { value: progress, "aria-label": _("How far the demo has got") }),
  ];
}

/** The lobby offers these to every seat alike, so they stand here once. */
function lobbyChoices(table) {
  const { phase, seats } = table.view;
  const choice = ({ id, label }) =>
    button("quiet", label, () => table.ask("answer", { seat: 1, action: id }));
  const offers = seats[0].question.actions.filter((action) => hasNoKey(table, action));
  return phase === "lobby" && offers.map(choice);
}

/** @param {Table} table */
export function guide(table) {
  const { view, virtual } = table;
  if (!table.connected) {
    const text = _("The table is not answering. This page joins it again as soon as it is back.");
    return strip("trouble", _("No connection"), text);
  }
  if (!view || !virtual) return strip("", _("Welcome"), _("Laying the table…"));
  if (virtual.off) {
    const text = _("The table is off. It starts again by itself, and loses nothing.");
    return strip("trouble", _("Power cut"), text);
  }
  if (table.error) return strip("trouble", _("Not done"), table.error);
  if (view.poster) {
    const done = button("brass", _("Done"), () => table.ask("invite", { phones: "hide" }));
    const text = _("Follow the table's display.");
    return strip("", view.poster.title, text, table.phones.inviting && done);
  }
  if (virtual.demo?.changes_game) return strip("", _("Next game"), virtual.demo.caption);
  if (virtual.demo) return caption(table, virtual.demo);
  const { tip, chore } = virtual.layout;
  const help = [chore && button("quiet", chore, () => table.ask("chore")), lobbyChoices(table)];
  const trouble = warning(table) ?? virtual.trouble;
  if (trouble) return strip("trouble", _("The table says"), trouble, help);
  const stage = STAGES[view.phase] ?? _("Round {number}", { number: view.round });
  return strip("", view.menu ? _("Paused") : stage, tip || view.headline, help);
}
