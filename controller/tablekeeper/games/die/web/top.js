// The die game on the virtual table: the sheet of guesses and results, and the faces rolled.

import { dieFace } from "/static/art.js";
import { h, stylesheet } from "/static/dom.js";
import { nameOf } from "/static/names.js";
import { _ } from "/static/text.js";

await stylesheet(new URL("top.css", import.meta.url));

const COLUMN = 33;
const BESIDE_THE_COLUMNS = 384;
const HEADING = 48;
const ROWS = 6;
const FACES = [1, 2, 3, 4, 5, 6];

export const keyGroups = { face: { label: _("Guess") } };

function guesses(view, columns) {
  const rolls = view.sheet.slice(-columns);
  const blanks = Array.from({ length: columns - rolls.length }, () => h("td"));
  const cell = (row, style, content) =>
    h("td", { key: row.round, class: ["rolled", style] }, content);
  const result = (row) =>
    cell(row, "", [dieFace(row.detail.result), h("span", { class: "unseen" }, row.detail.result)]);
  const player = ({ number }) => {
    const { hits = 0, luck = 0 } = view.scene?.players.find(({ seat }) => seat === number) ?? {};
    const guess = (row) => {
      const face = row.detail.guesses[number];
      return cell(row, face === row.detail.result && "hit", h("span", {}, face ?? "–"));
    };
    const totals = [h("td", {}, h("b", {}, hits)), h("td", {}, luck.toFixed(1))];
    return h(
      "tr",
      { "data-seat": number },
      h("th", {}, nameOf(view, number)),
      rolls.map(guess),
      blanks.map(() => h("td")),
      totals,
    );
  };
  return h(
    "table",
    {},
    h(
      "tr",
      {},
      h("th", {}, _("Result")),
      rolls.map(result),
      blanks,
      h("td", {}, _("Hits")),
      h("td", { title: _("The hits that one in six would give") }, _("Luck")),
    ),
    view.joined.map(player),
  );
}

function plot(counts) {
  const most = Math.max(4, ...counts);
  const bar = (face) => {
    const count = counts[face - 1];
    return h(
      "li",
      { "aria-label": _("{count} of face {face}", { count, face }) },
      count || "",
      h("i", { style: { "--share": count / most } }),
      dieFace(face),
    );
  };
  return h("ol", {}, FACES.map(bar));
}

export function cloth({ view, width, height }) {
  const columns = Math.floor((width - BESIDE_THE_COLUMNS) / COLUMN);
  const joined = view.seats.filter((seat) => seat.joined);
  return h(
    "div",
    {
      class: "die-sheet",
      style: {
        "--row": `${Math.min(52, (height - HEADING) / Math.max(ROWS, joined.length + 1))}px`,
      },
    },
    h(
      "section",
      {},
      h("h2", {}, _("Guess and Result")),
      guesses({ ...view, joined }, columns),
      !joined.length && h("p", {}, _("Each player guesses the next roll. Can anyone beat luck?")),
    ),
    h("section", {}, h("h2", {}, _("Faces rolled")), plot(view.scene?.faces ?? FACES.map(() => 0))),
  );
}

/** @param {import("/static/types.js").DieGameView} view */
export function belongings({ scene, phase }, { number }) {
  const answered = phase === "guess" && scene.players.find(({ seat }) => seat === number)?.answered;
  return answered && h("span", { class: "tag gold" }, _("Answered"));
}
