// A page's connection to the table. It reconnects by itself, and keeps the table's clock.
// It uses a WebSocket, and plain HTTP whenever that hangs or fails, as it can on an iPhone.

import { _, language } from "./text.js";
import { changed } from "./view-changes.js";

// A hung WebSocket is noticed within the first two together, which must stay under five seconds.
const HEARTBEAT_MS = 2000;
const SILENCE_MS = 2000;
const LONGEST_CONNECT_MS = 10000;
const LONGEST_RETRY_MS = 2000;
const REQUEST_TIMEOUT_MS = 10000;
const SOCKET_RETRY_MS = 30000;
const PROVEN_SECONDS = 5;

const ownClock = () => performance.now() / 1000;
const randomNumber = () => crypto.getRandomValues(new Uint32Array(1))[0];
const noConnection = () => ({
  error: _("No connection to the table. Look again when it is back."),
});

/**
 * @typedef {{send(text: string): void, close(): void}} Transport
 * @typedef {(url: URL, onMessage: (text: string) => void, onClose: () => void) => Transport} Opener
 * @typedef {{result?: any, error?: string, path?: string[]}} Reply
 */

/** @type {Opener} */
function openSocket(url, onMessage, onClose) {
  let socket;
  try {
    socket = new WebSocket(url.href.replace("http", "ws"));
  } catch {
    setTimeout(onClose);
    return { send() {}, close() {} };
  }
  socket.onmessage = (event) => onMessage(event.data);
  socket.onclose = onClose;
  return {
    send: (text) => socket.readyState === WebSocket.OPEN && socket.send(text),
    close: () => socket.close(),
  };
}

/** @type {Opener} */
function openHttp(url, onMessage, onClose) {
  const address = `${url}&stream=${randomNumber()}`;
  const closing = new AbortController();
  const { signal } = closing;
  let posted = Promise.resolve();

  async function read() {
    const reply = await fetch(address, { signal, cache: "no-store" });
    // The table has forgotten this device. Loading the page again leads to the code, and back.
    if (reply.status === 403 && reply.headers.has("location")) location.reload();
    if (!reply.ok) return;
    const [reader, decoder] = [reply.body.getReader(), new TextDecoder()];
    let unfinished = "";
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      const events = (unfinished + decoder.decode(chunk.value, { stream: true })).split("\n\n");
      unfinished = events.pop();
      for (const event of events) onMessage(event.slice("data: ".length));
    }
  }

  async function post(body) {
    const reply = await fetch(address, { method: "POST", body, signal });
    if (!reply.ok) onClose();
  }

  read().then(onClose, onClose);
  return {
    send(text) {
      posted = posted.then(() => post(text)).catch(onClose); // one at a time, to keep their order
    },
    close: () => closing.abort(),
  };
}

export class Connection {
  open = false;
  /** @type {import("./types.js").Hello | null} */
  hello = null;
  #url;
  #view = null;
  #listeners = new Map();
  #pending = new Map();
  #opener = openSocket;
  /** @type {Transport | null} */
  #transport = null;
  #timer = 0;
  #failures = 0;
  #openedAt = 0;
  #offset = 0;
  #bestTrip = Infinity;
  // Ids differ from page to page, so that the table can tell a request that comes twice.
  #lastId = randomNumber() * 2 ** 20;

