// Where a host makes and changes presets, and gives a game's box a tag. The table checks each value.

import { icon } from "/static/art.js";
import { confirmed } from "/static/confirm.js";
import { h } from "/static/dom.js";
import { button } from "/static/page.js";
import { SEATS } from "/static/seats.js";
import { _ } from "/static/text.js";

const ORDERS = {
  clockwise: _("Clockwise"),
  free: _("Any order: a press takes the turn"),
  buzzer: _("Buzzer: the first press gets the turn"),
  together: _("No turns: everybody scores each round"),
};
const CLOCKS = {
  off: _("No clock"),
  turn: _("The same time for each turn"),
  save: _("Time for each turn, and keep the rest"),
  game: _("One time for the whole game"),
  up: _("Count the time used"),
};
const WINS = { highest: _("The highest score"), lowest: _("The lowest score") };
const LABELS = {
  presets: _("Name"),
  seconds: _("Seconds"),
  increment_seconds: _("Seconds gained each turn"),
  delay_seconds: _("Free seconds each turn"),
  extra_seconds: _("Extra seconds for some seats"),
  dice: _("Dice"),
  rolls: _("Rolls in a turn"),
  balanced: _("Balanced dice"),
  target: _("Score that ends the game"),
};
const USUAL_DICE = ["d6", "2d6", "5d6", "d20", "4d6kh3", "d%", "3d[sword,shield,blank]"];

/**
 * The form that is open, if any. `was` is the name of the preset that it started from: "" for a
 * new one, and null for the settings that hold without a preset. `values` are its fields' texts.
 */
let draft = null;

export function draw(page, rules) {
  return draft ? form(page, rules) : list(page, rules);
}

const savedAtTable = (rules, name) => Object.hasOwn(rules.changes.presets ?? {}, name);

function open(page, rules, was, label = "") {
  const extra_seconds = { ...rules.file.extra_seconds, ...rules.changes.extra_seconds };
  const settings = {
    ...rules.file,
    ...rules.changes,
    extra_seconds,
    ...(was ? rules.presets[was] : {}),
  };
  const values = {
    ...settings,
    ...Object.fromEntries(
      SEATS.map((seat) => [`extra${seat}`, settings.extra_seconds[seat] || ""]),
    ),
    name: label,
    minutes: Math.floor(settings.seconds / 60),
    seconds: settings.seconds % 60,
    dice: settings.dice.trim().toLowerCase() === "off" ? "" : settings.dice,
    rolls: settings.rolls || "",
    target: settings.target || "",
  };
  show(page, { was, label, values, problem: "" });
}

function show(page, next) {
  draft = next;
  page.redraw();
  scrollTo(0, 0);
}

function list(page, rules) {
  const { view } = page;
  const small = (picture, label, onclick, name) =>
    button(picture, label, onclick, {
      class: "button quiet small",
      "aria-label": `${label}: ${name}`,
    });
  const boxButton = ({ name, label }) => {
    if (rules.enrolling === name) return small("back", _("Cancel"), rules.cancelBox, label);
    const words = rules.boxes.includes(name) ? _("Another tag") : _("Tag its box");
    return rules.canEnrol && small("code", words, () => rules.enrolBox(name), label);
  };
  const item = (preset) => {
    const { name, label, about } = preset;
    const chosen = view.game === "any" && view.preset?.name === name;
    return h(
      "li",
      { key: name },
      h(
        "span",
        { class: "who" },
        h("bdi", {}, label),
        h("small", {}, about),
        chosen && h("small", {}, icon("confirm"), _("Chosen")),
      ),
      rules.enrolling === name &&
        h("p", { role: "status" }, _("Stick a tag on the game's box, and tap it on any pad.")),
      h(
        "div",
        { class: "row" },
        view.phase === "lobby" && small("start", _("Choose"), () => rules.choose(name), label),
        small("correct", _("Change"), () => open(page, rules, name, label), label),
        boxButton(preset),
      ),
    );
  };
  const { presets } = view.games.find((game) => game.key === "any");
  return h(
    "section",
    { class: "panel column", key: "presets" },
    h("h2", {}, _("Presets")),
    button("confirm", _("Make a preset"), () => open(page, rules, ""), { class: "button brass" }),
    h("ul", { class: "any-presets" }, presets.map(item)),
    button("correct", _("Change how it plays with no preset"), () => open(page, rules, null), {
      class: "button quiet",
    }),
  );
}

/** Text that is no number goes to the table as it is, which then says what is wrong with it. */
function numberIn(value) {
  const text = String(value).trim();
  return /^\d{0,9}$/.test(text) ? Number(text) : text;
}

const hasTime = ({ order, clock }) =>
  order !== "together" && ["turn", "save", "game"].includes(clock);

function settingsIn(values) {
  const { order, clock, wins } = values;
  const [minutes, seconds] = [numberIn(values.minutes), numberIn(values.seconds)];
  const unread = [minutes, seconds].find((each) => typeof each === "string");
  const dice = values.dice.trim();
  const numbers = ["increment_seconds", "delay_seconds", "rolls", "target"];
  return {
    order,
    clock,
    ...(hasTime(values) && { seconds: unread ?? Number(minutes) * 60 + Number(seconds) }),
    extra_seconds: Object.fromEntries(
      SEATS.map((seat) => [seat, numberIn(values[`extra${seat}`])]),
    ),
    dice: dice || "off",
    balanced: values.balanced,
    wins,
    ...Object.fromEntries(numbers.map((key) => [key, numberIn(values[key])])),
  };
}

