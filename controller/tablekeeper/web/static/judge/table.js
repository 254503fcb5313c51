// Letting phones in, which seats they play, the referee, and the languages.

/** @import { JudgePage } from "./parts.js" */

import { badge } from "../art.js";
import { h } from "../dom.js";
import { button, isInPlay, link } from "../page.js";
import { _, language, languages, setLanguage } from "../text.js";
import { afterAsking, askToReferee, quietButton, select, smallButton } from "./parts.js";
import { upkeepLinks, upkeepPart } from "./upkeep.js";

/**
 * @param {JudgePage} page
 * @param {string} [part]
 */
export const tableTab = (page, part) => upkeepPart(page, part) ?? overview(page);

/** @param {JudgePage} page */
const overview = (page) => [
  invitation(page),
  upkeepLinks(),
  seats(page),
  referee(page),
  Object.keys(languages).length > 1 && languageChoice(page),
  link("/scoreboard", "board", _("Scoreboard")),
  page.you.phones_on && access(page),
];

/** @param {JudgePage} page */
function invitation(page) {
  const { inviting, phones_on } = page.you;
  const show = phones_on ? _("Show the code") : _("Turn phones on");
  const state = phones_on
    ? _("Phones on this network can join with the table’s code.")
    : _("Phones are off. Only this machine can open these pages.");
  const toggle = () => page.ask("invite", { shown: !inviting });
  return h(
    "section",
    { class: "felt column now" },
    h("h2", {}, state),
    button("code", inviting ? _("Take the code down") : show, toggle, { class: "button brass" }),
  );
}

/** @param {JudgePage} page */
function seats(page) {
  const { view, you } = page;
  function state({ number, phoned }) {
    if (!phoned) return _("No phone");
    if (you.seats.includes(number)) return _("This device");
    return you.away.includes(number) ? _("Phone away") : _("Phone connected");
  }
  function free(number) {
    const warning = {
      question: _("Free seat {number}?", { number }),
      loss: you.seats.includes(number)
        ? _("This is your own seat. You stop playing it, and may lose this page with it.")
        : _("Its phone stops playing it. The seat keeps its name and score."),
      action: _("Free the seat"),
    };
    const order = afterAsking(warning, () => page.ask("free", { seat: number }));
    return smallButton(null, _("Free it"), _("Free seat {number}", { number }), order);
  }
  const row = (seat) =>
    h(
      "li",
      { key: seat.number },
      badge(seat.number),
      h("span", { class: "who" }, h("bdi", {}, seat.name), h("small", {}, state(seat))),
      seat.phoned && free(seat.number),
    );
  return h(
    "section",
    { class: "panel column" },
    h("h2", {}, _("Seats")),
    h("ul", { class: "lines" }, view.seats.map(row)),
    h("p", { class: "hint" }, _("A freed seat stays in the game, and any phone can pick it.")),
  );
}

/** @param {JudgePage} page */
function referee(page) {
  const { you } = page;
  if (you.here && !you.has_referee) return null;
  const section = (text, control) =>
    h(
      "section",
      { class: "panel column", key: "referee" },
      h("h2", {}, _("The referee")),
      h("p", {}, text),
      control,
    );
  if (!you.has_referee) {
    const about = _("The referee needs no seat, and keeps this page whoever starts a game.");
    return section(
      about,
      quietButton("judge", _("Be the referee"), () => askToReferee(page)),
    );
  }
  const warning = {
    question: _("Play with no referee?"),
    loss: _("The referee loses this page. It goes to whoever starts each game."),
    action: _("Have no referee"),
  };
  return section(
    you.referee ? _("This device is the referee.") : _("Another device is the referee."),
    quietButton(
      "leave",
      _("Play with no referee…"),
      afterAsking(warning, () => page.ask("noreferee")),
    ),
  );
}

/** @param {JudgePage} page */
function languageChoice(page) {
  const chooser = (label, chosen, choose) => {
    const onchange = (event) => choose(event.target.value);
    return h("label", {}, label, select({ onchange }, Object.entries(languages), chosen));
  };
  const setTables = (code) => page.ask("language", { language: code });
  return h(
    "section",
    { class: "panel column", key: "language" },
    h("h2", {}, _("Language")),
    chooser(_("The table’s display"), page.view.language, setTables),
    chooser(_("This device"), language, setLanguage),
  );
}

/** @param {JudgePage} page */
function access(page) {
  const newCode = {
    question: _("Make a new code?"),
    loss: _("The old code stops working. Devices with no seat, such as a TV, need the new one."),
    action: _("Make a new code"),
  };
  const turnOff = {
    question: _("Turn phones off?"),
    loss: [
      isInPlay(page.view) && _("The game is paused."),
      _("No phone can play until somebody turns them on again at the table."),
      _("Devices with no seat then need a new code."),
    ]
      .filter(Boolean)
      .join(" "),
    action: _("Turn phones off"),
  };
  return [
    quietButton(
      "code",
      _("Make a new code…"),
      afterAsking(newCode, () => page.ask("newcode")),
    ),
    quietButton(
      "lock",
      _("Turn phones off…"),
      afterAsking(turnOff, () => page.ask("phonesoff")),
    ),
  ];
}
