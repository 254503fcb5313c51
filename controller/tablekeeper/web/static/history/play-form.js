// The Judge's form for a play that was made elsewhere, or that needs putting right.

/** @import { Page } from "../page.js" */
/** @import { PlayPage } from "../types.js" */

import { icon } from "../art.js";
import { allowed } from "../at-the-table.js";
import { h } from "../dom.js";
import { button, link, problem, toolButton } from "../page.js";
import { _ } from "../text.js";
import { address, latest, refresh, request } from "./addresses.js";
import { chooser, Search } from "./chooser.js";
import { waiting } from "./parts.js";
import { PlayDraft } from "./play-draft.js";

const WAYS = {
  highest: _("Highest score"),
  lowest: _("Lowest score"),
  chosen: _("No score, or the players say"),
  "co-op": _("Co-op"),
};

const [games, people] = [new Search("shelf"), new Search("people")];

/** @type {Map<string, PlayDraft>} By the play's number. A draft outlasts a slip of the Back button. */
const drafts = new Map();

/**
 * @param {Page} page
 * @param {string} number Empty for a new play.
 */
export function playForm(page, number) {
  if (page.you.not_judge) return problem(page.you.not_judge);
  if (!drafts.has(number)) {
    const reply = number ? latest(page, `plays/${number}`) : {};
    if (number && (!reply.body || reply.stale)) return waiting(reply);
    drafts.set(number, new PlayDraft(reply.body));
  }
  const draft = drafts.get(number);
  const cancel = link(number ? address("play", number) : address("plays"), null, _("Cancel"));
  async function onsubmit(event) {
    event.preventDefault();
    if (draft.saving || !(await allowed(page))) return;
    draft.saving = true;
    const { body, error } = await request(number ? `plays/${number}` : "plays", {}, draft.form());
    Object.assign(draft, { saving: false, error });
    if (body) {
      drafts.delete(number);
      refresh();
      location.replace(body.number ? address("play", body.number) : address("plays"));
    } else page.redraw();
  }
  return h(
    "form",
    { class: "column", onsubmit },
    h("h2", { class: "way" }, number ? _("Change this play") : _("Add a play")),
    h("section", { class: "panel column" }, gameFields(page, draft)),
    h("section", { class: "panel column" }, playerFields(page, draft)),
    h("section", { class: "panel column" }, otherFields(page, draft)),
    problem(draft.error),
    h(
      "div",
      { class: "halves" },
      h("span", { class: "row", onclick: () => drafts.delete(number) }, cancel),
      h("button", { class: "button brass" }, icon("confirm"), _("Save")),
    ),
  );
}

/**
 * A handler that changes the draft.
 * @param {Page} page
 * @param {(value: string) => unknown} change
 */
const editing = (page, change) => (event) => {
  change(event.target.value);
  page.redraw();
};

/**
 * @param {Page} page
 * @param {PlayDraft} draft
 */
function gameFields(page, draft) {
  const pick = (game) => draft.setGame(game);
  const option = ([value, label]) => h("option", { value, selected: value === draft.wins }, label);
  const another = editing(page, () => Object.assign(draft, { game: null }));
  const name = draft.game && h("bdi", { class: "clipped" }, draft.game.name);
  const onchange = editing(page, (wins) => Object.assign(draft, { wins }));
  return [
    h("h2", {}, _("Game")),
    draft.game
      ? [
          button("correct", name, another, { class: "button chosen" }),
          h(
            "label",
            {},
            _("Who wins"),
            h("select", { onchange }, Object.entries(WAYS).map(option)),
          ),
        ]
      : chooser(page, games, { label: _("Find or name a game"), pick, mayBeNew: true }),
  ];
}

/**
 * @param {Page} page
 * @param {PlayDraft} draft
 */
function playerFields(page, draft) {
  const except = draft.players.map((player) => player.person);
  const choose = (label, pick) => chooser(page, people, { label, pick, except, mayBeNew: true });
  const act = (change) => editing(page, change);
  function row(player) {
    const { name } = player;
    const isOpen = draft.replacing === player;
    const open = act(() => Object.assign(draft, { replacing: isOpen ? null : player }));
    return h(
      "li",
      { key: player.key },
      button(null, h("bdi", { class: "clipped" }, name), open, {
        class: "button quiet",
        "aria-expanded": String(isOpen),
      }),
      h("input", {
        value: player.score,
        inputmode: "decimal",
        autocomplete: "off",
        placeholder: "–",
        maxlength: 100,
        "aria-label": _("Score of {name}", { name }),
        oninput: act((score) => Object.assign(player, { score })),
      }),
      button(
        null,
        "±",
        act(() => draft.changeSign(player)),
        {
          class: "button quiet tool",
          "aria-label": _("Plus or minus for {name}", { name }),
          "data-quick": true,
        },
      ),
      toolButton(
        "crown",
        _("{name} won", { name }),
        act(() => draft.toggleWinner(player)),
        {
          "aria-pressed": String(draft.hasWon(player)),
          "data-quick": true,
        },
      ),
      isOpen && [
        choose(_("Who was it really?"), (person) => draft.replace(player, person)),
        button(
          "call-off",
          _("Take out of this play"),
          act(() => draft.remove(player)),
          {
            class: "button quiet whole",
          },
        ),
      ],
    );
  }
  const nobody = h("input", {
    type: "checkbox",
    checked: draft.nobodyWon,
    onchange: act(() => Object.assign(draft, { nobodyWon: !draft.nobodyWon })),
  });
  const undecided = draft.players.length > 0 && !draft.players.some((each) => draft.hasWon(each));
  return [
    h("h2", {}, _("Players"), h("small", {}, _("Score, and who won"))),
    h("ul", { class: "entries" }, draft.players.map(row)),
    undecided &&
      h(
        "label",
        { class: "tick-box" },
        nobody,
        draft.wins === "co-op" ? _("We lost") : _("Nobody won"),
      ),
    !draft.replacing && choose(_("Add a player"), (person) => draft.add(person)),
  ];
}

/**
 * @param {Page} page
 * @param {PlayDraft} draft
 */
function otherFields(page, draft) {
  const field = (key, label, attributes, tag = "input") => {
    const oninput = editing(page, (value) => Object.assign(draft, { [key]: value }));
    const text = tag === "textarea" && draft[key]; // which takes no notice of a `value`
    return h("label", {}, label, h(tag, { value: draft[key], oninput, ...attributes }, text));
  };
  return [
    field("date", _("When"), { type: "datetime-local", required: true }),
    h(
      "div",
      { class: "halves" },
      field("minutes", _("Minutes"), { inputmode: "numeric", maxlength: 6 }),
      field("place", _("Place"), { maxlength: 120 }),
    ),
    field("comment", _("Notes"), { rows: 2, maxlength: 4000 }, "textarea"),
  ];
}
