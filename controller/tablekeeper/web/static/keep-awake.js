// Keeps the screen on. Browsers offer a wake lock only over HTTPS and to the machine itself, so a
// phone plays a video instead. That is a live stream, since Safari sleeps through a looping file,
// and it fills the window behind the page, since Chrome sleeps through a small one.

import { h } from "./dom.js";

const FRAME_MS = 1000;

let wanted = false;
let lock = null;
let video = null;

export function keepAwake(on) {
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
    video ??= blankVideo();
    video.play().catch(() => {}); // refused until the first tap, which tries again
  } else {
    video?.pause();
  }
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

addEventListener("visibilitychange", apply);
addEventListener("click", () => video?.paused && apply(), { capture: true });
