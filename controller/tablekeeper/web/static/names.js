// Long names are cut short, so that the instruction around them stays in sight.

/** @import { View } from "/static/types.js" */

export const NAME_LIMIT = 40;

const LONGEST = 16;
/** In a narrow place no more than this many letters show, so names must differ by then. */
const ALWAYS_SHOWN = 6;

const segmenter = Intl.Segmenter && new Intl.Segmenter();
const lettersOf = (name) =>
  segmenter ? Array.from(segmenter.segment(name), (each) => each.segment) : [...name];
const cut = (letters, most) =>
  letters.length > most
    ? `${letters
        .slice(0, most - 1)
        .join("")
        .trimEnd()}…`
    : letters.join("");

function sharedStart(letters, other) {
  const differs = letters.findIndex((letter, index) => letter !== other[index]);
  return differs < 0 ? letters.length - 1 : differs;
}

/** Where names share a long start, that is what gets cut: "Max…Smith" and "Max…Jones". */
function shortened(letters, others) {
  const shared = Math.max(0, ...others.map((other) => sharedStart(letters, other)));
  if (shared < ALWAYS_SHOWN || letters.length <= 2 * ALWAYS_SHOWN) return cut(letters, LONGEST);
  const word = letters.lastIndexOf(" ", shared) + 1;
  const from = word >= ALWAYS_SHOWN - 1 && shared - word < ALWAYS_SHOWN ? word : shared - 1;
  return `${letters.slice(0, 3).join("").trimEnd()}…${cut(letters.slice(from), LONGEST - 4)}`;
}

const shortNamesByView = new WeakMap();

/** @param {View} view */
function shortNames(view) {
  if (!shortNamesByView.has(view)) {
    const all = view.seats.map((seat) => lettersOf(seat.name));
    const names = all.map((own) =>
      shortened(
        own,
        all.filter((other) => other !== own),
      ),
    );
    const isUnique = (name) => names.indexOf(name) === names.lastIndexOf(name);
    shortNamesByView.set(
      view,
      names.map((name, index) => (isUnique(name) ? name : `${index + 1} ${name}`)),
    );
  }
  return shortNamesByView.get(view);
}

/** A seat's name as pages show it. No two are the same. */
export const nameOf = (view, seat) => shortNames(view)[seat - 1];

/** Puts the short names into the sentences that the table has worded. */
export function shortenSentences(view) {
  const long = view.seats.filter((seat) => seat.name.length > LONGEST);
  long.sort((a, b) => b.name.length - a.name.length);
  const brief = (text) =>
    long
      .reduce((words, seat) => words.split(seat.name).join(nameOf(view, seat.number)), text)
      .replace(/…\.$/, "…");
  view.headline = brief(view.headline);
  if (view.notice) view.notice.text = brief(view.notice.text);
  for (const { question } of view.seats) {
    question.prompt = brief(question.prompt);
    for (const each of [...question.actions, question.number])
      if (each) each.label = brief(each.label);
  }
  return view;
}
