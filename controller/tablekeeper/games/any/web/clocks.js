// The seats' clocks. These only count along: the table charges the time.

import { h } from "/static/dom.js";
import { clockTime, ticking } from "/static/hourglass.js";
import { _ } from "/static/text.js";

/** @import { AnyGameView, ClockView } from "/static/types.js" */

const LAST_SECONDS = 10;

/** @param {ClockView} clock */
const ranFor = (clock, now) => (clock.since === null ? 0 : Math.max(0, now - clock.since));

/** @param {ClockView} clock */
const leftAt = (clock, now) =>
  clock.left === null ? null : clock.left - Math.max(0, ranFor(clock, now) - clock.delay);

/** Time left is rounded up, so that 0:00 means that it has run out. */
function figures(clock, now) {
  const left = leftAt(clock, now);
  if (left === null) return clockTime(Math.floor(clock.used + ranFor(clock, now)));
  return left <= -1 ? `−${clockTime(Math.floor(-left))}` : clockTime(Math.max(0, Math.ceil(left)));
}

/**
 * A seat's time left, or its time used where none runs down. Nothing if the clock is off.
 * @param {AnyGameView} view
 */
export function clockOf(view, seat) {
  const { clock } = view.seats[seat - 1];
  const waitsToBuzz = view.scene.order === "buzzer" && view.turn !== seat;
  if (!clock || view.scene.clock === "off" || waitsToBuzz) return null;
  const about = { class: ["any-time", clock.flagged && "flagged"], key: "time", role: "timer" };
  return ticking("span", about, (now) => {
    const left = leftAt(clock, now);
    const hurries = clock.since !== null && left !== null && left <= LAST_SECONDS;
    const delay = Math.ceil(clock.delay - ranFor(clock, now));
    return [
      h("b", { class: hurries && "last" }, figures(clock, now)),
      clock.since !== null &&
        delay > 0 &&
        h("small", {}, _("{seconds} s free", { seconds: delay })),
      clock.flagged && h("small", {}, _("Out of time")),
    ];
  });
}

/**
 * A bar that empties with the sand, for the seat whose clock runs down.
 * @param {AnyGameView} view
 */
export function sandOf(view, seat) {
  const { clock } = view.seats[seat - 1];
  const full = view.turn === seat && view.glass?.seconds;
  if (!clock || !full) return null;
  return ticking("span", { class: "any-sand", key: "sand", "aria-hidden": true }, (now) =>
    h("i", { style: { "--share": Math.min(1, Math.max(0, leftAt(clock, now) / full)) } }),
  );
}
