// What players read, in this device's language. As in api/text.py, a message is a whole English
// sentence with `{name}` placeholders:
//
//     _("{player} rolls {face}.", { player: "Ada", face: 6 })
//     ngettext("{count} coin", "{count} coins", 3)
//
// The catalogue is here before any module that imports this one runs, and another language means
// loading the page again, so a message may stand in a constant.

import { remembered } from "./remembered.js";

const CATALOGUE_TIMEOUT_MS = 10000;
const ENGLISH = { language: "en", languages: { en: "English" }, plurals: [], messages: {} };

const chosen = remembered("language");
const catalogue = await fetchCatalogue();

/** The code of this page's language. */
export const language = catalogue.language;

/** Every language that the table has, by code, under its own name. */
export const languages = catalogue.languages;

document.documentElement.lang = language;

async function fetchCatalogue() {
  const wanted = [chosen.get(), ...navigator.languages].filter(Boolean).join(",");
  // A new phone goes on from the code to a seat, and so fetches that page's catalogue only once.
  const page = location.pathname === "/join" ? "/seat" : location.pathname;
  const timeout = new AbortController();
  setTimeout(() => timeout.abort(), CATALOGUE_TIMEOUT_MS);
  try {
    const query = new URLSearchParams({ languages: wanted, page });
    const reply = await fetch(`/catalogue.json?${query}`, { signal: timeout.signal });
    return reply.ok ? await reply.json() : ENGLISH;
  } catch {
    return ENGLISH;
  }
}

export function setLanguage(code) {
  chosen.set(code);
  location.reload();
}

const translation = (template) =>
  Object.hasOwn(catalogue.messages, template) ? catalogue.messages[template] : null;

const fill = (template, values) =>
  template.replace(/\{\{|\{(\w+)\}/g, (whole, name) =>
    name ? String(values[name] ?? whole) : "{",
  );

export const _ = (template, values = {}) =>
  fill([translation(template) ?? template].flat()[0], values);

/** A message that depends on a number, which is `{count}` in it. */
export function ngettext(singular, plural, count, values = {}) {
  const size = Math.abs(count);
  const forms = translation(singular);
  // Past 100, every language's rule looks at the last two digits alone.
  const form =
    Array.isArray(forms) && forms[catalogue.plurals[size < 200 ? size : 100 + (size % 100)]];
  return fill(form || (size === 1 ? singular : plural), { count: numeral(count), ...values });
}

const joined = (items, pair) =>
  items.length > 1
    ? pair({ first: items.slice(0, -1).join(", "), last: items.at(-1) })
    : String(items[0] ?? "");

/** "Ada, Ben and Cy". */
export const allOf = (items) => joined(items, (both) => _("{first} and {last}", both));

/** With a real minus sign. */
export const numeral = (number) => String(number).replace("-", "−");
