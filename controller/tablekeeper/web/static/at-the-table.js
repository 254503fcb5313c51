// Requests that somebody at the table may have to agree to, with a press.

/** @import { Page } from "./page.js" */

import { modal } from "./confirm.js";
import { _ } from "./text.js";

/**
 * Call this before whatever changes or hands out the lasting records. It asks at the table, unless
 * this device may already, and resolves to whether to go on. The last two purposes always ask.
 *
 *     if (await allowed(page)) page.ask("removeperson", { person });
 *
 * @param {Page} page
 * @param {"records" | "restore" | "wifi"} purpose
 */
export const allowed = async (page, purpose = "records") =>
  Boolean(await askTheTable(page, "allow", { purpose }));

/**
 * Sends a request, and waits for the press if the table asks for one. Resolves to the reply, or to
 * null once the user has been told why not.
 * @param {Page} page
 * @param {string} what
 * @param {object} fields
 */
export async function askTheTable(page, what, fields = {}) {
  const reply = await page.request(what, fields);
  if (reply.error) page.say(reply.error, "refused");
  return !reply.error && (!page.you.asking || (await agreed(page))) ? reply : null;
}

/** @param {Page} page */
async function agreed(page) {
  const answered = page.until(() => !page.you.asking);
  const waiting = modal({
    question: _("Now answer “Yes” on the table itself."),
    about: page.you.asking,
    until: answered,
  });
  if ((await waiting) !== "done") {
    page.request("withdraw");
    return false;
  }
  const { denied } = page.you;
  if (denied) await modal({ question: denied, dismiss: _("OK") });
  return !denied;
}
