// The lobby's players, and pausing, undoing, correcting and ending the game that is being played.

/** @import { JudgePage } from "./parts.js" */

import { badge, icon } from "../art.js";
import { h } from "../dom.js";
import { NAME_LIMIT } from "../names.js";
import { asSentence, button, isInPlay, problem } from "../page.js";
import { gamePicker } from "../shelf.js";
import { players, standings } from "../standings.js";
import { _, language, ngettext, numeral } from "../text.js";
import { afterAsking, quietButton, select, smallButton } from "./parts.js";

const FEW_STEPS = 5;

let allSteps = false;
let renaming = null;
/** Why the last correction was refused. It lapses when the game moves on, or the tab is left. */
let refused = { error: "", revision: "" };
addEventListener("hashchange", () => {
  refused = { error: "", revision: "" };
});

/**
 * A command for the game as this view has it.
 * @param {{revision: string}} view
 * @param {string} what
 */
const ruling = ({ revision }, what, fields = {}) => ({
  revision,
  command: { do: what, ...fields },
});

/** @param {JudgePage} page */
export function gameTab(page) {
  const { view } = page;
  const rule = (what, fields) => page.ask("ruling", ruling(view, what, fields));
  if (view.phase === "lobby") {
    return [
      now(page),
      lobby(page),
      h("section", { class: "panel column" }, h("h2", {}, _("Next game")), gamePicker(page)),
      view.can_show_result &&
        quietButton("result", _("Back to the result"), () => rule("toresult")),
    ];
  }
  return [
    now(page, rule),
    page.part().judgePanels?.(page),
    steps(page, rule),
    standings(page),
    view.correctables.length > 0 && corrections(page),
    isInPlay(view) && endButton(page),
  ];
}

/** @param {JudgePage} page */
function now(page, rule = null) {
  const { menu, headline, phase } = page.view;
  const main = (picture, label, onclick) =>
    button(picture, label, onclick, { class: "button brass", key: "main" });
  const pause = (paused) => () => page.ask("pause", { paused });
  let next = main("pause", _("Pause"), pause(true));
  if (menu) next = main("resume", _("Play on"), pause(false));
  else if (phase === "over") next = main("lobby", _("Back to the lobby"), () => rule("tolobby"));
  else if (phase === "lobby") next = null;
  return h(
    "section",
    { class: "felt column now" },
    h("h2", {}, menu ? _("Paused.") : headline),
    menu?.moved.map((text) => h("p", { class: "hint" }, asSentence(text))),
    next,
  );
}

/** @param {JudgePage} page */
function lobby(page) {
  const rename = (seat) => () => {
    renaming = seat;
    page.redraw();
  };
  const row = ({ number: seat, name: player }) => {
    if (seat === renaming) return h("li", { key: "renaming" }, nameForm(page, seat, rename(null)));
    const warning = {
      question: _("Remove {player}?", { player }),
      loss: _("The seat loses its name, and its phone."),
      action: _("Remove"),
    };
    const remove = afterAsking(warning, () => page.ask("remove", { seat }));
    return h(
      "li",
      { key: seat },
      badge(seat),
      h("span", { class: "who" }, h("bdi", {}, player)),
      smallButton(
        "correct",
        null,
        _("Seat somebody else in place of {player}", { player }),
        rename(seat),
      ),
      smallButton("leave", null, _("Remove {player}", { player }), remove),
    );
  };
  const joined = players(page.view);
  return h(
    "section",
    { class: "panel column", key: "lobby" },
    h("h2", {}, _("Players")),
    h("ul", { class: "lines" }, joined.map(row)),
    joined.length === 0 && h("p", { class: "blank" }, _("Nobody has joined yet.")),
  );
}

/** @param {JudgePage} page */
function nameForm(page, seat, close) {
  const { name, named } = page.view.seats[seat - 1];
  const label = _("Name of seat {number}", { number: seat });
  const field = h("input", {
    name: "player",
    value: named && !page.company.teams[seat] ? name : "",
    maxlength: NAME_LIMIT,
    dir: "auto",
    "aria-label": label,
  });
  setTimeout(() => field.isConnected && field.focus());
  async function onsubmit(event) {
    event.preventDefault();
    if (await page.ask("rename", { seat, name: event.currentTarget.elements.player.value }))
      close();
  }
  return h(
    "form",
    { class: "rename", onsubmit },
    field,
    h("button", { class: "button small brass", "aria-label": _("Save") }, icon("confirm")),
    smallButton("call-off", null, _("Cancel"), close),
  );
}

