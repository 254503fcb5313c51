// Picking a seat, and typing a name.

import { badge, icon } from "../art.js";
import { h } from "../dom.js";
import { button, link } from "../page.js";
import { remembered } from "../remembered.js";

const NAME_LIMIT = 40;
const lastName = remembered("name");

const masthead = (picture, title, words) =>
  h("header", { class: "masthead" }, picture, h("h1", {}, title), h("p", { class: "hint" }, words));

export function picker(page, pick) {
  const { view, you } = page;
  const row = (seat) => {
    const barred = you.barred[seat.number];
    return h(
      "button",
      { class: "button action choice", key: seat.number, disabled: Boolean(barred), onclick: () => pick(seat.number) },
      badge(seat.number),
      h("span", { class: "who" }, h("bdi", {}, seat.name), h("small", {}, barred ?? state(page, seat))),
      barred && icon("lock"),
    );
  };
  return [
    masthead(h("img", { src: "/static/icon.svg", alt: "" }), "Pick your seat", `${view.title}. Seats go clockwise round the table.`),
    h("section", { class: "felt column seats", "aria-label": "Seats" }, view.seats.map(row)),
    h("nav", { class: "row" }, link("/scoreboard", "board", "Scoreboard"), you.here && link("/judge", "judge", "Judge")),
  ];
}

function state({ view, you }, seat) {
  if (you.seats.includes(seat.number)) return "Yours already";
  if (you.away.includes(seat.number)) return "Its phone is away. Take over.";
  if (seat.joined) return "Has joined, and has no phone";
  return view.phase === "lobby" ? "Free" : "Free for the next game";
}

export function nameForm(page, number, done, back) {
  const seat = page.view.seats[number - 1];
  const own = page.you.seats.includes(number);
  const hasName = seat.name !== `Seat ${number}`;
  // In the lobby a seat's name is most likely left from another evening.
  const keeps = hasName && (own || page.view.phase !== "lobby" || !lastName.get());
  async function onsubmit(event) {
    event.preventDefault();
    const name = event.currentTarget.elements.player.value;
    if (!(await page.ask("sit", { seat: number, name }))) return;
    if (!page.you.here) lastName.set(name);
    done(number);
  }
  const value = keeps ? seat.name : (lastName.get() ?? "");
  const field = h("input", { name: "player", value, maxlength: NAME_LIMIT, autocomplete: "nickname", enterkeyhint: "go", dir: "auto" });
  setTimeout(() => field.isConnected && (field.focus(), field.select()));
  return [
    masthead(badge(number), `Seat ${number}`, "One player, or a team."),
    h(
      "form",
      { class: "felt column seats", onsubmit },
      h("label", {}, "Your name", field),
      h("button", { class: "button brass action" }, icon("confirm"), own ? "Save" : "Sit down"),
    ),
    button("back", "Back", back, { class: "button quiet" }),
  ];
}
