// Finds one of any number of people or games, by a few of its letters.

/** @import { Page } from "../page.js" */
/** @import { Listed, Listing } from "../types.js" */

import { h } from "../dom.js";
import { button, problem } from "../page.js";
import { _ } from "../text.js";
import { address, latest } from "./addresses.js";
import { nothing, pager, playCount, waiting } from "./parts.js";

const SHOWN = 8;

/** What is typed in a search field, and the last list that the table found for it. */
export class Search {
  text = "";
  /** @type {Listing} */
  found = null;

  /** @param {"people" | "games" | "shelf"} list */
  constructor(list) {
    this.list = list;
  }

  /**
   * The old list stays in sight until the new one comes.
   * @param {Page} page
   */
  ask(page, query = {}) {
    const { body, error } = latest(page, this.list, { find: this.text.trim(), ...query });
    this.found = body ?? this.found;
    return { error, isCurrent: Boolean(body) };
  }

  /**
   * @param {Page} page
   * @param {string} label
   */
  field(page, label, attributes = {}) {
    const oninput = (event) => {
      this.text = event.target.value;
      page.redraw();
    };
    const about = { "aria-label": label, placeholder: label, autocomplete: "off", maxlength: 120 };
    return h("input", { type: "search", value: this.text, oninput, ...about, ...attributes });
  }
}

/**
 * With `mayBeNew`, a name that the table does not know can be picked too. Its id is null.
 * @param {Page} page
 * @param {Search} search
 * @param {object} how
 * @param {string} how.label
 * @param {(picked: {id: string | null, name: string, wins?: string}) => void} how.pick
 * @param {boolean} [how.mayBeNew]
 * @param {string[]} [how.except] The ids not to offer.
 */
export function chooser(page, search, { label, pick, mayBeNew = false, except = [] }) {
  const { error, isCurrent } = search.ask(page, { order: "latest" });
  const [all, name] = [search.found?.items ?? [], search.text.trim()];
  const items = all.filter(({ id }) => !except.includes(id)).slice(0, SHOWN);
  const named = (text) => all.filter((each) => each.name.toLowerCase() === text.toLowerCase());
  const isNew = mayBeNew && name && isCurrent && !named(name).length;
  const choose = (picked) => () => {
    search.text = "";
    pick(picked);
    page.redraw();
  };
  /** @param {Listed} item */
  const offer = (item) =>
    h(
      "button",
      { class: "button quiet", type: "button", key: item.id, onclick: choose(item) },
      h("bdi", { class: "clipped" }, item.name),
      named(item.name).length > 1 && h("small", {}, playCount(item.plays)),
    );
  function onkeydown(event) {
    if (event.key !== "Enter") return;
    event.preventDefault();
    const [exact] = named(name).filter((item) => items.includes(item));
    if (name && isCurrent && (exact || isNew)) choose(exact ?? { id: null, name })();
  }
  const add = () => button("plus", _("New: {name}", { name }), choose({ id: null, name }));
  return h(
    "div",
    { class: "chooser", role: "group", "aria-label": label, key: label },
    search.field(page, label, { onkeydown }),
    h("div", { class: "row" }, items.map(offer), isNew && add()),
    problem(error),
  );
}

/**
 * All people or games that have plays, in pages, the most played first.
 * @param {Page} page
 * @param {Search} search
 * @param {Record<string, string>} query
 * @param {{label: string, row: (item: Listed) => any}} how
 */
export function listPage(page, search, query, { label, row }) {
  const { error } = search.ask(page, { page: query.page });
  const { found } = search;
  if (error || !found) return waiting({ error });
  const turned = (number) => address(search.list, "", { page: number });
  return [
    (found.items.length > SHOWN || found.pages > 1 || Boolean(search.text)) &&
      search.field(page, label),
    found.items.length
      ? h("ul", { class: "panel links" }, found.items.map(row))
      : nothing(search.text ? _("Nothing is called that.") : _("No game has been played yet.")),
    pager(found, turned, [_("Previous page"), _("Next page")]),
  ];
}
