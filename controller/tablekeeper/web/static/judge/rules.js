// The rules of each game on the shelf: a game's house rules, a preset, or one of the host's own.
// The address names it, as in `#rules/adigma` or `#rules/any/Five%20dice`. With `/new` after that,
// the form makes another one like it.

/** @import { JudgePage } from "./parts.js" */
/** @import { Refusal, Typed } from "./form.js" */
/** @import { FoundGame, GameForm } from "../types.js" */

import { icon } from "../art.js";
import { allowed } from "../at-the-table.js";
import { h } from "../dom.js";
import { button, link, problem, rulesAddress } from "../page.js";
import { remembered } from "../remembered.js";
import { shelf, spine } from "../shelf.js";
import { _ } from "../text.js";
import { fields, input, isAtFault, marked, valuesIn } from "./form.js";
import { afterAsking, quietButton } from "./parts.js";

const NAME = "@name";

/** What has been typed and not saved, by its form's address. Going back loses none of it. */
const drafts = remembered("tablekeeper-drafts", "sessionStorage");
/** @type {{address: string, version: number, form: GameForm | null, refusal: Refusal | null}} */
let open = null;

/** @type {(address: string) => Typed | undefined} */
const draftOf = (address) => drafts.get()?.[address];
/** @type {(address: string, typed?: Typed) => void} */
const setDraft = (address, typed) => drafts.set({ ...drafts.get(), [address]: typed });

/** @type {(page: JudgePage, game?: string, preset?: string, making?: string) => any} */
export function rulesTab(page, game, encoded = "", making = "") {
  if (!game) {
    open = null;
    return list(page);
  }
  const which = { game, preset: new URLSearchParams(`p=${encoded}`).get("p") || null };
  const address = rulesAddress(game, which.preset, Boolean(making));
  if (open?.address !== address) open = { address, version: -1, form: null, refusal: null };
  if (open.version !== page.view.shelf_version) fetchForm(page, which);
  return [
    link("#rules", "back", _("All games")),
    open.form ? form(page, which, Boolean(making)) : problem(open.refusal?.error),
  ];
}

/** @type {(page: JudgePage, which: object) => Promise<void>} */
async function fetchForm(page, which) {
  const asking = open;
  asking.version = page.view.shelf_version;
  const { result = null, error } = await page.request("showgame", which);
  asking.form = result;
  asking.refusal = error ? { error, path: [] } : (asking.refusal ?? result.refusal);
  page.redraw();
}

/** @param {JudgePage} page */
function list(page) {
  const row = (/** @type {FoundGame} */ each) => {
    const href = rulesAddress(each.game, each.preset);
    const note = draftOf(href) ? _("Not saved yet") : each.about;
    return h("a", { class: "button", href }, spine(page, each, note), icon("correct"));
  };
  const usual = page.view.games.find((game) => game.has_presets) ?? page.view.games[0];
  const blank = rulesAddress(usual.key, null, true);
  const named = ({ new_name: name }) =>
    button("plus", _("Make “{name}”", { name }), () => {
      setDraft(blank, { ...draftOf(blank), [NAME]: name });
      location.hash = blank;
    });
  return h(
    "section",
    { class: "panel column" },
    h("h2", {}, _("Games")),
    shelf(page, row, named),
    h("a", { class: "button brass", href: blank, key: "make" }, icon("plus"), _("Make a preset")),
  );
}

