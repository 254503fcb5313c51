// The networks near the table, and joining one.

/** @import { JudgePage } from "./parts.js" */
/** @import { NearbyNetwork, WifiState } from "../types.js" */

import { icon } from "../art.js";
import { allowed } from "../at-the-table.js";
import { h, svg } from "../dom.js";
import { button, problem } from "../page.js";
import { _ } from "../text.js";
import { fetchFrom } from "../transfer.js";
import { quietButton } from "./parts.js";

const LOOK_EVERY_MS = 2000;

/** @type {WifiState | null} */
let state = null;
let unavailable = "";
let watching = false;
/**
 * The network whose form is open. One with no name is typed in.
 * @type {{name: string, open: boolean} | null}
 */
let chosen = null;
let passwordShown = false;
let sending = false;
let refusal = "";
/**
 * What to do now that the table is changing networks, and perhaps leaving this page behind.
 * @type {string[]}
 */
let nextSteps = [];

/** @param {JudgePage} page */
export function wifiPart(page) {
  if (!watching) watch(page);
  if (!state) return h("p", { class: "blank" }, unavailable || "…");
  if (nextSteps.length > 0) {
    const [heading, ...steps] = nextSteps;
    return h(
      "section",
      { class: "felt column now", key: "changing", role: "status" },
      h("h2", {}, heading),
      steps.map((step) => h("p", {}, step)),
    );
  }
  return [
    h(
      "section",
      { class: "felt column now", key: "state" },
      h("h2", {}, state.connection),
      problem(state.problem),
    ),
    chosen ? form(page) : networks(page),
  ];
}

/** @param {JudgePage} page */
async function watch(page) {
  watching = true;
  for (let query = { scan: "" }; location.hash === "#table/wifi"; query = undefined) {
    const { body, error = "" } = await fetchFrom("/judge/wifi", { query });
    [state, unavailable] = [body ?? state, error];
    if (body && !body.busy && !sending) nextSteps = [];
    page.redraw();
    await new Promise((done) => setTimeout(done, LOOK_EVERY_MS));
  }
  [watching, chosen] = [false, null];
}

/** @param {JudgePage} page */
function networks(page) {
  /** @param {typeof chosen} network */
  const choose = (network) => () => {
    [chosen, refusal, passwordShown] = [network, "", false];
    page.redraw();
  };
  /** @param {NearbyNetwork} network */
  const row = ({ name, signal, security, joined }) =>
    h(
      "li",
      { key: name },
      h(
        "button",
        {
          class: "button quiet",
          type: "button",
          disabled: joined || security === "unsupported",
          onclick: choose({ name, open: security === "open" }),
        },
        strength(signal),
        h(
          "span",
          { class: "who" },
          h("bdi", {}, name),
          joined && h("small", {}, _("Connected")),
          security === "unsupported" && h("small", {}, _("The table cannot join this kind")),
        ),
        security !== "open" && icon("lock"),
      ),
    );
  const scan = () => fetchFrom("/judge/wifi", { query: { scan: "" } });
  return h(
    "section",
    { class: "panel column", key: "networks" },
    h("h2", {}, _("Join a network"), state.scanning && h("small", {}, _("Looking…"))),
    h("ul", { class: "column networks" }, state.nearby.map(row)),
    state.hotspot &&
      h("p", { class: "hint" }, _("This list is from just before the table’s own Wi-Fi started.")),
    problem(refusal),
    quietButton("plus", _("Another network…"), choose({ name: "", open: false })),
    !state.hotspot && quietButton("redo", _("Look again"), scan),
    state.may_search && quietButton("redo", _("Try known networks"), () => search(page)),
  );
}

/** @param {number} signal From 0 to 100. */
const strength = (signal) =>
  svg(
    "svg",
    {
      class: "strength",
      viewBox: "0 0 16 16",
      role: "img",
      "aria-label": _("Signal: {percent} %", { percent: signal }),
    },
    [0, 1, 2, 3].map((bar) =>
      svg("path", { d: `M${2 + 4 * bar} 14v-${3 + 3 * bar}`, class: signal > 25 * bar && "lit" }),
    ),
  );

/** @param {JudgePage} page */
function form(page) {
  const asTyped = { autocomplete: "off", autocapitalize: "none", autocorrect: "off" };
  /** @param {string} label @param {object} attributes */
  const field = (label, attributes) =>
    h("label", {}, label, h("input", { ...asTyped, spellcheck: "false", ...attributes }));
  /** @param {Event & {target: HTMLInputElement}} event */
  function onchange({ target }) {
    passwordShown = target.checked;
    page.redraw();
  }
  function cancel() {
    [chosen, refusal] = [null, ""];
    page.redraw();
  }
  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
  function onsubmit(event) {
    event.preventDefault();
    const typed = new FormData(event.currentTarget);
    join(page, chosen.name || String(typed.get("name")), String(typed.get("password") ?? ""));
  }
  return h(
    "form",
    { class: "panel column", key: "form", onsubmit },
    h("h2", {}, h("bdi", {}, chosen.name || _("Another network"))),
    !chosen.name && field(_("Its name"), { name: "name", required: true }),
    !chosen.open && [
      field(_("Password"), { name: "password", type: passwordShown ? "text" : "password" }),
      h(
        "label",
        { class: "beside" },
        _("Show what I type"),
        h("input", { type: "checkbox", onchange }),
      ),
    ],
    problem(refusal),
    h("button", { class: "button brass", disabled: sending }, icon("wifi"), _("Join this network")),
    button(null, _("Cancel"), cancel, { class: "button quiet" }),
  );
}

/**
 * @param {JudgePage} page
 * @param {string} name
 * @param {string} password
 */
const join = (page, name, password) =>
  change(page, "/judge/wifi/join", JSON.stringify({ name, password }), [
    _("The table is joining {network}.", { network: name }),
    _("When its display shows a new code, put this phone on that network and scan the code."),
    _("If it fails, the table is back here within a minute, and says why."),
  ]);

/** @param {JudgePage} page */
const search = (page) =>
  change(page, "/judge/wifi/search", "", [
    _("The table is trying the networks that it knows."),
    _("When its display shows a new code, put this phone on that network and scan the code."),
    _("If it finds none, its own Wi-Fi comes back."),
  ]);

/**
 * @param {JudgePage} page
 * @param {string} path
 * @param {string} request
 * @param {string[]} steps
 */
async function change(page, path, request, steps) {
  if (sending) return;
  [sending, refusal] = [true, ""];
  page.redraw();
  let reply = await fetchFrom(path, { post: request, query: { check: "" } });
  if (!reply.error && (await allowed(page, "wifi"))) {
    reply = await fetchFrom(path, { post: request });
    if (!reply.error) [chosen, nextSteps] = [null, steps];
  }
  [sending, refusal] = [false, reply.error ?? ""];
  page.redraw();
}
