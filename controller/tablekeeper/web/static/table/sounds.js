// The buzzer, note by note as its pin is driven, and the piezo of each seat.

import { TunePlayer } from "/static/sound.js";

const VOLUME = 0.1;
const LONGEST_NOTE_MS = 1500;
/** Notes are played this late, so that they keep their rhythm however they arrive. */
const LATE_SECONDS = 0.06;

const players = new Map();

export const sound = { on: true };

function play(who, notes) {
  if (!players.has(who)) players.set(who, new TunePlayer());
  players.get(who).stop();
  if (sound.on && !document.hidden && notes.length) players.get(who).play({ notes }, VOLUME);
}

export function listen(connection) {
  connection.on("beep", ({ seat, notes }) => play(seat, notes));
  connection.on("tone", ({ hertz, at }) => {
    const notes = hertz ? [[hertz, LONGEST_NOTE_MS]] : [];
    setTimeout(play, (at + LATE_SECONDS - connection.now()) * 1000, "buzzer", notes);
  });
}
