// Dealing those present into random teams.

/** @import { Page } from "../page.js" */
/** @import { OwnSeats } from "./own-seats.js" */

import { h } from "../dom.js";
import { button } from "../page.js";
import { _, ngettext } from "../text.js";
import { PeopleChooser } from "./people.js";
import { backButton, masthead } from "./picker.js";

export class RandomTeams {
  #page;
  #own;
  #close;
  #chooser;
  #teams = 2;

  /**
   * @param {Page} page
   * @param {OwnSeats} own
   * @param {(screen: null) => void} open
   */
  constructor(page, own, open) {
    this.#page = page;
    this.#own = own;
    this.#close = () => open(null);
    this.#chooser = new PeopleChooser(page);
    this.#chooser.ticked = Object.values(page.company.sitting).flatMap((each) => each.people);
  }

  draw() {
    const { view } = this.#page;
    const { most } = view.games.find((game) => game.key === view.game);
    const counts = Array.from({ length: most - 1 }, (_each, index) => index + 2);
    const people = this.#chooser.gathered();
    const deal = async () => {
      if (!(await this.#page.ask("deal", { people, teams: this.#teams }))) return;
      this.#own.keep(null);
      this.#close();
    };
    const label = ngettext(
      "Deal {count} person into {teams} teams",
      "Deal {count} people into {teams} teams",
      people.length,
      { teams: this.#teams },
    );
    return [
      masthead(null, _("Random teams"), _("Tick everybody who plays. Each team gets one seat.")),
      h(
        "div",
        { class: "tiles team-counts", role: "group", "aria-label": _("Teams") },
        counts.map((count) => this.#count(count)),
      ),
      h(
        "section",
        { class: "felt column seats" },
        this.#chooser.draw({ label: _("The player’s name") }),
      ),
      button("roll", label, deal, { class: "button brass stays" }),
      backButton(this.#close),
    ];
  }

  /** @param {number} count */
  #count(count) {
    const onclick = () => {
      this.#teams = count;
      this.#page.redraw();
    };
    const chosen = String(count === this.#teams);
    return h("button", { class: "button option tile", "aria-pressed": chosen, onclick }, count);
  }
}
