// Keeps the screen on. Browsers offer a wake lock only over HTTPS and to the machine itself, so a
// phone plays a video instead. WebKit holds the screen only for one that has a sound track, is not
// muted and does not loop, so it is a live stream of silence. It fills the window behind the page,
// since Chrome sleeps through a small one.

import { h } from "./dom.js";
import { remembered } from "./remembered.js";

const FRAME_MS = 1000;

/** A player may let their phone sleep, since even a silent track can stop its music. */
export const maySleep = remembered("may-sleep");

let wanted = false;
/** @type {Promise<WakeLockSentinel | null> | null} */
let lock = null;
/** @type {HTMLVideoElement | null} */
let video = null;
/** @type {AudioContext | null} */
let audio = null;

/** @param {boolean} inPlay */
export function keepAwake(inPlay) {
  const on = inPlay && !maySleep.get();
  if (on === wanted) return;
  wanted = on;
  apply();
}

function apply() {
  const on = wanted && !document.hidden;
  if (navigator.wakeLock) {
    lock?.then((held) => held?.release());
    lock = on ? navigator.wakeLock.request("screen").catch(() => null) : null;
  } else if (on) {
    play();
  } else {
    video?.pause();
  }
}

function play() {
  video ??= blankVideo();
  video.play().catch(() => {}); // if it is refused, the next tap tries again
}

function blankVideo() {
  const canvas = h("canvas", { width: 16, height: 16 });
  const pen = canvas.getContext("2d");
  const player = h("video", {
    class: "keep-awake",
    playsinline: true,
    "aria-hidden": true,
    disablepictureinpicture: true,
  });
  player.muted = true;
  player.srcObject = canvas.captureStream?.() ?? null;
  const frame = () => pen.fillRect(0, 0, canvas.width, canvas.height);
  frame();
  setInterval(() => player.paused || frame(), FRAME_MS);
  return document.body.appendChild(player);
}

/** Only a tap may start a video with sound, but it can then start again by itself. */
function useTheTap() {
  if (navigator.wakeLock || maySleep.get() || (audio && !(wanted && video.paused))) return;
  video ??= blankVideo();
  if (!audio) {
    audio = new AudioContext();
    const silence = audio.createMediaStreamDestination();
    const source = new ConstantSourceNode(audio, { offset: 0 });
    source.connect(silence);
    source.start();
    const picture = /** @type {MediaStream | null} */ (video.srcObject)?.getTracks() ?? [];
    video.srcObject = new MediaStream([...picture, ...silence.stream.getTracks()]);
    video.muted = false;
  }
  audio.resume();
  play();
  apply();
}

addEventListener("visibilitychange", apply);
addEventListener("click", useTheTap, { capture: true });
