// The seats that this device plays, and which of them the page shows.

/** @import { Page } from "../page.js" */

import { remembered } from "../remembered.js";
import { Controls } from "./controls.js";

/** The lights that turn the page to a seat, the most urgent first. */
const CALLS = ["overdue", "challenged", "waited-for", "winner"];

/** With several seats on one phone, this follows whoever is asked, unless somebody picks a seat. */
export class OwnSeats {
  /** @type {Page} */
  #page;
  /** The machine itself is one device however many tabs it has, so each tab keeps its own list. */
  #ofThisTab = remembered("seats", "sessionStorage");
  #controls = new Map();
  #shown = null;
  #picked = null;

  constructor(page) {
    this.#page = page;
  }

  get all() {
    const { seats = [], here = false } = this.#page.you ?? {};
    const ofThisTab = here && this.#ofThisTab.get();
    return seats.filter((seat) => !ofThisTab || ofThisTab.includes(seat)).sort();
  }

  /** Call this with the seats that the tab is to play from now on. */
  keep(seats) {
    this.#ofThisTab.set(seats);
  }

  /** The seat to show now, if this device has any. */
  follow() {
    const { view } = this.#page;
    const { all } = this;
    const picked = this.#picked?.stage === stageOf(view) && this.#picked.seat;
    const called = CALLS.flatMap((light) =>
      all.filter((seat) => view.seats[seat - 1].question.light === light),
    );
    const choices = [view.menu?.holder, picked, view.asking, ...called, this.#shown, ...all];
    this.#shown = choices.find((seat) => all.includes(seat)) ?? null;
    return this.#shown;
  }

  /** Shows this seat until it has answered, or the game has moved on. */
  pick(seat) {
    this.#picked = seat && { seat, stage: stageOf(this.#page.view) };
    this.#page.redraw();
  }

  controlsOf(seat) {
    if (!this.#controls.has(seat)) this.#controls.set(seat, new Controls(this.#page, this, seat));
    return this.#controls.get(seat);
  }
}

const stageOf = (view) => [view.match, view.round, view.phase, view.turn].join();
