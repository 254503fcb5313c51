// Picking a seat, and typing a name.

/** @import { Page } from "../page.js" */

import { badge, icon } from "../art.js";
import { h } from "../dom.js";
import { ticking } from "../hourglass.js";
import { nameOf } from "../names.js";
import { button, isInPlay, languageChooser, link } from "../page.js";
import { remembered } from "../remembered.js";
import { _, ngettext } from "../text.js";

const NAME_LIMIT = 40;
const lastName = remembered("name");

const masthead = (picture, title, words) =>
  h("header", { class: "masthead" }, picture, h("h1", {}, title), h("p", { class: "hint" }, words));

const backButton = (back) => button("back", _("Back"), back, { class: "button quiet" });

/** `taken` are seats that it makes no sense to pick. `back` is null for a device with no seat. */
export function picker(page, { pick, back, taken, adding }) {
  const { view, you } = page;
  const row = (seat) => {
    const barred = you.barred[seat.number];
    const disabled = Boolean(barred) || taken.includes(seat.number);
    return h(
      "button",
      {
        class: "button action choice",
        key: seat.number,
        disabled,
        "data-meaning": seat.number + seat.name,
        onclick: () => pick(seat.number),
      },
      badge(seat.number),
      h(
        "span",
        { class: "who" },
        h("bdi", {}, nameOf(view, seat.number)),
        barred ? whyBarred(barred) : h("small", {}, seatState(page, seat)),
      ),
      barred && icon("lock"),
    );
  };
  return [
    adding
      ? masthead(null, _("Add a player"), _("This phone then turns to whoever is asked."))
      : masthead(null, _("Pick your seat"), _("Seats go clockwise round the table.")),
    you.lost && h("p", { class: "notice warning", role: "alert" }, icon("warning"), you.lost.text),
    h("section", { class: "felt column seats", "aria-label": _("Seats") }, view.seats.map(row)),
    back
      ? backButton(back)
      : [
          h(
            "nav",
            { class: "row" },
            link("/scoreboard", "board", _("Scoreboard")),
            link("/judge", "judge", _("Be the referee")),
          ),
          languageChooser(),
        ],
  ];
}

const whyBarred = ({ text, until }) =>
  ticking("small", {}, (now) => {
    const seconds = Math.max(1, Math.ceil(until - now));
    const wait =
      until &&
      ngettext(
        "You can take over in {count} second.",
        "You can take over in {count} seconds.",
        seconds,
      );
    return [text, wait && h("br"), wait];
  });

function seatState({ view, you }, seat) {
  if (you.seats.includes(seat.number)) return _("Played on this device");
  if (you.away.includes(seat.number)) return _("Its phone is away. Take over.");
  if (seat.joined) return _("Has joined, and has no phone");
  return view.phase === "lobby" ? _("Free") : _("Free for the next game");
}

/** With `forAnother`, the name is not that of the phone's owner. */
export function nameForm(page, number, { done, back, forAnother }) {
  const { view, you } = page;
  const seat = view.seats[number - 1];
  const own = you.seats.includes(number);
  const usual = forAnother ? null : lastName.get();
  // The name of a seat that has not joined is most likely left from another evening.
  const keeps = seat.named && (own || seat.joined || isInPlay(view) || !usual);
  async function onsubmit(event) {
    event.preventDefault();
    const name = event.currentTarget.elements.player.value;
    if (!(await page.ask("sit", { seat: number, name }))) return;
    if (!you.here && !forAnother) lastName.set(name);
    done();
  }
  const value = keeps ? seat.name : (usual ?? "");
  const field = h("input", {
    name: "player",
    value,
    maxlength: NAME_LIMIT,
    autocomplete: "nickname",
    enterkeyhint: "go",
    dir: "auto",
  });
  setTimeout(() => {
    if (!field.isConnected) return; // only the first drawing puts it on the page
    field.focus();
    field.select();
  });
  return [
    masthead(badge(number), _("Seat {number}", { number }), _("One player, or a team.")),
    h(
      "form",
      { class: "felt column seats", onsubmit },
      h("label", {}, forAnother ? _("The player’s name") : _("Your name"), field),
      h(
        "button",
        { class: "button brass action" },
        icon("confirm"),
        own ? _("Save") : _("Sit down"),
      ),
    ),
    backButton(back),
  ];
}
