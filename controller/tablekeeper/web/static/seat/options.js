// What a player can do besides play: the options, and the invitation for the next guest.

/** @import { Page } from "../page.js" */

import { confirmed } from "../confirm.js";
import { h } from "../dom.js";
import { maySleep } from "../keep-awake.js";
import { button, isInPlay, languageChooser, link } from "../page.js";
import { remembered } from "../remembered.js";
import { _ } from "../text.js";
import { sitterName } from "./picker.js";

export const silent = remembered("silent");

/** `open(screen)` turns the page to another screen, or with null back to the game. */
export function options(page, seat, { open, narrator }) {
  const option = (picture, label, onclick, attributes = {}) =>
    button(picture, label, onclick, { class: "button action", ...attributes });
  const flip = (choice) => () => {
    choice.set(!choice.get());
    page.redraw();
  };
  const leave = async () => (await giveUp(page, seat)) && open(null);
  const { you, view } = page;
  return h(
    "section",
    { class: "column controls", key: "options", "aria-label": _("Options") },
    welcomeButtons(page, open, { class: "button action" }),
    toggle("sound", _("Sound"), !silent.get(), flip(silent)),
    toggle("phone", _("Keep the screen on"), !maySleep.get(), flip(maySleep)),
    toggle("speech", _("Read aloud"), narrator.aloud, () => narrator.toggle()),
    languageChooser(),
    option("correct", _("Change who sits here"), () =>
      open({ name: "sit", purpose: "change", seat }),
    ),
    !isPlaying(view, seat) &&
      option("seat", _("Move to another seat"), () => open({ name: "move", leaving: seat })),
    you.here &&
      option("seat", _("Play another seat in this tab"), () =>
        open({ name: "sit", purpose: "switch" }),
      ),
    option("leave", isPlaying(view, seat) ? _("Hand this seat on") : _("Leave the table"), leave),
    h(
      "nav",
      { class: "row" },
      link("/scoreboard", "board", _("Scoreboard")),
      link("/history", "result", _("History")),
      link("/judge", "judge", _("Judge")),
    ),
  );
}

export const toggle = (picture, label, on, onclick, look = null) =>
  button(picture, label, onclick, {
    class: ["button action switch", look],
    role: "switch",
    "aria-checked": String(on),
  });

/** The two ways to bring in another player. */
export function welcomeButtons(page, open, attributes) {
  const invite = async () => {
    const { result, error } = await page.request("invitation");
    if (error) page.say(error, "refused");
    else open({ name: "invitation", ...result });
  };
  return [
    button("code", _("Invite another phone"), invite, attributes),
    button(
      "plus",
      _("Add a player on this phone"),
      () => open({ name: "sit", purpose: "add" }),
      attributes,
    ),
  ];
}

export const isPlaying = (view, seat) => isInPlay(view) && view.seats[seat - 1].joined;

/** Asks first, and resolves to whether the seat was given up. */
export async function giveUp(page, seat) {
  const player = sitterName(page, seat);
  const handOn = {
    question: _("Hand on the seat of {player}?", { player }),
    loss: _(
      "This phone stops playing it. The seat keeps its name and score, and any phone can pick it.",
    ),
    action: _("Hand it on"),
  };
  const leave = {
    question: _("Free the seat of {player}?", { player }),
    loss: _("The seat becomes free, and loses its name. Past games stay in the history."),
    action: _("Free the seat"),
  };
  return (
    (await confirmed(isPlaying(page.view, seat) ? handOn : leave)) && page.ask("handon", { seat })
  );
}

/** @param {Page} page */
export function invitation(page, { qr, address, code }, close) {
  const onDisplay = async () => (await page.ask("invite")) && close();
  return h(
    "section",
    { class: "felt column invitation", key: "invitation" },
    h("h2", {}, _("Scan this to join")),
    h("img", { src: qr, alt: _("The invitation’s QR code") }),
    h(
      "p",
      {},
      _("Or open {address} and type {code}.", { address, code: code.replace(" ", "\u00a0") }),
    ),
    button("board", _("Show it on the table’s display"), onDisplay, { class: "button quiet" }),
  );
}