/** @type {(page: JudgePage, which: {game: string, preset: string | null}, making: boolean) => any} */
function form(page, which, making) {
  const { address, refusal } = open;
  const { label, name, settings, given, changed } = open.form;
  const typed = draftOf(address);
  const isHouseRules = !making && which.preset === null;
  const hasName = making || !given;
  const nameAtFault = refusal?.path?.[0] === NAME;
  const typedName = typed?.[NAME] ?? (making ? "" : name);

  function change(/** @type {Typed | undefined} */ next) {
    setDraft(address, Object.keys(next ?? {}).length > 0 ? next : undefined);
    open.refusal = null;
    page.redraw();
  }
  /** Resolves to the table's reply, if it agreed. */
  async function send(/** @type {string} */ what, /** @type {object} */ more = {}) {
    if (!isHouseRules && !making && !(await allowed(page))) return null;
    const reply = await page.request(what, { ...which, ...more });
    if (reply.error) {
      open.refusal = { error: reply.error, path: reply.path };
      page.say(_("Not saved."), "refused");
      setTimeout(showRefusal, 50);
      return null;
    }
    change(undefined);
    page.say(_("Saved for the next game."));
    if (!isHouseRules) location.hash = "#rules";
    return reply;
  }
  async function onsubmit(/** @type {SubmitEvent} */ event) {
    event.preventDefault();
    const thenChoose = event.submitter?.getAttribute("value") === "choose";
    const rules = valuesIn(settings, draftOf(address) ?? {});
    const name = hasName ? (draftOf(address)?.[NAME] ?? typedName) : "";
    const reply = await (isHouseRules
      ? send("houserules", { changes: rules })
      : send(making ? "addgame" : "changegame", { name, rules }));
    if (reply && thenChoose) page.ask("choose", { ...which, preset: reply.result ?? which.preset });
  }

  const title = making ? _("Make a preset") : label;
  const state = typed ? _("Not saved yet") : isHouseRules && _("House rules");
  const isShownAbove = nameAtFault || settings.some((each) => isAtFault(each, refusal));
  const discard = {
    question: _("Drop what you have typed?"),
    loss: _("The form goes back to what was saved."),
    action: _("Drop it"),
  };
  const remove = given
    ? {
        question: _("Go back to the table’s settings?"),
        loss: _("This game’s house rules are lost, with whatever you have typed here."),
        action: _("Drop the house rules"),
      }
    : {
        question: _("Delete “{name}”?", { name: label }),
        loss: _("Its rules are lost. Its plays stay in the history."),
        action: _("Delete"),
      };
  const removing = () => (isHouseRules ? send("houserules", { changes: {} }) : send("removegame"));
  return h(
    "form",
    { class: "panel column", key: address, onsubmit },
    h("h2", {}, h("bdi", {}, title), h("small", {}, state)),
    hasName &&
      h(
        "label",
        { key: NAME },
        _("Name"),
        input(
          typedName,
          (text) => change({ ...draftOf(address), [NAME]: text }),
          marked(nameAtFault),
        ),
      ),
    nameAtFault && problem(refusal.error, "refusal"),
    settings.length === 0 && h("p", { class: "blank" }, _("This game has no settings.")),
    fields(settings, typed ?? {}, refusal, change),
    refusal && !isShownAbove && problem(refusal.error, "refusal"),
    h(
      "div",
      { class: "row", key: "save" },
      h("button", { class: "button brass" }, icon("confirm"), _("Save")),
      page.view.phase === "lobby" &&
        h("button", { class: "button", value: "choose" }, icon("start"), _("Save and choose")),
    ),
    typed &&
      quietButton(
        "back",
        _("Cancel"),
        afterAsking(discard, () => change(undefined)),
      ),
    !making && [
      !isHouseRules && boxButton(page, open.form),
      link(rulesAddress(which.game, which.preset, true), "plus", _("Make a preset like this")),
      changed &&
        quietButton(
          given ? "undo" : "erase",
          given ? _("Back to the table’s settings…") : `${_("Delete")}…`,
          afterAsking(remove, removing),
        ),
    ],
  );
}

/** @type {(page: JudgePage, form: GameForm) => any} */
function boxButton(page, { game, preset, box }) {
  const { can_enrol, enrolling, boxes } = page.info;
  const enrol = (/** @type {string | null} */ preset) => () =>
    page.ask("enrolbox", { game, preset });
  if (enrolling === box) {
    return [
      h("p", { role: "status" }, _("Stick a tag on the game's box, and tap it on any pad.")),
      quietButton("back", _("Cancel"), enrol(null)),
    ];
  }
  const words = boxes.includes(box) ? _("Another tag") : _("Tag its box");
  return can_enrol && quietButton("code", words, enrol(preset));
}

function showRefusal() {
  const field = document.querySelector("[aria-invalid=true]");
  if (field instanceof HTMLElement) field.focus({ preventScroll: true });
  document.getElementById("refusal")?.scrollIntoView({ block: "center" });
}