const capitalised = (text) => text.charAt(0).toLocaleUpperCase(language) + text.slice(1);

/** @param {JudgePage} page */
function steps(page, rule) {
  const { redo, steps: done } = page.view;
  const newestFirst = [...done].reverse();
  const step = (label, index) => {
    const count = index + 1;
    const text = index ? _("Undo {count}", { count }) : _("Undo");
    const inFull = index
      ? _("Undo {count} steps, back to before {step}", { count, step: label })
      : _("Undo {step}", { step: label });
    const undo = smallButton("undo", text, inFull, () => rule("undo", { steps: count }));
    return h("li", { key: index }, h("span", {}, capitalised(label)), undo);
  };
  const toggle = () => {
    allSteps = !allSteps;
    page.redraw();
  };
  const hint = done.length
    ? _("Undoing pauses the game, so that you can put things back.")
    : _("Nothing to undo. Undo stops at the start, a roll, or a draw.");
  const earlier = ngettext(
    "{count} earlier step",
    "{count} earlier steps",
    done.length - FEW_STEPS,
  );
  // Redo has a place of its own, so that it never comes under the finger that tapped Undo.
  return h(
    "section",
    { class: "panel column", key: "steps" },
    h("h2", {}, _("Steps"), h("small", {}, _("Newest first"))),
    h(
      "ol",
      { class: "lines" },
      (allSteps ? newestFirst : newestFirst.slice(0, FEW_STEPS)).map(step),
    ),
    done.length > FEW_STEPS && quietButton(null, allSteps ? _("Fewer steps") : earlier, toggle),
    h("p", { class: "hint" }, hint),
    redo && quietButton("redo", _("Redo {step}", { step: redo }), () => rule("redo")),
  );
}

/** @param {JudgePage} page */
function corrections(page) {
  const { view } = page;
  async function onsubmit(event) {
    event.preventDefault();
    const { seat, field, amount } = event.currentTarget.elements;
    const { low, high } = view.correctables.find((each) => each.field === field.value);
    const value = amount.value === "" ? Number.NaN : Number(amount.value);
    const order = ruling(view, "correct", { seat: Number(seat.value), field: field.value, value });
    const range = { low: numeral(low), high: numeral(high) };
    const { error = "" } =
      Number.isInteger(value) && low <= value && value <= high
        ? await page.request("ruling", order)
        : { error: _("Use a whole number from {low} to {high}.", range) };
    showError(error);
    if (!error) amount.value = "";
  }
  function showError(error) {
    refused = { error, revision: page.view.revision };
    page.redraw();
  }
  const correctionError = refused.revision === view.revision ? refused.error : "";
  const who = players(view).map(({ number, name }) => [number, `${number}: ${name}`]);
  const what = view.correctables.map(({ field, label }) => [field, label]);
  const amount = { name: "amount", type: "number", "aria-invalid": Boolean(correctionError) };
  return h(
    "form",
    {
      class: "panel column",
      key: "correct",
      novalidate: true,
      onsubmit,
      oninput: () => showError(""),
    },
    h("h2", {}, _("Corrections")),
    h("label", {}, _("Player"), select({ name: "seat" }, who)),
    h(
      "div",
      { class: "pair" },
      h("label", {}, _("What"), select({ name: "field" }, what)),
      h("label", {}, _("Set to"), h("input", amount)),
    ),
    problem(correctionError),
    h("button", { class: "button" }, icon("correct"), _("Correct it")),
  );
}

/** @param {JudgePage} page */
function endButton(page) {
  const { match, can_call_off } = page.view;
  // Play may go on behind the question. The answer holds for as long as it is the same game.
  const order = (what) => () =>
    page.view.match === match && page.ask("ruling", ruling(page.view, what));
  if (can_call_off) {
    const warning = {
      question: _("Call this game off?"),
      loss: _("Nothing has been played yet. The lobby opens, and the game leaves no record."),
      action: _("Call it off"),
    };
    return quietButton("call-off", _("Call the game off…"), afterAsking(warning, order("calloff")));
  }
  const warning = {
    question: _("End this game now?"),
    loss: _("Play stops for everybody, with the scores as they stand. You can undo this."),
    action: _("End it"),
  };
  return quietButton("end", _("End the game…"), afterAsking(warning, order("end")));
}