const without = (presets = {}, name) =>
  Object.fromEntries(Object.entries(presets).filter(([each]) => each !== name));

async function save(page, rules, thenChoose) {
  const { was, label, values } = draft;
  const typed = values.name.trim().replace(/\s+/g, " ");
  const name = was && typed === label ? was : typed;
  const settings = settingsIn(values);
  let refusal = {};
  if (was === null) {
    refusal = await rules.save({ ...rules.changes, ...settings });
  } else if (name !== was && Object.hasOwn(rules.presets, name)) {
    refusal = { error: _("Another preset has that name. Choose a different one.") };
  } else {
    refusal = await rules.save({
      ...rules.changes,
      presets: { ...rules.changes.presets, [name]: settings },
    });
  }
  if (refusal.error) {
    const label = LABELS[refusal.path?.findLast((key) => Object.hasOwn(LABELS, key))];
    draft.problem = label ? `“${label}” ${refusal.error}` : refusal.error;
    return page.redraw();
  }
  if (thenChoose) await rules.choose(name);
  show(page, null);
}

async function forget(page, rules) {
  const { was, label } = draft;
  const question = _("Delete “{name}”?", { name: label });
  const loss = _(
    "A preset that came with the table, or from its settings file, goes back to how it was.",
  );
  if (!(await confirmed({ question, loss, action: _("Delete") }))) return;
  const { error } = await rules.save({
    ...rules.changes,
    presets: without(rules.changes.presets, was),
  });
  if (error) page.say(error, "refused");
  else show(page, null);
}

function form(page, rules) {
  const { was, values, problem } = draft;
  const field = (name, label, attributes = {}, hint = "") =>
    h(
      "label",
      { key: name },
      label,
      h("input", { name, value: values[name], autocomplete: "off", ...attributes }),
      hint && h("small", { class: "hint" }, hint),
    );
  const number = (name, label, placeholder = "0") =>
    field(name, label, { inputmode: "numeric", placeholder });
  const choice = (name, label, options) => {
    const option = ([value, text]) =>
      h("option", { value, selected: value === values[name] }, text);
    return h(
      "label",
      { key: name },
      label,
      h("select", { name }, Object.entries(options).map(option)),
    );
  };
  const fields = (key, ...children) => h("div", { class: "any-fields", key }, children);
  const oninput = ({ target }) => {
    values[target.name] = target.type === "checkbox" ? target.checked : target.value;
    page.redraw();
  };
  const onsubmit = (event) => {
    event.preventDefault();
    save(page, rules, event.submitter?.value === "choose");
  };
  const hasTurns = values.order !== "together";
  const runsDown = hasTime(values);
  const diceHint = _(
    "Such as 2d6+1, 4d6kh3 or 3d[sword,shield,blank]. Leave it empty for no dice.",
  );
  return h(
    "form",
    { class: "panel column", key: `form ${was}`, oninput, onsubmit },
    h(
      "h2",
      {},
      was === null ? _("With no preset") : was ? _("Change a preset") : _("Make a preset"),
    ),
    was !== null &&
      field(
        "name",
        LABELS.presets,
        { required: true, maxlength: 40 },
        was && _("A new name saves a copy."),
      ),
    choice("order", _("Turns"), ORDERS),
    hasTurns && choice("clock", _("Clock"), CLOCKS),
    runsDown && fields("time", number("minutes", _("Minutes")), number("seconds", LABELS.seconds)),
    runsDown &&
      values.clock === "game" &&
      fields(
        "bonus",
        number("increment_seconds", LABELS.increment_seconds),
        number("delay_seconds", LABELS.delay_seconds),
      ),
    runsDown &&
      h(
        "details",
        { key: "extra" },
        h("summary", {}, LABELS.extra_seconds),
        fields(
          "seats",
          SEATS.map((seat) => number(`extra${seat}`, _("Seat {number}", { number: seat }))),
        ),
      ),
    field(
      "dice",
      LABELS.dice,
      { list: "usual-dice", autocapitalize: "off", spellcheck: "false" },
      diceHint,
    ),
    h(
      "datalist",
      { id: "usual-dice" },
      USUAL_DICE.map((value) => h("option", { value })),
    ),
    values.dice.trim() && [
      number("rolls", LABELS.rolls, _("No limit")),
      h(
        "label",
        { class: "beside", key: "balanced" },
        LABELS.balanced,
        h("input", { type: "checkbox", name: "balanced", checked: values.balanced }),
        h(
          "small",
          { class: "hint" },
          _("The rolls are dealt from a shuffled deck of every combination."),
        ),
      ),
    ],
    choice("wins", _("The winner has"), WINS),
    number("target", LABELS.target, _("No limit")),
    h("p", { class: "problem", role: "alert" }, problem && [icon("warning"), problem]),
    h(
      "div",
      { class: "row" },
      h("button", { class: "button brass" }, icon("confirm"), _("Save")),
      was !== null &&
        page.view.phase === "lobby" &&
        h("button", { class: "button", value: "choose" }, icon("start"), _("Save and choose")),
      button("back", _("Cancel"), () => show(page, null), { class: "button quiet" }),
      was &&
        savedAtTable(rules, was) &&
        button("erase", _("Delete"), () => forget(page, rules), { class: "button quiet" }),
    ),
  );
}
