// Sending to the table by HTTP, and saving a file from it.

import { h } from "../dom.js";
import { _, language } from "../text.js";
import { download } from "./parts.js";

/**
 * Resolves to the table's JSON as {body}, or to {error}.
 * @param {string} path
 * @param {BodyInit} body
 * @param {Record<string, string>} query
 */
export async function post(path, body = "", query = {}) {
  try {
    const address = `${path}?${new URLSearchParams({ language, ...query })}`;
    const reply = await fetch(address, { method: "POST", body });
    return reply.ok ? { body: await reply.json() } : { error: await reply.text() };
  } catch {
    return { error: _("The table does not answer.") };
  }
}

/**
 * Saves it under the name that the table gives. Resolves to why it could not, or else to "".
 * @param {string} path
 */
export async function saveFrom(path) {
  /** @param {Response} reply */
  async function save(reply) {
    const href = URL.createObjectURL(await reply.blob());
    const [, name] = reply.headers.get("content-disposition").split('"');
    h("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  }
  const { error = "" } = await download(path, {}, save);
  return error;
}
