// The people whom the table knows: renaming, merging and removing them, and their pieces.

/** @import { KnownPerson, PeopleList } from "../types.js" */
/** @import { JudgePage } from "./parts.js" */

import { badge, icon } from "../art.js";
import { allowed } from "../at-the-table.js";
import { confirmed } from "../confirm.js";
import { h } from "../dom.js";
import { NAME_LIMIT } from "../names.js";
import { button } from "../page.js";
import { SEATS } from "../seats.js";
import { _, language, ngettext } from "../text.js";
import { quietButton, select, smallButton } from "./parts.js";

/** @type {PeopleList} */
let listed = { people: [], more: 0 };
let search = "";
let sought = "";
/** @type {KnownPerson | null} */
let opened = null;
/** Whether the list is asking whom to merge the opened person into. */
let merging = false;

/** @param {JudgePage} page */
export function peopleTab(page) {
  fetchPeople(page);
  return opened && !merging ? person(page) : list(page);
}

/** @param {JudgePage} page */
async function fetchPeople(page) {
  const wanted = [page.connection.open, page.info.people, search].join();
  if (wanted === sought) return;
  sought = wanted;
  const { result } = await page.request("listpeople", { search });
  if (!result || wanted !== sought) return;
  listed = result;
  page.redraw();
}

/** @type {(page: JudgePage, next: KnownPerson | null, merge?: boolean) => void} */
function show(page, next, merge = false) {
  [opened, merging] = [next, merge];
  if (merge) search = "";
  page.redraw();
  scrollTo(0, 0);
}

/** @type {(page: JudgePage, warning: any, what: string, fields?: object) => Promise<void>} */
async function change(page, warning, what, fields = {}) {
  const order = { person: opened.id, ...fields };
  if (warning && !(await confirmed(warning))) return;
  if ((await allowed(page)) && (await page.ask(what, order))) show(page, null);
}

/** @param {KnownPerson} known */
function lastPlayed({ last_played }) {
  if (last_played === null) return _("No plays yet");
  const date = new Date(last_played * 1000).toLocaleDateString(language, { dateStyle: "medium" });
  return _("Last played {date}", { date });
}

/** @param {JudgePage} page */
function list(page) {
  const oninput = (/** @type {any} */ event) => {
    search = event.target.value;
    page.redraw();
  };
  const row = (/** @type {KnownPerson} */ each) => {
    const { name } = each;
    return h(
      "li",
      { key: each.id },
      h("span", { class: "who" }, h("bdi", {}, name), h("small", {}, lastPlayed(each))),
      each.piece && badge(each.piece),
      merging
        ? smallButton("confirm", null, _("Merge into {name}", { name }), () => merge(page, each))
        : smallButton("correct", null, _("Edit {name}", { name }), () => show(page, each)),
    );
  };
  const people = listed.people.filter((each) => each.id !== opened?.id);
  const nobody = search
    ? _("Nobody has such a name.")
    : _("People appear here when they sit down.");
  const more = ngettext(
    "{count} more. Search to find them.",
    "{count} more. Search to find them.",
    listed.more,
  );
  return h(
    "section",
    { class: "panel column", key: "list" },
    h("h2", {}, merging ? _("Who is {name} really?", { name: opened.name }) : _("People")),
    h("label", {}, _("Search"), h("input", { type: "search", value: search, oninput })),
    h("ul", { class: "lines" }, people.map(row)),
    people.length === 0 && h("p", { class: "blank" }, nobody),
    listed.more > 0 && h("p", { class: "hint" }, more),
    merging && quietButton("back", _("Back"), () => show(page, opened)),
  );
}

/** @type {(page: JudgePage, into: KnownPerson) => Promise<void>} */
function merge(page, into) {
  const names = { name: opened.name, other: into.name };
  const warning = {
    question: _("Merge {name} into {other}?", names),
    loss: _("All plays of {name} then count for {other}. This cannot be undone.", names),
    action: _("Merge them"),
  };
  return change(page, warning, "mergepeople", { into: into.id });
}

/** @param {JudgePage} page */
function person(page) {
  const { name, piece } = opened;
  function onsubmit(/** @type {any} */ event) {
    event.preventDefault();
    const { player, owns } = event.currentTarget.elements;
    const warning = player.value !== name && {
      question: _("Rename {name} to {other}?", { name, other: player.value }),
      loss: _("All their past plays show the new name too."),
      action: _("Rename"),
    };
    change(page, warning, "editperson", { name: player.value, piece: Number(owns.value) || null });
  }
  const removal = {
    question: _("Remove {player}?", { player: name }),
    loss: _("Their plays stay in the history, with no name. This cannot be undone."),
    action: _("Remove"),
  };
  const pieces = SEATS.map((number) => [number, _("Piece {number}", { number })]);
  const field = { name: "player", value: name, maxlength: NAME_LIMIT, dir: "auto" };
  return [
    h(
      "form",
      { class: "panel column", key: opened.id, onsubmit },
      h("h2", {}, h("bdi", { class: "clipped" }, name)),
      h("label", {}, _("Name"), h("input", field)),
      h(
        "label",
        {},
        _("Their piece"),
        select({ name: "owns" }, [[0, _("None")], ...pieces], piece),
      ),
      h("button", { class: "button brass" }, icon("confirm"), _("Save")),
    ),
    quietButton("team", _("Merge into somebody else…"), () => show(page, opened, true)),
    quietButton("erase", _("Remove this person…"), () => change(page, removal, "removeperson")),
    button("back", _("Back"), () => show(page, null)),
  ];
}
