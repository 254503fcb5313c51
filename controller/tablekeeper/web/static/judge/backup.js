// Downloading a backup, and restoring one.

/** @import { JudgePage } from "./parts.js" */
/** @import { Restored } from "../types.js" */

import { allowed } from "../at-the-table.js";
import { confirmed } from "../confirm.js";
import { h } from "../dom.js";
import { button, problem } from "../page.js";
import { _ } from "../text.js";
import { fetchFrom, saveFrom } from "../transfer.js";

const LARGEST_FILE = 200e6;

/** @type {"" | "backup" | "restore"} */
let busy = "";
let failures = { backup: "", restore: "" };
/** @type {Restored | null} */
let restored = null;

/** @param {JudgePage} page */
export function backupPart(page) {
  const chooser = () => document.getElementById("backup-file");
  /** @param {Event & {target: HTMLInputElement}} event */
  function onchange({ target }) {
    const [file] = target.files;
    target.value = ""; // so that the same file can be chosen again
    if (file) restore(page, file);
  }
  return [
    restored && result(restored),
    h(
      "section",
      { class: "panel column", key: "backup" },
      h("h2", {}, _("Backup")),
      h("p", {}, _("One file with the people, games, plays and settings, and no password.")),
      problem(failures.backup),
      button(busy === "backup" ? "wait" : "download", _("Download a backup"), () => backUp(page), {
        class: "button brass",
        disabled: Boolean(busy),
      }),
    ),
    h(
      "section",
      { class: "panel column", key: "restore" },
      h("h2", {}, _("Restore")),
      h("p", {}, _("A backup replaces all that the table has stored. Its settings stay.")),
      h("input", { type: "file", id: "backup-file", hidden: true, onchange }),
      problem(failures.restore),
      button(
        busy === "restore" ? "wait" : "undo",
        busy === "restore" ? _("Restoring…") : _("Choose a backup…"),
        () => chooser().click(),
        { class: "button quiet", disabled: Boolean(busy) },
      ),
    ),
  ];
}

/** @param {Restored} restored */
function result({ plays, people, settings, missing_games }) {
  /** @param {Restored["settings"][0]} difference */
  const row = ({ setting, here, in_the_backup }) =>
    h(
      "li",
      { key: setting },
      h("code", {}, setting),
      h("small", {}, _("This table"), ": ", h("code", {}, here || "–")),
      h("small", {}, _("The backup"), ": ", h("code", {}, in_the_backup || "–")),
    );
  return h(
    "section",
    { class: "felt column now", key: "restored", role: "status" },
    h("h2", {}, _("The backup is restored.")),
    h("p", {}, _("Plays: {plays}. People: {people}.", { plays, people })),
    missing_games.length > 0 &&
      h("p", {}, _("These games must be installed: {games}.", { games: missing_games.join(", ") })),
    settings.length > 0 && [
      h("p", {}, _("These settings differ, and were not changed:")),
      h("ul", { class: "stacked" }, settings.map(row)),
    ],
  );
}

/**
 * @param {JudgePage} page
 * @param {typeof busy} what
 * @param {() => Promise<string>} job Resolves to what went wrong.
 */
async function work(page, what, job) {
  [busy, failures] = [what, { backup: "", restore: "" }];
  page.redraw();
  failures[what] = await job();
  busy = "";
  page.redraw();
}

/** @param {JudgePage} page */
const backUp = (page) =>
  work(page, "backup", async () => ((await allowed(page)) ? saveFrom("/judge/backup") : ""));

/**
 * @param {JudgePage} page
 * @param {File} file
 */
const restore = (page, file) =>
  work(page, "restore", async () => {
    restored = null;
    if (file.size > LARGEST_FILE) return _("That file is over 200 MB, which is too large.");
    const warning = {
      question: _("Restore {file}?", { file: file.name }),
      loss: _("It replaces the people, games and plays on the table, and the game in play."),
      action: _("Restore it"),
    };
    if (!(await confirmed(warning)) || !(await allowed(page, "restore"))) return "";
    const { body = null, error = "" } = await fetchFrom("/judge/restore", { post: file });
    restored = body;
    if (restored) scrollTo(0, 0);
    return error;
  });
