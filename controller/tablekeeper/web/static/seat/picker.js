// The list of seats to pick from.

import { badge, icon } from "../art.js";
import { h } from "../dom.js";
import { ticking } from "../hourglass.js";
import { nameOf } from "../names.js";
import { button } from "../page.js";
import { _, ngettext } from "../text.js";

export const masthead = (picture, title, words) =>
  h("header", { class: "masthead" }, picture, h("h1", {}, title), h("p", { class: "hint" }, words));

export const backButton = (back) => button("back", _("Back"), back, { class: "button quiet" });

/** `taken` are seats that it makes no sense to pick. */
export function seatList(page, pick, taken) {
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
        h("bdi", {}, sitterName(page, seat.number)),
        barred ? whyBarred(barred) : h("small", {}, seatState(page, seat)),
      ),
      barred && icon("lock"),
    );
  };
  return h(
    "section",
    { class: "felt column seats", "aria-label": _("Seats"), key: "seats" },
    view.seats.map(row),
  );
}

/** At a result the view names those who played each seat, and they may have moved since. */
export const sitterName = ({ view, company }, seat) =>
  view.phase === "over"
    ? (company.sitting[seat]?.name ?? _("Seat {number}", { number: seat }))
    : nameOf(view, seat);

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

function seatState({ view, you, company }, seat) {
  if (you.seats.includes(seat.number)) return _("Played on this device");
  if (you.away.includes(seat.number)) return _("Its phone is away. Take over.");
  const stays = view.phase === "over" ? company.sitting[seat.number] || seat.plays_as : seat.joined;
  if (stays) return _("Has joined, and has no phone");
  return view.phase === "lobby" ? _("Free") : _("Free for the next game");
}
