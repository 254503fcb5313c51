// The addresses of the history's pages, such as #/person/ID, and what the table sends for them.

/** @import { Page } from "../page.js" */

import { _, language } from "../text.js";

const ROOT = { "/judge": "#history/", "/history": "#/" }[location.pathname] ?? "/history#/";
const MOST_KEPT = 40;

/** @typedef {Record<string, string | number>} Query */

/** @param {Query} query */
function queryText(query) {
  const given = Object.entries(query).filter(([, value]) => value);
  const text = String(new URLSearchParams(given.map(([key, value]) => [key, String(value)])));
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
export async function request(path, query = {}, change = undefined) {
  const options = change && { method: "POST", body: JSON.stringify(change) };
  try {
    const reply = await fetch(`/history/${path}${queryText({ language, ...query })}`, options);
    return reply.ok ? { body: await reply.json() } : { error: await reply.text() };
  } catch {
    return { error: _("The table does not answer.") };
  }
}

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
