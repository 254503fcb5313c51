// Asks for the code that the table shows. Its QR code brings that along after "#".

import { h, render } from "../dom.js";
import { _, language } from "../text.js";

const DIGITS = 6;
const wanted = new URLSearchParams(location.search).get("to");
const onwards = ["scoreboard", "judge", "history"].includes(wanted) ? `/${wanted}` : "/seat";

const problem = h("p", { class: "problem", role: "alert" });
const field = h("input", {
  inputmode: "numeric",
  autocomplete: "off",
  maxlength: 16,
  autofocus: true,
  required: true,
});
let trying = false;

async function join() {
  if (trying) return;
  trying = true;
  const request = { method: "POST", body: field.value };
  const reply = await fetch(`/join?language=${language}`, request).catch(() => null);
  trying = false;
  if (reply?.ok && navigator.cookieEnabled) return location.replace(onwards);
  if (!reply) problem.textContent = _("The table does not answer. Are you on its Wi-Fi?");
  else if (!reply.ok) problem.textContent = await reply.text();
  else problem.textContent = _("Allow cookies for this page, so that the table can know you.");
  field.select();
}

/** Scanning a code while this page is open changes only what follows "#". */
function useScannedCode() {
  const scanned = location.hash.slice(1);
  history.replaceState(null, "", location.pathname + location.search);
  if (!/^\d+$/.test(scanned)) return;
  field.value = scanned;
  join();
}

function onsubmit(event) {
  event.preventDefault();
  join();
}

field.oninput = () => field.value.replace(/\D/g, "").length === DIGITS && join();
document.title = `${_("Welcome to the table")} · Tablekeeper`;
render(
  document.getElementById("page"),
  h(
    "main",
    { class: "column narrow" },
    h(
      "header",
      { class: "masthead" },
      h("img", { src: "/static/icon.svg", alt: "" }),
      h("h1", {}, _("Welcome to the table")),
    ),
    h(
      "form",
      { class: "felt column door", onsubmit },
      h("label", {}, _("Type the code on the table’s display"), field),
      problem,
      h("button", { class: "button brass" }, _("Come in")),
    ),
    h(
      "p",
      { class: "hint" },
      _("No code there? Ask a player to show it on their phone, or hold the table’s menu button."),
    ),
  ),
);
addEventListener("hashchange", useScannedCode);
useScannedCode();
