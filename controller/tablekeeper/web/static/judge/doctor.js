// The doctor's checks, and its report.

/** @import { JudgePage } from "./parts.js" */
/** @import { Finding } from "../types.js" */

import { icon } from "../art.js";
import { allowed } from "../at-the-table.js";
import { h } from "../dom.js";
import { button, problem } from "../page.js";
import { _, ngettext } from "../text.js";
import { fetchFrom, saveFrom } from "../transfer.js";

const VERDICTS = {
  failed: { picture: "warning", label: _("Failed") },
  note: { picture: "speech", label: _("Note") },
  ok: { picture: "confirm", label: _("OK") },
};

/** @type {Finding[] | null} */
let findings = null;
/** @type {"" | "checks" | "report"} */
let busy = "";
let failure = "";

/** @param {JudgePage} page */
export function doctorPart(page) {
  const disabled = Boolean(busy);
  const failed = findings?.filter(({ verdict }) => verdict === "failed").length;
  const summary = failed
    ? ngettext("{count} check failed.", "{count} checks failed.", failed)
    : _("No check failed.");
  const sorted = Object.keys(VERDICTS).flatMap(
    (wanted) => findings?.filter(({ verdict }) => verdict === wanted) ?? [],
  );
  return [
    h(
      "section",
      { class: "felt column now", key: "checks" },
      h(
        "h2",
        { "aria-live": "polite" },
        findings ? summary : _("The doctor checks every part, and says how to fix what fails."),
      ),
      problem(failure),
      button(busy === "checks" ? "wait" : "set-up", _("Run the checks"), () => examine(page), {
        class: "button brass",
        disabled,
      }),
    ),
    button(busy === "report" ? "wait" : "download", _("Download a report"), () => report(page), {
      class: "button quiet",
      key: "report",
      disabled,
    }),
    h("p", { class: "hint" }, _("The checks are in English. The report holds no password.")),
    findings && h("ul", { class: "panel stacked findings", key: "findings" }, sorted.map(row)),
  ];
}

/** @param {Finding} finding */
function row({ verdict, subject, text, fix }) {
  const { picture, label } = VERDICTS[verdict];
  return h(
    "li",
    { class: verdict },
    h(
      "b",
      {},
      h("span", { role: "img", "aria-label": label }, icon(picture)),
      h("span", { lang: "en" }, subject),
    ),
    h("span", { lang: "en" }, text),
    fix && h("small", { lang: "en" }, fix),
  );
}

/** @param {JudgePage} page */
async function examine(page) {
  [busy, failure, findings] = ["checks", "", null];
  page.redraw();
  const { body = null, error = "" } = await fetchFrom("/judge/doctor");
  [busy, failure, findings] = ["", error, body];
  page.redraw();
}

/** @param {JudgePage} page */
async function report(page) {
  [busy, failure] = ["report", ""];
  page.redraw();
  failure = (await allowed(page)) ? await saveFrom("/judge/doctor/report") : "";
  busy = "";
  page.redraw();
}
