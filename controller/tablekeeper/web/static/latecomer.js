// Lets somebody join a game that is being played.

import { icon } from "./art.js";
import { h } from "./dom.js";
import { NAME_LIMIT } from "./names.js";
import { _ } from "./text.js";

/** @import { Page } from "./page.js" */
/** @import { You } from "./types.js" */

const LARGEST_SCORE = 9999999;

/**
 * Whether this device may change the game without a seat: the referee, or with none, a player.
 * @param {You} you
 */
export const mayRule = (you) => (you.has_referee ? !you.not_judge : you.may_pause);

/**
 * For one of this device's own seats, or else for anybody, at a seat of their choice.
 * @param {Page} page
 * @param {number | null} own
 */
export function latecomerForm(page, own = null) {
  const { view, you } = page;
  const allowed = mayRule(you) || (own && !you.has_referee);
  if (!view.has_room || !allowed || (own && view.seats[own - 1].joined)) return null;
  const free = view.seats.filter((seat) => !seat.joined);
  const option = ({ number }) =>
    h(
      "option",
      { value: number },
      page.company.sitting[number]?.name ?? _("Seat {number}", { number }),
    );
  const onsubmit = async (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.currentTarget);
    const { seat = own, player = "", score } = Object.fromEntries(new FormData(form));
    if (await page.ask("admit", { seat: Number(seat), name: player, score: Number(score) }))
      form.reset();
  };
  const name = { name: "player", maxlength: NAME_LIMIT, dir: "auto", autocomplete: "off" };
  const score = { name: "score", type: "number", min: -LARGEST_SCORE, max: LARGEST_SCORE };
  return h(
    "form",
    { class: "column", key: "latecomer", onsubmit },
    !own && h("label", {}, _("Name"), h("input", name)),
    !own && h("label", {}, _("Seat"), h("select", { name: "seat" }, free.map(option))),
    h("label", {}, _("Points to start with"), h("input", { ...score, placeholder: "0" })),
    h("button", { class: "button brass" }, icon("join"), _("Join this game")),
  );
}
