// How one person has done in each game, or each person in one game.

/** @import { Page } from "../page.js" */
/** @import { NamedTotals } from "../types.js" */

import { h } from "../dom.js";
import { _ } from "../text.js";
import { address } from "./addresses.js";
import { dotted, figure, folded, line, playCount, winRate } from "./parts.js";
import { bar } from "./plots.js";

/**
 * A win rate as a figure over a bar.
 * @param {{won: number, decided: number}} totals
 */
export const rate = ({ won, decided }) =>
  decided > 0 &&
  h(
    "span",
    { class: "rate" },
    h("b", {}, winRate({ won, decided })),
    bar(["victories", won], ["played", decided - won]),
    h("small", {}, _("{won} of {count}", { won: figure(won), count: figure(decided) })),
  );

/**
 * @param {Page} page
 * @param {"person" | "game"} kind What each line leads to.
 * @param {NamedTotals[]} lines
 */
export function totalsList(page, kind, lines) {
  const [shown, more] = folded(page, `${location.hash} ${lines[0].totals.contest}`, lines);
  /** @param {NamedTotals} each */
  function row({ name, totals }) {
    const score = figure(totals.best);
    const best =
      totals.contest === "lowest" ? _("lowest {score}", { score }) : _("best {score}", { score });
    const scores = totals.best !== null && [
      best,
      totals.decided > 1 && _("average {score}", { score: figure(totals.average) }),
    ];
    const facts = [playCount(totals.plays), scores].flat().filter(Boolean);
    const unbroken = facts.map((fact) => fact.replaceAll(" ", "\u00a0"));
    return line(address(kind, totals.id), name, dotted(unbroken), rate(totals));
  }
  return [
    h(
      "ul",
      { class: "links" },
      shown.map((each) => row(each)),
    ),
    more,
  ];
}
