// What the tabs of the Judge's page share.

/** @import { JudgeInfo, View } from "../types.js" */

import { askTheTable } from "../at-the-table.js";
import { confirmed } from "../confirm.js";
import { h } from "../dom.js";
import { button, Page } from "../page.js";
import { _ } from "../text.js";

/** A page that is also told what only the Judge may know. */
export class JudgePage extends Page {
  /** @type {JudgeInfo} */
  info = null;

  constructor(draw) {
    super("/live?judge", draw, (notice) => notice.seat === null);
    this.connection.on("judge", (info) => {
      this.info = info;
      this.redraw();
    });
  }
}

/** A handler that says what will be lost, and gives the order only if the Judge agrees. */
export const afterAsking = (warning, order) => async () => (await confirmed(warning)) && order();

export const askToReferee = (page) => askTheTable(page, "referee", { asking: true });

export const smallButton = (picture, text, label, onclick) =>
  button(picture, text, onclick, { class: "button small", "aria-label": label });

export const quietButton = (picture, label, onclick) =>
  button(picture, label, onclick, { class: "button quiet" });

/**
 * `choices` are pairs of a value and its label. A browser cuts a long label short, so the one that
 * is chosen is drawn again, where it can wrap.
 * @type {(attributes: object, choices: any[][], chosen?: any) => any}
 */
export function select(attributes, choices, chosen = null) {
  const option = ([value, label]) =>
    h("option", { value, key: value, selected: value === chosen }, label);
  const list = h("select", attributes, choices.map(option));
  if (chosen === null) return list;
  const label = list.selectedOptions[0]?.text;
  const oninput = ({ target }) => {
    target.previousSibling.textContent = target.selectedOptions[0].text;
  };
  const shown = h("span", { "aria-hidden": true, "data-own": true, key: label }, label);
  return h("span", { class: "select", oninput }, shown, list);
}

/**
 * The game that a tab is about. It goes into the address, so that it stays when a player chooses
 * another in the lobby.
 * @param {View} view
 */
export function pinnedGame(view, tab, wanted) {
  if (view.games.some(({ key }) => key === wanted)) return wanted;
  history.replaceState(null, "", `#${tab}/${view.game}`);
  return view.game;
}

/** @param {View} view */
export function gameChooser(view, tab, chosen) {
  const offer = ({ key, title }) =>
    h(
      "a",
      {
        class: ["button", key !== chosen && "quiet"],
        href: `#${tab}/${key}`,
        "aria-current": key === chosen,
      },
      title,
    );
  return h("nav", { class: "row offers", "aria-label": _("Games") }, view.games.map(offer));
}
