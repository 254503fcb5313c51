// Asking the table by plain HTTP, and saving a file from it.

import { h } from "./dom.js";
import { _, language } from "./text.js";

/**
 * Resolves to {body}, which is the reply's JSON unless `read` takes something else, or to {error}.
 * With something to `post`, it is a POST.
 * @param {string} path
 * @param {{query?: object, post?: BodyInit, read?: (reply: Response) => Promise<any>}} how
 * @returns {Promise<{body?: any, error?: string}>}
 */
export async function fetchFrom(path, { query, post, read = (reply) => reply.json() } = {}) {
  const address = `${path}?${new URLSearchParams({ language, ...query })}`;
  try {
    const reply = await fetch(address, post === undefined ? {} : { method: "POST", body: post });
    return reply.ok ? { body: await read(reply) } : { error: await reply.text() };
  } catch {
    return { error: _("The table does not answer.") };
  }
}

/**
 * Saves a reply under the name that the table gives, and resolves to its headers.
 * @param {Response} reply
 */
export async function save(reply) {
  const href = URL.createObjectURL(await reply.blob());
  const [, name] = reply.headers.get("content-disposition").split('"');
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
  return reply.headers;
}

/**
 * Resolves to why it could not be saved, or else to "".
 * @param {string} path
 */
export const saveFrom = async (path) => (await fetchFrom(path, { read: save })).error ?? "";
