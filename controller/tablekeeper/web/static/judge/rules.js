// House rules for the next game. The form follows the settings' own shape, and the table checks it.
// A game's `pages.js` may export `loadRulesEditor` to put an editor of its own in the form's place.

/** @import { JudgePage } from "./parts.js" */

import { SEATS } from "/static/seats.js";
import { icon } from "../art.js";
import { h } from "../dom.js";
import { _ } from "../text.js";
import { afterAsking, gameChooser, pinnedGame, problem, quietButton } from "./parts.js";

const BY_SEAT = ["extra_seconds"];

/** For each game, what has been typed and not saved, by the name of its field. */
const drafts = new Map();
/** For each game, why the table refused its draft: {error, path}. */
const refusals = new Map();
const editors = new Map();

const isGroup = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
const numberIn = (text) => (/^-?\d{1,9}$/.test(text.trim()) ? Number(text) : text);
const linesIn = (text) =>
  text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);

/** How each kind of setting is written in a field, and read back. */
function kindOf(usual) {
  if (typeof usual === "boolean") return { type: "checkbox", write: Boolean, read: Boolean };
  if (typeof usual === "number") return { type: "number", write: String, read: numberIn };
  if (!Array.isArray(usual))
    return { type: "text", write: (text) => text ?? "", read: (text) => text || usual };
  if (typeof usual[0] === "string")
    return { type: "lines", write: (lines) => lines.join("\n"), read: linesIn };
  const read = (text) =>
    text
      .split(/[\s,;]+/)
      .filter(Boolean)
      .map(numberIn);
  return { type: "text", write: (numbers) => numbers.join(", "), read };
}

/** Every setting, however deep it lies. `usual` is its value in the settings file. */
function settingsIn(file, changes = {}, above = []) {
  return Object.entries(file).flatMap(([key, usual]) => {
    const path = [...above, key];
    const noExtra = BY_SEAT.includes(key) && Object.fromEntries(SEATS.map((seat) => [seat, 0]));
    if (isGroup(usual)) return settingsIn({ ...noExtra, ...usual }, changes[key], path);
    const kind = kindOf(usual);
    return [{ path, name: path.join("."), usual, kind, saved: kind.write(changes[key] ?? usual) }];
  });
}

function changesIn(settings, draft) {
  const changes = {};
  for (const { path, name, usual, kind, saved } of settings) {
    const value = kind.read(draft[name] ?? saved);
    if (JSON.stringify(value) === JSON.stringify(usual)) continue;
    let group = changes;
    for (const key of path.slice(0, -1)) {
      group[key] ??= {};
      group = group[key];
    }
    group[path.at(-1)] = value;
  }
  return changes;
}

/** @param {JudgePage} page */
export function rulesTab(page, wanted) {
  const game = pinnedGame(page.view, "rules", wanted);
  const load = page.part(game).loadRulesEditor;
  if (load && !editors.has(game)) {
    editors.set(game, null);
    load().then((editor) => {
      editors.set(game, editor);
      page.redraw();
    });
  }
  const rules = houseRules(page, game);
  const editor = load ? editors.get(game)?.draw(page, rules) : form(page, game, rules);
  return [gameChooser(page.view, "rules", game), h("div", { class: "column", key: game }, editor)];
}

/**
 * All that an editor needs to know and do.
 * @param {JudgePage} page
 */
function houseRules(page, game) {
  const { info } = page;
  return {
    file: info.rules[game],
    changes: info.changes[game] ?? {},
    presets: info.presets[game],
    async save(changes) {
      const { error, path } = await page.request("houserules", { game, changes });
      if (error) page.say(_("Not saved."), "refused");
      else page.say(_("Saved for the next game."));
      return { error, path };
    },
    choose: (preset) => page.ask("choose", { game, preset }),
    boxes: info.boxes[game],
    canEnrol: info.can_enrol,
    enrolling: info.enrolling?.[0] === game ? info.enrolling[1] : null,
    enrolBox: (preset) => page.ask("enrolbox", { game, preset }),
    cancelBox: () => page.ask("enrolbox", { game, preset: null }),
  };
}

/** @param {JudgePage} page */
function form(page, game, rules) {
  const settings = settingsIn(rules.file, rules.changes);
  if (settings.length === 0)
    return h("p", { class: "panel blank" }, _("This game has no settings."));
  const draft = drafts.get(game) ?? {};
  const refusal = refusals.get(game);
  const atFault =
    refusal?.path?.length > 0 && settings.find(({ path }) => agree(path, refusal.path));
  const unsaved = settings.some(({ name, saved }) => name in draft && draft[name] !== saved);

  async function save(changes) {
    const reply = await rules.save(changes);
    refusals.set(game, reply.error && reply);
    if (reply.error) setTimeout(showRefusal, 50);
    else {
      drafts.delete(game);
    }
    page.redraw();
  }
  function oninput({ target }) {
    drafts.set(game, {
      ...drafts.get(game),
      [target.name]: target.type === "checkbox" ? target.checked : target.value,
    });
    refusals.delete(game);
    page.redraw();
  }
  function onsubmit(event) {
    event.preventDefault();
    save(changesIn(settings, drafts.get(game) ?? {}));
  }
  const reset = {
    question: _("Go back to the table’s settings?"),
    loss: _("This game’s house rules are lost, with whatever you have typed here."),
    action: _("Drop the house rules"),
  };
  const field = (setting) =>
    labelled(
      page.part(game),
      setting,
      draft[setting.name] ?? setting.saved,
      setting === atFault && refusal.error,
    );
  return h(
    "form",
    { class: "panel column", onsubmit, oninput },
    h(
      "h2",
      {},
      _("House rules"),
      h("small", {}, unsaved ? _("Not saved yet") : _("For the next game")),
    ),
    settings.map(field),
    refusal && !atFault && problem(refusal.error, "refusal"),
    h("button", { class: "button brass", key: "save" }, icon("confirm"), _("Save")),
    Object.keys(rules.changes).length > 0 &&
      quietButton(
        "undo",
        _("Back to the table’s settings…"),
        afterAsking(reset, () => save({})),
      ),
  );
}

/** Whether one path is the other, or lies inside it. */
const agree = (one, other) => one.every((key, index) => key === (other[index] ?? key));

function showRefusal() {
  const field = document.querySelector("[aria-invalid=true]");
  if (field instanceof HTMLElement) field.focus({ preventScroll: true });
  document.getElementById("refusal")?.scrollIntoView({ block: "center" });
}

function labelled(part, { path, name, kind }, value, error) {
  const fromKey = path
    .join(" ")
    .replaceAll("_", " ")
    .replace(/^./, (first) => first.toUpperCase());
  const [label, hint] = part.describeRule?.(path) ?? [fromKey];
  const about = { name, "aria-invalid": Boolean(error), "aria-describedby": error && "refusal" };
  const controls = {
    checkbox: () => h("input", { ...about, type: "checkbox", checked: value }),
    number: () => h("input", { ...about, inputmode: "numeric", value }),
    text: () => h("input", { ...about, value }),
    lines: () => h("textarea", { ...about, rows: 8, autocapitalize: "off" }, value),
  };
  const bySeat = BY_SEAT.includes(path.at(-2));
  return h(
    "div",
    { class: "setting", key: name },
    h(
      "label",
      { class: (kind.type === "checkbox" || bySeat) && "beside" },
      label,
      controls[kind.type](),
    ),
    error && problem(`“${label}” ${error}`, "refusal"),
    hint &&
      (!bySeat || path.at(-1) === String(SEATS.at(-1))) &&
      h("small", { class: "hint" }, hint),
  );
}
