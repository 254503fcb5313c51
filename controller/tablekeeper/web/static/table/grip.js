// Moves things: by dragging, by clicking one and then a place, or with Enter and the arrow keys.
// Where a thing may go is the daemon's word.

import { h, render } from "/static/dom.js";
import { _ } from "/static/text.js";
import { onStage } from "./stage.js";

const DRAG_BEGINS = 6;
const NEAR_ENOUGH = 34;
const ANSWER_MS = 900;
const ARROWS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

export class Grip {
  #table;
  #things;
  #layer;
  #held = null;
  #press = null;
  #point = null;
  /** A thing that was put down stays there, until the daemon says where it is. */
  #dropped = null;

  constructor(table, things, layer) {
    [this.#table, this.#things, this.#layer] = [table, things, layer];
    addEventListener("keydown", ({ key }) => key === "Escape" && this.#release(true));
    addEventListener("pointerdown", ({ target }) => {
      const onAThing = target instanceof Element && target.closest(".thing[tabindex], .target");
      if (!onAThing) this.#release();
    });
    addEventListener("pointermove", (event) => this.#drag(event));
    addEventListener("pointerup", (event) => this.#lift(event));
    addEventListener("pointercancel", () => this.#release());
  }

  holds = (item) => item.id === this.#held;
  carrying = (item) => (this.holds(item) ? this.#point : null);

  spotOf(item) {
    if (this.#dropped?.id !== item.id) return item.at;
    if (this.#dropped.from !== item.at) this.#dropped = null;
    return this.#dropped?.to ?? item.at;
  }

  handlers(id) {
    return {
      onpointerdown: (event) => this.#touch(id, event),
      onkeydown: (event) => {
        if (event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        this.#pickForKeys(id);
      },
      // A screen reader clicks with no pointer.
      onclick: ({ detail }) => detail === 0 && this.#pickForKeys(id),
    };
  }

  /** Shows where the held thing can go. */
  follow() {
    if (this.#held && !this.#targets.length) this.#release();
    const aimed = this.#point && this.#nearest(this.#point);
    render(
      this.#layer,
      this.#targets.map((spot) => this.#target(spot, spot === aimed)),
    );
  }

  get #item() {
    return this.#things.items.get(this.#held);
  }

  get #targets() {
    const { goes = [], at } = this.#item ?? {};
    return goes.filter((name) => name !== at).flatMap((name) => this.#things.spots.get(name) ?? []);
  }

  #target(spot, aimed) {
    const { x, y, width, height } = spot;
    return h("button", {
      key: spot.spot,
      class: ["target", spot.shape, aimed && "aimed"],
      "data-target": spot.spot,
      "aria-label": _("Put it here: {place}", { place: spot.label }),
      style: {
        left: `${x - width / 2}px`,
        top: `${y - height / 2}px`,
        width: `${width}px`,
        height: `${height}px`,
      },
      onclick: ({ detail }) => this.#put(spot.spot, detail === 0),
      onkeydown: ({ key, target }) => {
        const all = [...this.#layer.children];
        if (ARROWS[key]) all.at((all.indexOf(target) + ARROWS[key]) % all.length).focus();
      },
    });
  }

  #pick(id) {
    this.#held = id;
    const { goes, at } = this.#item;
    if (goes.includes(at)) this.#table.ask("move", { item: id, to: at });
    else if (this.#table.virtual.demo) this.#table.ask("stop");
    this.#table.redraw();
  }

  #pickForKeys(id) {
    this.#pick(id);
    this.follow();
    this.#layer.firstChild?.focus();
  }

  #touch(id, event) {
    if (event.button || !event.isPrimary) return;
    this.#press = { ...onStage(event), again: this.#held === id };
    this.#pick(id);
  }

  #drag(event) {
    if (!this.#press || !event.isPrimary) return;
    const point = onStage(event);
    const far = Math.hypot(point.x - this.#press.x, point.y - this.#press.y) > DRAG_BEGINS;
    if (!far && !this.#point) return;
    if (!this.#point) this.#table.redraw();
    this.#point = point;
    this.#things.carry(this.#held, point);
    this.follow();
  }

  #lift(event) {
    if (!this.#press || !event.isPrimary) return;
    const spot = this.#point && this.#nearest(onStage(event));
    if (spot) this.#put(spot.spot);
    else if (this.#point || this.#press.again) this.#release();
    this.#press = null;
  }

  /** Null if the thing is far from any target, or nearest to where it came from. */
  #nearest({ x, y }) {
    const gap = (spot) =>
      Math.hypot(
        Math.max(0, Math.abs(x - spot.x) - spot.width / 2),
        Math.max(0, Math.abs(y - spot.y) - spot.height / 2),
      );
    const home = this.#things.spots.get(this.#item?.at);
    const near = [home, ...this.#targets].filter((spot) => spot && gap(spot) < NEAR_ENOUGH);
    const [nearest] = near.sort((a, b) => gap(a) - gap(b));
    return nearest === home ? null : nearest;
  }

  #put(to, byKeys = false) {
    if (!this.#item) return;
    const dropped = { id: this.#held, from: this.#item.at, to };
    this.#dropped = dropped;
    this.#table.ask("move", { item: dropped.id, to });
    this.#release(byKeys);
    setTimeout(() => {
      if (this.#dropped === dropped) this.#dropped = null;
      this.#table.redraw();
    }, ANSWER_MS);
  }

  #release(byKeys = false) {
    if (!this.#held) return;
    if (byKeys) this.#things.element(this.#held)?.focus();
    this.#held = this.#press = this.#point = null;
    this.#table.redraw();
  }
}
