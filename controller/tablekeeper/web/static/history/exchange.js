// The ways in and out: importing a file, after a look at what it would do, and the exports.

/** @import { Page } from "../page.js" */
/** @import { ImportState, Report, Tally } from "../types.js" */

import { icon } from "../art.js";
import { allowed } from "../at-the-table.js";
import { h } from "../dom.js";
import { button, link, problem } from "../page.js";
import { _, language } from "../text.js";
import { address, refresh, request } from "./addresses.js";
import { figure } from "./parts.js";

const LARGEST_FILE = 50_000_000;
const POLL_MS = 300;

/** @type {ImportState} The table's, but while the file is on its way. */
let state = null;
let error = "";
let asked = false;
let timer = 0;

/** @param {Page} page */
export function exchangePage(page) {
  if (page.you.not_judge) return problem(page.you.not_judge);
  if (!asked) follow(page, request("import"));
  asked = true;
  return [
    h(
      "section",
      { class: "panel column", "aria-live": "polite" },
      h("h2", {}, _("Import")),
      importing(page),
      problem(error || state?.error),
    ),
    h(
      "section",
      { class: "panel column" },
      h("h2", {}, _("Export")),
      h("p", { class: "hint" }, _("Every play, for BG Stats, for a spreadsheet or for a program.")),
      h(
        "div",
        { class: "row" },
        guardedDownload(page, "/api/history.bgsplay", "BG Stats"),
        exportLinks("/api/history"),
      ),
    ),
  ];
}

/** @type {(page: Page, href: string, label: string) => any} */
function guardedDownload(page, href, label) {
  const download = async () => (await allowed(page)) && h("a", { href, download: true }).click();
  return button("download", label, download, { class: "button quiet" });
}

/** @param {string} path */
export const exportLinks = (path) =>
  ["csv", "json"].map((form) =>
    h(
      "a",
      { class: "button quiet", href: `${path}.${form}`, download: true },
      icon("download"),
      form.toUpperCase(),
    ),
  );

/**
 * Shows the table's answer, and asks again for as long as it is at work.
 * @param {Page} page
 * @param {Promise<{body?: ImportState, error?: string}>} answer
 */
async function follow(page, answer) {
  const reply = await answer;
  clearTimeout(timer);
  state = reply.body ?? (state?.stage === "sending" ? null : state);
  error = reply.error ?? "";
  if (state?.stage === "reading" || state?.stage === "writing")
    timer = setTimeout(() => follow(page, request("import")), POLL_MS);
  if (state?.stage === "done") refresh();
  page.redraw();
}

/**
 * `fetch` cannot tell how much has been sent.
 * @param {Page} page
 * @param {File} file
 */
function upload(page, file) {
  const sender = new XMLHttpRequest();
  const show = (progress) => {
    state = { stage: "sending", name: file.name, progress, report: null, error: "" };
    page.redraw();
  };
  sender.upload.onprogress = ({ loaded, total }) => show(loaded / total);
  sender.open("PUT", `/history/import?${new URLSearchParams({ language, name: file.name })}`);
  sender.send(file);
  show(0);
  return new Promise((resolve) => {
    sender.onerror = () => resolve({ error: _("The table does not answer.") });
    sender.onload = () =>
      resolve(
        sender.status === 200 ? { body: JSON.parse(sender.response) } : { error: sender.response },
      );
  });
}

/** @param {Page} page */
function importing(page) {
  const { stage, name, progress, report } = state ?? {};
  const labels = {
    sending: _("Sending {name}…", { name }),
    reading: _("Reading {name}…", { name }),
    writing: _("Importing {name}…", { name }),
  };
  if (labels[stage]) return h("label", {}, labels[stage], h("progress", { value: progress }));
  const order = (what) => async () =>
    (await allowed(page)) && follow(page, request(`import/${what}`, {}, {}));
  if (stage === "preview" && report.changes)
    return [
      h("p", {}, _("This is what {name} would do. Nothing has changed yet.", { name })),
      reportOf(report),
      h(
        "div",
        { class: "row" },
        button(null, _("Cancel"), order("cancel"), { class: "button quiet" }),
        button("confirm", _("Import it"), order("confirm"), { class: "button brass" }),
      ),
    ];
  if (!report)
    return [
      h(
        "p",
        { class: "hint" },
        _(
          "Bring in a BG Stats export, a .bgsplay file, or the CSV of your collection on BoardGameGeek.",
        ),
      ),
      filePicker(page),
    ];
  const news = report.changes
    ? _("{name} is imported.", { name })
    : _("{name} has nothing new.", { name });
  return [
    h("p", { class: "honour" }, icon("confirm"), news),
    reportOf(report),
    link(address("plays"), "menu", _("See the plays")),
    report.copy && [
      h(
        "p",
        { class: "hint" },
        _("The table has kept a backup from before. Restore it to take this import back."),
      ),
      guardedDownload(page, "/history/import/copy", report.copy),
    ],
    filePicker(page),
  ];
}

/** @param {Page} page */
function filePicker(page) {
  async function onchange({ target }) {
    const [file] = target.files;
    if (!file) return;
    error = file.size > LARGEST_FILE ? _("It is over the limit of 50 MB.") : "";
    if (!error && (await allowed(page))) await follow(page, upload(page, file));
    target.value = "";
    page.redraw();
  }
  const input = h("input", { type: "file", class: "unseen", onchange });
  return h("label", { class: "button brass" }, icon("plus"), _("Choose a file"), input);
}

/** @param {Report} report */
function reportOf({ people, games, plays, remarks }) {
  const kinds = [
    [_("Plays"), plays],
    [_("People"), people],
    [_("Games"), games],
  ];
  const results = {
    added: _("New"),
    matched: _("Here already"),
    replaced: _("Replaced"),
    skipped: _("Skipped"),
  };
  const row = ([key, label]) =>
    (key === "added" || kinds.some(([, tally]) => tally[key])) &&
    h(
      "tr",
      {},
      h("th", { scope: "row" }, label),
      kinds.map(([, tally]) => h("td", {}, figure(tally[key] || null))),
    );
  const remark = ({ text, count, examples }) =>
    h(
      "li",
      {},
      h("b", {}, `${text}: ${figure(count)}`),
      h(
        "small",
        { class: "hint" },
        examples.map((each) => h("bdi", {}, each)),
        count > examples.length && "…",
      ),
    );
  const headings = kinds.map(([label]) => h("th", { scope: "col" }, label));
  return [
    h(
      "div",
      { class: "paper" },
      h(
        "table",
        {},
        h("thead", {}, h("tr", {}, h("td", {}), headings)),
        h("tbody", {}, Object.entries(results).map(row)),
      ),
    ),
    h("ul", { class: "remarks" }, remarks.map(remark)),
  ];
}