  constructor(path) {
    this.#url = new URL(path, location.href);
    this.#url.searchParams.set("language", language);
    for (const name of ["visibilitychange", "pageshow", "online"]) {
      addEventListener(name, () => this.#wake());
    }
    setInterval(() => this.#trySocketAgain(), SOCKET_RETRY_MS);
    this.#connect(openSocket);
  }

  /** `type` is that of a message from the table, or "status" for going up or down. */
  on(type, listener) {
    this.#listeners.set(type, [...(this.#listeners.get(type) ?? []), listener]);
    return this;
  }

  /** The table's clock, in seconds. This device's time of day plays no part. */
  now() {
    return ownClock() + this.#offset;
  }

  /**
   * A request waits for a change of transport, but not for an outage: a late move is worse than
   * none.
   * @returns {Promise<Reply>}
   */
  ask(what, fields = {}) {
    const changingOver = this.#transport && this.#failures === 1;
    if (!this.open && !changingOver) return Promise.resolve(noConnection());
    const id = ++this.#lastId;
    const text = JSON.stringify({ ...fields, do: what, id });
    if (this.open) this.#transport.send(text);
    return new Promise((resolve) => {
      const settle = (reply) => {
        clearTimeout(timeout);
        this.#pending.delete(id);
        resolve(reply);
      };
      const timeout = setTimeout(() => settle(noConnection()), REQUEST_TIMEOUT_MS);
      this.#pending.set(id, { text, settle });
    });
  }

  #connect(opener) {
    this.#transport?.close();
    const ifCurrent = (job) => (text) => this.#transport === transport && job(text);
    const receive = ifCurrent((text) => this.#receive(JSON.parse(text)));
    const close = ifCurrent(() => this.#closed());
    // A Pi with no internet takes its date from a phone. A TV may be as wrong as the Pi.
    if (location.pathname !== "/scoreboard") this.#url.searchParams.set("date", `${Date.now()}`);
    const transport = opener(this.#url, receive, close);
    [this.#opener, this.#transport] = [opener, transport];
    // A slow table or network gets longer with each try.
    const timeout = Math.min(LONGEST_CONNECT_MS, SILENCE_MS * (1 + this.#failures));
    this.#later(() => this.#drop(), timeout);
  }

  #receive(message) {
    if (message.type === "goodbye") return this.#drop(message.reason);
    if (message.type === "hello") this.#greet(message);
    if (message.type === "reply") this.#pending.get(message.id)?.settle(message);
    if (message.type !== "view") return this.#emit(message.type, message);
    // A page may change the view that it is given, and the next change is to the table's.
    this.#view = message.view ?? changed(this.#view, message.change);
    this.#emit("view", { view: JSON.parse(JSON.stringify(this.#view)) });
  }

  #greet(hello) {
    if (this.hello && this.hello.version !== hello.version) location.reload();
    this.hello = hello;
    this.open = true;
    this.#failures = 0;
    this.#openedAt = ownClock();
    this.#offset = hello.now - ownClock();
    this.#bestTrip = Infinity;
    for (const { text } of this.#pending.values()) this.#transport.send(text);
    this.#emit("status", { open: true });
    this.#ping();
  }

  async #ping() {
    this.#later(() => this.#drop(), SILENCE_MS);
    const [sent, transport] = [ownClock(), this.#transport];
    const { result } = await this.ask("ping");
    if (result === undefined || transport !== this.#transport) return;
    this.#later(() => this.#ping(), HEARTBEAT_MS);
    const trip = ownClock() - sent;
    const offset = result - (sent + trip / 2);
    // A slow answer says little, unless it shows that this device's clock stood still in sleep.
    if (trip > this.#bestTrip && Math.abs(offset - this.#offset) < trip) return;
    this.#bestTrip = trip;
    this.#offset = offset;
  }

  #wake() {
    if (document.hidden) return;
    if (this.open) this.#ping();
    else if (!this.#transport) this.#connect(openSocket);
  }

  /** A WebSocket that has worked for a while is tried again before plain HTTP is. */
  #closed() {
    this.#drop("", this.open && ownClock() - this.#openedAt > PROVEN_SECONDS);
  }

  #drop(reason = "", socketAgain = false) {
    this.#transport.close();
    this.#transport = null;
    this.open = false;
    const retryMs = Math.min(LONGEST_RETRY_MS, 100 * 2 ** ++this.#failures);
    if (reason || this.#opener === openHttp) {
      const reply = reason ? { error: reason } : noConnection();
      for (const { settle } of [...this.#pending.values()]) settle(reply);
      this.#later(() => this.#connect(openSocket), retryMs);
    } else {
      this.#connect(socketAgain ? openSocket : openHttp);
    }
    this.#emit("status", { open: false, reason, failures: this.#failures });
  }

  /** A browser allows a site only six connections by plain HTTP, so each tab gives its own back. */
  #trySocketAgain() {
    if (!this.open || this.#opener === openSocket) return;
    const onMessage = (text) => {
      const { type } = JSON.parse(text);
      if (type === "hello") setTimeout(() => trial.send('{"do":"ping"}'), SILENCE_MS);
      if (type === "reply" && this.open) this.#connect(openSocket);
    };
    const trial = openSocket(this.#url, onMessage, () => {});
    setTimeout(() => trial.close(), 2 * SILENCE_MS);
  }

  #later(job, ms) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(job, ms);
  }

  #emit(type, message) {
    for (const listener of this.#listeners.get(type) ?? []) listener(message);
  }
}
