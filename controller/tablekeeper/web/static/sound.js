// Plays the table's own tunes: lists of [hertz, milliseconds], where 0 hertz is a rest.

let audio = null;

// Otherwise an iPhone's silent switch would silence the alarm too.
if ("audioSession" in navigator) Object.assign(navigator.audioSession, { type: "playback" });

function wakeAudio() {
  audio ??= new AudioContext();
  audio.resume();
}

// A browser stays silent until somebody has touched the page.
for (const name of ["pointerup", "click", "keydown"])
  addEventListener(name, wakeAudio, { capture: true });

/** One tune at a time, like a buzzer. */
export class TunePlayer {
  #playing = null;

  /** `tune` is {notes, rank}, as in `connection.hello.tunes[cue]`. It never cuts short a higher rank. */
  play({ notes, rank = 0 }, volume = 0.16) {
    if (audio?.state !== "running") return;
    let at = audio.currentTime;
    if (this.#playing?.until > at && rank < this.#playing.rank) return;
    this.stop();
    const tone = new OscillatorNode(audio, { type: "triangle" });
    const level = new GainNode(audio, { gain: 0 });
    for (const [hertz, ms] of notes) {
      if (hertz) {
        tone.frequency.setValueAtTime(hertz, at);
        level.gain.setTargetAtTime(volume, at, 0.002);
        level.gain.setTargetAtTime(0, at + ms / 1100, 0.006);
      }
      at += ms / 1000;
    }
    tone.connect(level).connect(audio.destination);
    tone.start();
    tone.stop(at + 0.05);
    this.#playing = { level, rank, until: at };
  }

  stop() {
    this.#playing?.level.disconnect();
    this.#playing = null;
  }
}

/** Shakes a phone in the rhythm of a tune, where it can. */
export function vibrate({ notes }) {
  if (!navigator.userActivation?.hasBeenActive) return;
  const pattern = [0];
  for (const [hertz, ms] of notes) {
    const shaking = pattern.length % 2 === 1;
    if (Boolean(hertz) === shaking) pattern[pattern.length - 1] += ms;
    else pattern.push(ms);
  }
  navigator.vibrate?.(pattern);
}
