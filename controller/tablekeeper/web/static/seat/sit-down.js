// The screens on which people sit down: alone, as a team, or in another's place.

/** @import { Page } from "../page.js" */
/** @import { Someone } from "../types.js" */
/** @import { OwnSeats } from "./own-seats.js" */

import { badge } from "../art.js";
import { askTheTable } from "../at-the-table.js";
import { h } from "../dom.js";
import { nameOf } from "../names.js";
import { button, languageChooser, link } from "../page.js";
import { _, allOf } from "../text.js";
import { isPlaying, toggle } from "./options.js";
import { owner, PeopleChooser, seatOf } from "./people.js";
import { backButton, masthead, seatList, sitterName } from "./picker.js";

const FEW_NAMES = 8;

/** One visit to these screens. The `purpose` is "first", "add", "switch" or "change". */
export class SitDown {
  #page;
  #own;
  #purpose;
  #seat;
  #open;
  #chooser;
  #replacing = false;
  #seatsFirst;
  /** @type {number[]} */
  #added = [];

  /**
   * `open(screen)` turns the page to another screen, or with null back to the game.
   * @param {Page} page
   * @param {OwnSeats} own
   * @param {(screen: object | null) => void} open
   * @param {{purpose?: string, seat?: number | null}} screen With no seat, the table picks one.
   */
  constructor(page, own, open, { purpose = "first", seat = null }) {
    this.#page = page;
    this.#own = own;
    this.#open = open;
    this.#purpose = purpose;
    this.#seat = seat;
    this.#chooser = new PeopleChooser(page, seat !== null);
    if (this.#stayers.length > 1) this.#chooser.ticked = this.#stayers;
    // Somebody who has joined by a big button has a seat already, and must not get a second.
    this.#seatsFirst = page.view.seats.some((each) => each.joined && !each.named && !each.phoned);
  }

  draw() {
    if (!this.#seat) return this.#anySeat();
    const { view, you } = this.#page;
    const takesOver = isPlaying(view, this.#seat) && !you.seats.includes(this.#seat);
    const asks = takesOver && view.seats[this.#seat - 1].named && !this.#replacing;
    return [asks ? this.#inWhosePlace() : this.#thisSeat(), backButton(() => this.#open(null))];
  }

  #anySeat() {
    const [page, adding] = [this.#page, this.#purpose === "add"];
    const pick = (/** @type {number} */ seat) =>
      page.you.seats.includes(seat)
        ? this.#seated(seat, true)
        : this.#open({ name: "sit", purpose: this.#purpose, seat });
    const seats = seatList(page, pick, this.#own.all);
    const heading = (/** @type {string} */ text) => h("h2", { class: "or", key: "or" }, text);
    const about = adding
      ? _("Tap each name. This phone then turns to whoever is asked.")
      : _("Seats go clockwise round the table.");
    return [
      masthead(null, adding ? _("Add players") : _("Who are you?"), about),
      this.#seatsFirst
        ? [seats, heading(_("Or take the next free seat")), this.#who()]
        : [this.#who(), heading(_("Or pick a seat first")), seats],
      this.#own.all.length === 0
        ? this.#otherPages()
        : button("confirm", adding ? _("Done") : _("Back"), () => this.#open(null), {
            class: ["button", !this.#chooser.ticked?.length && "stays"],
          }),
    ];
  }

  #otherPages() {
    const links = [
      link("/scoreboard", "board", _("Scoreboard")),
      link("/judge", "judge", _("Be the referee")),
    ];
    return [h("nav", { class: "row" }, links), languageChooser()];
  }

  #thisSeat() {
    const [{ view, you, company }, number] = [this.#page, this.#seat];
    const about = isPlaying(view, number)
      ? _("The seat keeps its score. Its result goes to whoever you choose here.")
      : _("One player, or a team.");
    const mayStay = company.sitting[number] && !you.seats.includes(number) && !this.#replacing;
    const stay = _("Sit down as {player}", { player: company.sitting[number]?.name });
    return [
      masthead(badge(number), _("Seat {number}", { number }), about),
      mayStay && button("seat", stay, () => this.#sit([]), { class: "button brass action" }),
      this.#who(),
    ];
  }

  #inWhosePlace() {
    const player = nameOf(this.#page.view, this.#seat);
    const replace = () => {
      this.#replacing = true;
      this.#chooser.ticked = null;
      this.#page.redraw();
    };
    const choice = (picture, label, about, onclick, look) =>
      h(
        "div",
        { class: "explained" },
        button(picture, label, onclick, { class: ["button action", look] }),
        h("p", { class: "hint" }, about),
      );
    const [keeps, loses] = [
      _("The score and the result stay with {player}.", { player }),
      _("You get the score so far, and the result. None goes to {player}.", { player }),
    ];
    return [
      masthead(badge(this.#seat), player, _("This seat is in the game.")),
      h(
        "section",
        { class: "felt column seats" },
        choice("seat", _("Play for {player}", { player }), keeps, () => this.#sit([]), "brass"),
        choice("lend", _("Replace {player}", { player }), loses, replace, "quiet"),
      ),
    ];
  }

  #who() {
    const chooser = this.#chooser;
    const switchTeam = () => {
      chooser.ticked = chooser.ticked ? null : this.#stayers;
      this.#page.redraw();
    };
    const alone = this.#isOwner && !chooser.ticked;
    const players = allOf(this.#own.all.map((seat) => sitterName(this.#page, seat)));
    const sitAsTeam = () => this.#sit(chooser.gathered(), this.#seat);
    return h(
      "section",
      { class: "felt column seats", key: "who" },
      toggle("team", _("A team"), Boolean(chooser.ticked), switchTeam, "quiet"),
      chooser.draw({
        label: alone ? _("Your name") : _("The player’s name"),
        action: this.#purpose === "change" ? _("Save") : _("Sit down"),
        choose: (person) => this.#choose(person),
        most: alone ? FEW_NAMES : undefined,
      }),
      chooser.ticked &&
        button("confirm", _("Sit down as a team"), sitAsTeam, {
          class: "button brass stays",
          key: "team",
          disabled: chooser.gathered().length === 0,
        }),
      this.#purpose === "add" &&
        h("p", { class: "hint" }, _("On this phone: {players}.", { players })),
    );
  }

  /** A team starts from those who sit at the seat, unless they are being replaced. */
  get #stayers() {
    return (!this.#replacing && this.#page.company.sitting[this.#seat]?.people) || [];
  }

  get #isOwner() {
    return this.#purpose !== "add" && (this.#purpose !== "change" || this.#own.all.length < 2);
  }

  /** @param {Someone} person */
  async #choose(person) {
    const theirs = !this.#seat && person.id && seatOf(this.#page, person);
    if (this.#isSlip(theirs)) return this.#page.ask("handon", { seat: theirs });
    const seat = await (theirs ? this.#sit([], theirs) : this.#sit([person]));
    const { you, company } = this.#page;
    if (seat && this.#isOwner && !you.here)
      owner.set(theirs ? person : company.sitting[seat]?.people[0]);
  }

  /** A second tap on somebody who was just added takes them off again. */
  #isSlip(seat) {
    return (
      this.#added.includes(seat) &&
      !isPlaying(this.#page.view, seat) &&
      this.#own.all.includes(seat)
    );
  }

  /**
   * With no people, the seat keeps those that it has. Resolves to the seat, if the table agreed.
   * @param {Someone[]} people
   */
  async #sit(people, seat = this.#seat) {
    const reply = await askTheTable(this.#page, "sit", {
      seat,
      people,
      replacing: this.#replacing,
    });
    if (reply && people.length === 1) this.#added.push(reply.result);
    if (reply) this.#seated(reply.result, Boolean(this.#seat));
    return reply?.result;
  }

  /** @type {(seat: number, picked: boolean) => void} */
  #seated(seat, picked) {
    this.#own.keep(this.#purpose === "switch" ? [seat] : [...this.#own.all, seat]);
    this.#chooser.clear();
    if (picked || this.#purpose !== "add") this.#open(null);
  }
}
