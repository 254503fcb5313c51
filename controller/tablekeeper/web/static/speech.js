// Says the few things that matter: with the device's own voice, and to a screen reader.
// It hears only the table's events, which hold no secret.

import { h, render } from "./dom.js";
import { remembered } from "./remembered.js";
import { _, language } from "./text.js";

const SPOKEN = [
  "challenge",

  "time-up",
  "turn",
  "roll",

  "shout",
  "surprise",
  "winner",
];
const ANNOUNCED = [...SPOKEN, "score"];
/** One move's events come one by one, and are said together. */
const GATHER_MS = 80;
const STALE_SECONDS = 3;

/** A voice from the network would send the players' names to its maker. */
function ownVoice() {
  const fits = (voice) =>
    voice.localService && voice.lang.toLowerCase().split(/[-_]/)[0] === language;
  const voices = window.speechSynthesis?.getVoices().filter(fits) ?? [];
  return (
    voices.find((voice) => voice.default) ??
    voices.find((voice) => navigator.languages.includes(voice.lang)) ??
    voices[0]
  );
}

/** Cuts short whatever is still being said, so that speech never falls behind the game. */
function speak(text) {
  const voice = ownVoice();
  if (!voice) return;
  speechSynthesis.cancel();
  speechSynthesis.speak(
    Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang }),
  );
}

/** Turns a page's events into sentences, and holds whether this device reads them aloud. */
export class Narrator {
  #page;
  #aloud = remembered("aloud");
  #events = [];
  #region = document.body.appendChild(
    h("div", { class: "unseen", id: "announcements", "aria-live": "polite" }),
  );

  constructor(page) {
    this.#page = page;
    page.connection.on("event", (event) => {
      if (this.#events.push(event) === 1) setTimeout(() => this.#tell(), GATHER_MS);
    });
    // Browsers list their voices only some time after they are first asked, and Safari speaks only
    // once it has done so during a tap.
    if (this.aloud) {
      ownVoice();
      addEventListener("click", () => this.aloud && speak(""), { once: true });
    }
  }

  get aloud() {
    return Boolean(this.#aloud.get());
  }

  async toggle() {
    if (this.aloud) {
      this.#aloud.set(false);
      window.speechSynthesis?.cancel();
    } else if (ownVoice() ?? (await voicesListed().then(ownVoice))) {
      this.#aloud.set(true);
      speak(_("I will read the game aloud."));
    } else {
      this.#page.say(_("This device has no voice of its own for this language."), "warning");
    }
    this.#page.redraw();
  }

  #tell() {
    const { view, connection } = this.#page;
    const fresh = this.#events
      .splice(0)
      .filter((event) => connection.now() - event.at < STALE_SECONDS);
    const spoken = this.#sentences(fresh, SPOKEN).join(" ");
    if (spoken && this.aloud) speak(spoken);
    // A screen reader reads the strip of news already.
    const isNews = (event) =>
      event.announce &&
      this.#page.wantsNotice(view.notice ?? event) &&
      view.notice?.kind === event.kind;
    const announced = this.#sentences(
      fresh.filter((event) => !isNews(event)),
      ANNOUNCED,
    );
    if (announced.length > 0)
      render(this.#region, h("p", { key: performance.now() }, announced.join(" ")));
  }

  #sentences(events, kinds) {
    const sentence = (event) => {
      const own = this.#page.part().spoken?.(event, this.#page.view);
      return own === undefined ? kinds.includes(event.kind) && event.text : own;
    };
    return [...new Set(events.map(sentence).filter(Boolean))];
  }
}

const VOICES_TIMEOUT_MS = 1500;

const voicesListed = () =>
  new Promise((listed) => {
    window.speechSynthesis?.addEventListener?.("voiceschanged", listed, { once: true });
    setTimeout(listed, VOICES_TIMEOUT_MS);
  });
