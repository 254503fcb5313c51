// Adigma's part of the seat's page, the scoreboard and the Judge's page.

/** @import { AdigmaGameView } from "/static/types.js" */

import { badge, drawn, icon, named } from "/static/art.js";
import { h, stylesheet } from "/static/dom.js";
import { nameOf } from "/static/names.js";
import { _, ngettext } from "/static/text.js";
import { path, placeName } from "./path.js";
import { surpriseIcon } from "./top-art.js";

await stylesheet(new URL("pages.css", import.meta.url));

/** A round of the kit's challenges is worth 0 to 10 points. */
const LIKELY_NUMBERS = 11;
const PICTURES = {
  allow: "m4 13 5 5L20 7",
  challenge: "M4 3l13 13m3-13L7 16m-3-2 6 6m10-6-6 6M7 17l-3 4m13-4 3 4",
  "let-go": "M4 12h16v10H4zM4 12l8 6 8-6M12 9V2M9 5l3-3 3 3",
  release: "M3 6h18v13H3zM3 6l9 8 9-8",
  shout: "M3 10v5h4l11 5V5L7 10zM7 15l1 6h3l-1-4.5M21 10v5",
  slip: "M9 4 4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-4",
  take: "M4 12h16v10H4zM4 12l8 6 8-6M12 2v7M9 6l3 3 3-3",
  withdraw: "M6 6l12 12M18 6 6 18",
};
const WAITS = {
  running: _("Challenger"),
  overdue: _("Overdue, for"),
  free: _("Free for"),
  waiting: _("Queued"),
};

export const picture = (name) => (Object.hasOwn(PICTURES, name) ? drawn(PICTURES[name]) : null);

/** @param {AdigmaGameView} view */
export const ranking = (view) => view.scene.ranking;

/** @param {AdigmaGameView} view */
const playerAt = (view, seat) => view.scene.players.find((player) => player.seat === seat);
const hasEntries = (view) => ["grade", "advance"].includes(view.phase);
const tracksEnvelopes = (view) => view.phase === "solve" && !view.scene.light;

/** @param {AdigmaGameView} view */
export function note(view, seat) {
  const { square, held } = playerAt(view, seat);
  const progress = tracksEnvelopes(view)
    ? _("Has had {count} of 5", { count: held.length })
    : placeName(view, square);
  return seat === view.scene.judge ? `${_("Judge")} · ${progress}` : progress;
}

/**
 * Whose glass it is, unless the seat's prompt is about just that.
 * @param {AdigmaGameView} view
 */
export function glassNote(view, seat) {
  const { challenges } = view.scene;
  const running = challenges.find((challenge) => challenge.status === "running");
  const isOwn = (challenge) => [challenge.seat, challenge.holder].includes(seat);
  if (
    !running ||
    (isOwn(running) && !challenges.some((each) => each.status === "overdue" && isOwn(each)))
  )
    return null;
  return _("The glass is for {player}, envelope {number}.", {
    player: nameOf(view, running.seat),
    number: running.envelope,
  });
}

/** @param {AdigmaGameView} view */
export function board(view, { narrow }) {
  const strip = tracksEnvelopes(view)
    ? envelopes(view)
    : hasEntries(view)
      ? !narrow && entries(view)
      : latestSurprises(view);
  return h("div", { class: ["adigma", narrow && "upright"] }, path(view, narrow), strip);
}

/** @param {AdigmaGameView} view */
function envelopes(view) {
  const envelope = ({ number, free, holder }) => {
    const queue = view.scene.challenges.filter((challenge) => challenge.envelope === number);
    const wait = ({ seat, status }) => h("small", { class: status }, WAITS[status], badge(seat));
    return h(
      "li",
      { class: !free && "taken" },
      h(
        "b",
        { class: "envelope", role: "img", "aria-label": _("Envelope {number}", { number }) },
        number,
      ),
      holder
        ? named(view, holder)
        : h("span", {}, free ? _("On the table") : _("In somebody’s hands")),
      queue.map(wait),
    );
  };
  return h(
    "ul",
    { class: "strip envelopes", key: "envelopes" },
    view.scene.envelopes.map(envelope),
  );
}

/**
 * Everybody's points, or squares. On a phone that plays several seats, a tap on one enters it.
 * @param {AdigmaGameView} view
 */
function entries(view, shown = null, kit = null) {
  const grading = view.phase === "grade";
  const choosing = kit?.seats.length > 1;
  const entry = ({ seat, entry: value, waited_for }) => {
    const awaited = value === null && (waited_for || grading);
    const count = value ?? 0;
    const amount = grading
      ? ngettext("{count} point", "{count} points", count)
      : ngettext("{count} square", "{count} squares", count);
    const words = awaited ? _("Not in yet") : amount;
    const face = [
      named(view, seat),
      h("b", { role: "img", "aria-label": words }, awaited ? "…" : count),
      !kit &&
        h(
          "small",
          { "aria-hidden": true },
          grading && seat === view.scene.shouter ? _("Shouted") : words,
        ),
    ];
    const enteredBy = grading
      ? view.scene.players.find((player) => player.grades === seat).seat
      : seat;
    if (!choosing || !kit.seats.includes(enteredBy)) return h("li", {}, face);
    const about = {
      "aria-pressed": String(enteredBy === shown),
      "data-quick": true,
      onclick: () => kit.choose(enteredBy),
    };
    return h("li", { class: "pickable" }, h("button", { class: "button option", ...about }, face));
  };
  const about = {
    class: ["strip entries", choosing && "chooses-seat"],
    key: "entries",
    "aria-label": _("Entries"),
  };
  return h("ul", about, view.scene.players.map(entry));
}

