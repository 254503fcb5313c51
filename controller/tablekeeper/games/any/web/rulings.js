// What needs no seat: who won, right and wrong answers, the order of play, and a latecomer.

import { badge, icon } from "/static/art.js";
import { goAhead } from "/static/confirm.js";
import { h } from "/static/dom.js";
import { latecomerForm, mayRule } from "/static/latecomer.js";
import { nameOf } from "/static/names.js";
import { button } from "/static/page.js";
import { _ } from "/static/text.js";

/** @import { Page } from "/static/page.js" */

/** The seats that have been tapped in each list, in that order, and what they were tapped for. */
const tapped = { winners: { seats: [], isFor: "" }, order: { seats: [], isFor: "" } };

/**
 * The ruling, if the game offers it and this device may give it.
 * @param {Page} page
 * @param {string} id
 */
export const ruling = ({ view, you }, id) =>
  mayRule(you) && view.rulings.find((action) => action.id === id);

/**
 * @param {Page} page
 * @param {string} action
 */
const rule = (page, action, text = "") =>
  page.ask("rule", { action, text, revision: text ? null : page.view.revision });

/**
 * @param {string} key
 * @param {string} title
 * @param {boolean} open
 * @param {any} content
 */
export const folded = (key, title, open, content) =>
  h(
    "details",
    { class: "panel any-folded", key, open },
    h("summary", {}, title),
    h("div", { class: "column" }, content),
  );

/**
 * A button for each of some seats. `mark` gives what stands beside a name that has been tapped.
 * @param {Page} page
 * @param {{seats: number[], isFor: string}} list
 * @param {number[]} seats
 * @param {(place: number) => any} mark
 */
function namesToTap(page, list, seats, mark) {
  const { view } = page;
  const isFor = [view.match, view.round, view.winners, seats].join(" ");
  if (list.isFor !== isFor) Object.assign(list, { seats: [], isFor });
  const name = (/** @type {number} */ seat) => {
    const place = list.seats.indexOf(seat) + 1;
    const onclick = () => {
      list.seats = place ? list.seats.filter((each) => each !== seat) : [...list.seats, seat];
      page.redraw();
    };
    const about = { key: seat, "aria-pressed": String(place > 0), "data-quick": true, onclick };
    return h(
      "button",
      { class: "button quiet any-name", type: "button", ...about },
      badge(seat),
      h("bdi", { class: "clipped" }, nameOf(view, seat)),
      place > 0 && h("b", { "aria-hidden": true }, mark(place)),
    );
  };
  return h("div", { class: "any-pairs" }, seats.map(name));
}

/**
 * It lies open when the table waits for the answer.
 * @param {Page} page
 */
export function whoWon(page) {
  const { view } = page;
  if (!ruling(page, "winners")) return null;
  const seats = view.scene.players.map((/** @type {{seat: number}} */ each) => each.seat);
  const decide = (/** @type {number[]} */ winners) =>
    page.ask("rule", { action: "winners", text: winners.join(" ") });
  const brass = { class: "button brass" };
  const quiet = { class: "button quiet" };
  let choices;
  if (view.scene.wins === "co-op") {
    choices = h(
      "div",
      { class: "any-pairs large" },
      button("crown", _("We won"), () => decide(seats), brass),
      button("call-off", _("We lost"), () => decide([])),
    );
  } else {
    const names = namesToTap(page, tapped.winners, seats, () => icon("crown"));
    const chosen = tapped.winners.seats;
    const confirm = { ...brass, disabled: chosen.length === 0, "data-quick": true };
    choices = [
      names,
      button("confirm", _("Save the result"), () => decide(chosen), confirm),
      h(
        "div",
        { class: "any-pairs" },
        button(null, _("Everybody won"), () => decide(seats), quiet),
        button(null, _("Nobody won"), () => decide([]), quiet),
      ),
    ];
  }
  if (view.undecided || (view.scene.scoreless && view.phase !== "over"))
    return h("section", { class: "panel column", key: "won" }, h("h2", {}, _("Who won?")), choices);
  if (view.phase === "over")
    return folded(`won ${view.winners} ${view.all_lost}`, _("Change who won"), false, choices);
  const byScore = ruling(page, "end");
  return folded("end", _("End the game…"), false, [
    byScore && button("end", _("The best score wins"), () => rule(page, "end"), brass),
    h("p", { class: "hint" }, byScore ? _("Or say who won:") : _("Who won?")),
    choices,
  ]);
}

/**
 * They keep their places while nobody has buzzed, so that a host need not look for them.
 * @param {Page} page
 */
export function quizButtons(page) {
  if (!ruling(page, "next-question")) return null;
  /** @type {(id: string, picture: string, label: string, look: string) => HTMLElement} */
  const give = (id, picture, label, look) =>
    button(picture, label, () => rule(page, id), {
      class: ["button", look],
      disabled: !ruling(page, id),
      key: id,
    });
  return h(
    "div",
    { class: "any-pairs large", key: "quiz" },
    give("right", "confirm", _("Right answer"), "brass"),
    give("wrong", "call-off", _("Wrong answer"), ""),
    give("next-question", "glass", _("Next question"), "quiet wide"),
  );
}

/** @param {Page} page */
export function latecomer(page) {
  const form = latecomerForm(page);
  const key = `late ${page.view.scene.players.length}`;
  return form && folded(key, _("Add a latecomer"), false, form);
}

/** @param {Page} page */
export function orderOfPlay(page) {
  if (!ruling(page, "set-order")) return null;
  const { in_order, players } = page.view.scene;
  const out = players.filter((each) => each.out).map((each) => each.seat);
  const seats = in_order.filter((/** @type {number} */ seat) => !out.includes(seat));
  const names = namesToTap(page, tapped.order, seats, (place) => place);
  const chosen = tapped.order.seats;
  const start = async () => {
    if (await rule(page, "set-order", chosen.join(" "))) tapped.order.seats = [];
  };
  return folded("order", _("Set the order"), false, [
    h("p", { class: "hint" }, _("Tap the names in their new order. The rest follow as before.")),
    names,
    button("start", _("Start the round"), start, {
      class: "button brass",
      disabled: chosen.length === 0,
    }),
    button(
      "roll",
      _("Roll for the order"),
      async () => (await goAhead(ruling(page, "roll-order"))) && rule(page, "roll-order"),
      {
        class: "button quiet",
      },
    ),
  ]);
}
