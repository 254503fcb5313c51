// The addresses of the history's pages, such as #/person/ID, and what the table sends for them.

/** @import { Page } from "../page.js" */

import { fetchFrom } from "../transfer.js";

const ROOT = { "/judge": "#history/", "/history": "#/" }[location.pathname] ?? "/history#/";
const MOST_KEPT = 40;

/** @typedef {Record<string, string | number>} Query */

/** @param {Query} query */
const given = (query) => Object.fromEntries(Object.entries(query).filter(([, value]) => value));

/** @param {Query} query */
function queryText(query) {
  const text = String(new URLSearchParams(/** @type {any} */ (given(query))));
  return text && `?${text}`;
}

/**
 * @param {string} name
 * @param {string | number} [id]
 * @param {Query} [query]
 */
export const address = (name, id = "", query = {}) =>
  `${ROOT}${name}${id && `/${id}`}${queryText(query)}`;

export function whereAmI() {
  const [path, query] = location.hash.split("?");
  const [, name = "plays", id = ""] = path.split("/");
  return {
    name,
    id: encodeURIComponent(id),
    query: Object.fromEntries(new URLSearchParams(query)),
  };
}

/**
 * Resolves to {body} or to {error}.
 * @param {string} path
 * @param {Query} [query]
 * @param {object} [change] To post.
 */
export const request = (path, query = {}, change = undefined) =>
  fetchFrom(`/history/${path}`, { query: given(query), post: JSON.stringify(change) });

const replies = new Map();
let moment = 0;
let stateOfPlay = "";

/** Has all that is shown fetched again. */
export const refresh = () => moment++;
addEventListener("hashchange", refresh);

/**
 * The latest reply from a path, or {} until there is one. It is fetched again when a result may
 * have changed, but not at each step of a game, and the page is then drawn anew.
 * @param {Page} page
 * @param {string} path
 * @param {Query} [query]
 * @returns {{body?: any, error?: string, stale?: boolean}}
 */
export function latest(page, path, query = {}) {
  const { match, phase, revision } = page.view;
  const now = JSON.stringify([match, phase === "over" && revision, page.connection.open]);
  if (now !== stateOfPlay) refresh();
  stateOfPlay = now;
  const key = path + queryText(query);
  const entry = replies.get(key) ?? {};
  replies.delete(key);
  replies.set(key, entry);
  if (replies.size > MOST_KEPT) replies.delete(replies.keys().next().value);
  if (entry.moment !== moment && !entry.loading) {
    Object.assign(entry, { moment, loading: true });
    request(path, query).then((reply) => {
      Object.assign(entry, { reply, loading: false });
      page.redraw();
    });
  }
  return { ...entry.reply, stale: entry.loading };
}