/** @param {AdigmaGameView} view */
function latestSurprises(view) {
  const surprise = ({ position, caption, seats }) =>
    h(
      "li",
      {},
      h("small", {}, placeName(view, position)),
      h("span", { class: "caption" }, caption),
      h("span", {}, seats.map(badge)),
    );
  const latest = view.scene.uncovered.slice(-4);
  return (
    latest.length > 0 &&
    h("ul", { class: "strip surprises", key: "surprises" }, latest.map(surprise))
  );
}

/** @param {AdigmaGameView} view */
export function controls(view, seat, kit) {
  if (hasEntries(view)) return entering(view, seat, kit);
  if (view.phase === "uncover") return uncovering(view, kit);
  if (view.phase !== "solve") return null;
  return view.scene.light ? lightSolving(view, kit) : solving(view, seat, kit);
}

function entering(view, seat, kit) {
  const { number, actions } = kit.question;
  const confirming = kit.seats.includes(view.scene.judge) ? kit.of(view.scene.judge) : kit;
  const confirm = confirming.offered("big");
  return [
    entries(view, seat, kit),
    number && kit.number(LIKELY_NUMBERS),
    confirm && confirming.button(confirm),
    actions.filter((action) => action.id !== "big").map((action) => kit.button(action)),
  ];
}

/** @param {AdigmaGameView} view */
function uncovering(view, kit) {
  const surprise = ({ number, surprise, caption }) =>
    h(
      "button",
      {
        class: ["button surprise", surprise.kind],
        ...kit.sends("picture", caption, String(number)),
      },
      surpriseIcon(surprise),
      h("span", {}, caption),
    );
  return [
    h(
      "div",
      { class: "surprise-choice", role: "group", "aria-label": _("Surprises"), key: "surprises" },
      view.scene.surprises.map(surprise),
    ),
    kit.question.actions
      .filter((action) => !action.takes_text)
      .map((action) => kit.button(action, { class: "button quiet action" })),
    kit.question.number &&
      h(
        "details",
        { class: "by-number" },
        h("summary", {}, _("Use the printed number instead")),
        kit.number(),
      ),
  ];
}

/** One tap turns the glass, and one shouts, whichever of this phone's players it is. */
function lightSolving(view, kit) {
  const shouters = kit.seats.filter((seat) => kit.of(seat).offered("big"));
  const shout = (seat) => {
    const its = kit.of(seat);
    const { label } = its.offered("big");
    return h(
      "button",
      {
        class: "button action big",
        ...its.sends("big", label),
        key: seat,
        "aria-label": `${nameOf(view, seat)}: ${label}`,
      },
      named(view, seat),
      h("span", {}, label),
    );
  };
  const others = kit.question.actions.filter((action) => action.id !== "big");
  return [
    h("div", { class: "column light-glass", key: "glass" }, kit.plain(others)),
    shouters.length > 1
      ? h("div", { class: "pair shouts chooses-seat", key: "shouts" }, shouters.map(shout))
      : kit.offered("big") && kit.button(kit.offered("big")),
  ];
}

/**
 * Each envelope keeps its row whatever happens, and so does the shout, so that no button moves
 * under a thumb. "I have it now" has a place of its own, where no other button ever lies.
 * @param {AdigmaGameView} view
 */
function solving(view, seat, kit) {
  const { holding, held } = playerAt(view, seat);
  const wanted = view.scene.challenges.find((challenge) => challenge.seat === seat)?.envelope;
  const actionFor = ({ number }) =>
    kit.offered(`${number}`) ?? (number === holding && kit.offered("0"));
  const row = (envelope) => {
    const { number, holder } = envelope;
    const [had, action] = [held.includes(number), actionFor(envelope)];
    const label = had
      ? _("Envelope {number}, which you have had", { number })
      : _("Envelope {number}", { number });
    return h(
      "div",
      { class: ["envelope-row", number === holding && "held"], key: number },
      h(
        "b",
        { class: "envelope", role: "img", "aria-label": label },
        number,
        had && icon("confirm"),
      ),
      action
        ? kit.button(action)
        : h(
            "p",
            {},
            holder ? named(view, holder) : _("In somebody’s hands"),
            number === wanted && h("small", {}, _("Challenged")),
          ),
    );
  };
  const [shout, receive] = [kit.offered("big"), kit.offered("#")];
  const retreat = holding ? kit.offered("*") : kit.offered("0");
  const placed = [...view.scene.envelopes.map(actionFor), shout, receive, retreat];
  const quiet = (action) => kit.button(action, { class: "button quiet action" });
  return [
    h("div", { class: "envelope-rows", key: "envelopes" }, view.scene.envelopes.map(row)),
    shout ? kit.button(shout) : kit.notYet({ id: "big", icon: "shout", label: _("Adigma!") }),
    (receive || retreat) &&
      h(
        "div",
        { class: "afterthoughts", key: "afterthoughts" },
        receive && kit.button(receive),
        retreat && quiet(retreat),
      ),
    kit.question.actions.filter((action) => !placed.includes(action)).map(quiet),
  ];
}
