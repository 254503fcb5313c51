// The loose things on the table. They lie in one layer, so that each can glide to any spot.

import { h, render } from "/static/dom.js";
import { spots } from "./stage.js";

const GAP = 3;

/** Where the n-th of `count` things lies in a spot, by the spot's `data-arrange`. */
const ARRANGEMENTS = {
  row(n, count, spot, width, stands) {
    // Pieces may overhang their square, since each must show enough of itself to be picked up.
    const least = stands ? width * 0.62 : 4;
    const fitting = count > 1 ? (spot.width - width) / (count - 1) : 0;
    const step = Math.min(width + GAP, Math.max(least, fitting));
    return { dx: (n - (count - 1) / 2) * step, dy: 0, turn: 0 };
  },
  heap: (n) => ({ dx: n * 9, dy: n * 7, turn: n * 7 - 4 }),
  stack: (n, count) => ({ dx: (count / 2 - n) * 0.25, dy: (count / 2 - n) * 0.3, turn: 0 }),
  ring(n, count, spot) {
    const [angle, radius] = [((n + 0.5) / count) * 2 * Math.PI, count > 1 ? spot.width * 0.3 : 0];
    return { dx: -radius * Math.sin(angle), dy: -radius * Math.cos(angle), turn: 0 };
  },
};

function pose(kind, n, count, spot) {
  const fitted = Math.min(spot.width / kind.width, spot.height / kind.height);
  const scale = kind.fills ? Math.min(fitted, kind.fills) : Number(spot.scale ?? 1);
  const arrange = ARRANGEMENTS[spot.arrange ?? "row"];
  const { dx, dy, turn } = arrange(n, count, spot, kind.width * scale, kind.stands);
  // A piece stands at the back of a square, and leaves its face to be read.
  const raised = kind.stands && spot.back ? spot.height * 0.58 : 0;
  return { x: spot.x + dx, y: spot.y + dy - raised, scale, turn };
}

export class Things {
  items = new Map();
  spots = new Map();
  #layer;

  constructor(layer) {
    this.#layer = layer;
  }

  show(items, kinds, grip) {
    this.spots = spots();
    this.items = new Map(items.map((item) => [item.id, { goes: [], look: {}, ...item }]));
    const groups = new Map();
    for (const item of this.items.values()) {
      const key = `${grip.spotOf(item)} ${item.kind}`;
      groups.set(key, [...(groups.get(key) ?? []), item]);
    }
    const drawn = [...groups.values()].flatMap((group) =>
      group.map((item, n) => this.#draw(item, kinds[item.kind], n, group.length, grip)),
    );
    // An element that changes its place in the page loses its glide and its focus.
    const inOrder = (a, b) => a.key.localeCompare(b.key, "en", { numeric: true });
    render(this.#layer, drawn.filter(Boolean).sort(inOrder));
  }

  element(id) {
    return this.#layer.querySelector(`[data-item="${id}"]`);
  }

  /** Far cheaper than `show`, for every move of the pointer. */
  carry(id, { x, y }) {
    const style = this.element(id)?.style;
    if (style)
      style.translate = `${x - parseFloat(style.width) / 2}px ${y - parseFloat(style.height) / 2}px`;
  }

  #draw(item, kind, n, count, grip) {
    const spot = this.spots.get(grip.spotOf(item));
    if (!spot || !kind) return null;
    const { x, y, scale, turn } = { ...pose(kind, n, count, spot), ...grip.carrying(item) };
    const [movable, held] = [item.goes.length > 0, grip.holds(item)];
    return h(
      "div",
      {
        key: item.id,
        class: [
          "thing",
          item.kind,
          item.wanted && "wanted",
          held && "held",
          grip.carrying(item) && "carried",
        ],
        "data-item": item.id,
        "data-at": item.at,
        role: movable ? "button" : "img",
        tabindex: movable && 0,
        title: item.label,
        "aria-label": `${item.label}, ${spot.label}`,
        "aria-pressed": movable && String(held),
        style: {
          width: `${kind.width}px`,
          height: `${kind.height}px`,
          translate: `${x - kind.width / 2}px ${y - kind.height / 2}px`,
          scale,
          rotate: `${turn}deg`,
          "--layer": (kind.stands ? 100 : 1) + n,
        },
        ...(movable ? grip.handlers(item.id) : {}),
      },
      kind.draw(item),
    );
  }
}
