// Stops taps that were meant for something else. For a moment, a button ignores taps
//
// - after it has appeared, moved or changed its meaning, since the thumb was already on its way;
// - if it lies where the last tap landed, since that is a double tap.
//
// A button's meaning is its `data-meaning`, or else its label. One with `data-quick`, such as a
// digit or a buzzer, takes every tap.

const REACTION_MS = 300;
const DOUBLE_TAP_MS = 650;
const GUARDED = ":is(button, a.button):not([data-quick], [aria-disabled=true]:not([data-resting]))";

/** @type {Map<Element, number>} When each resting button takes taps again. */
const resting = new Map();
let lastTap = { x: 0, y: 0, at: -Infinity };
let timer = 0;

const meaning = (button) =>
  button.getAttribute("data-meaning") ?? button.getAttribute("aria-label") ?? button.textContent;
const middle = (box) => ({ x: box.left + box.width / 2, y: box.top + box.height / 2 });
const covers = (box, { x, y }) =>
  box.left <= x && x <= box.right && box.top <= y && y <= box.bottom;

const survey = () =>
  Array.from(document.querySelectorAll(GUARDED), (button) => ({
    button,
    meaning: meaning(button),
    box: button.getBoundingClientRect(),
    until: resting.get(button) ?? 0,
  }));

/** Runs `change`, which alters the page, and guards the buttons that it has changed. */
export function guardingTaps(change) {
  const before = survey();
  change();
  resting.clear();
  for (const now of survey()) {
    const same = before.find(
      (old) => old.meaning === now.meaning && covers(old.box, middle(now.box)),
    );
    const settled = same ? same.until : performance.now() + REACTION_MS;
    resting.set(
      now.button,
      Math.max(settled, covers(now.box, lastTap) ? lastTap.at + DOUBLE_TAP_MS : 0),
    );
  }
  markResting();
}

function markResting() {
  const now = performance.now();
  for (const [button, until] of resting) {
    button.toggleAttribute("data-resting", until > now);
    if (until > now) {
      button.setAttribute("aria-disabled", "true");
    } else {
      button.removeAttribute("aria-disabled");
      resting.delete(button);
    }
  }
  clearTimeout(timer);
  if (resting.size > 0) timer = setTimeout(markResting, Math.min(...resting.values()) - now + 1);
}

/** @param {MouseEvent} event */
function checkTap(event) {
  const button = event.target instanceof Element && event.target.closest("button, a.button");
  if (!button) return;
  const at = performance.now();
  // Enter in a text field clicks the form's button, and was not aimed at a place.
  if (event.detail === 0 && document.activeElement?.matches("input")) return;
  if (resting.get(button) > at) {
    event.preventDefault();
    event.stopImmediatePropagation();
    return;
  }
  const place = event.detail
    ? { x: event.clientX, y: event.clientY }
    : middle(button.getBoundingClientRect());
  lastTap = { ...place, at };
  if (button.matches(GUARDED)) resting.set(button, at + DOUBLE_TAP_MS);
  markResting();
}

addEventListener("click", checkTap, { capture: true });
