// The path winds to and fro, in as many rows as make its squares largest.

import { h } from "/static/dom.js";
import { picture, stroke } from "/static/table/svg.js";
import { _, ngettext } from "/static/text.js";

const ROW_PITCH = 1.32;
const COLUMN_PITCH = 1.1;
const LARGEST = 72;

const ENDS = {
  origin: { name: _("Origin"), sign: "M4 12 12 5l8 7M6.5 10.5V19h11v-8.5M10.5 19v-5h3v5" },
  destination: { name: _("Destination"), sign: "M7 21V4m0 1h12l-3 4 3 4H7" },
};

function grid(count, width, height) {
  const ways = Array.from({ length: 9 }, (_, n) => {
    const columns = Math.ceil(count / (n + 1));
    const size = Math.min(LARGEST, width / columns / COLUMN_PITCH, height / (n + 1) / ROW_PITCH);
    return { columns, rows: Math.ceil(count / columns), size };
  });
  return ways.reduce((best, way) => (way.size > best.size ? way : best));
}

export function path(destination, width, height) {
  const { columns, rows, size } = grid(destination + 1, width, height);
  const middles = Array.from({ length: destination + 1 }, (_, position) => {
    const row = Math.floor(position / columns);
    const column = row % 2 ? columns - 1 - (position % columns) : position % columns;
    return [((column + 0.5) * width) / columns, ((row + 0.5) * height) / rows + size * 0.13];
  });
  const place = ([x, y], position) => {
    const kind = { 0: "origin", [destination]: "destination" }[position];
    const end = ENDS[kind];
    // A place has no number of its own, which would be taken for the one printed on its square.
    const label = end?.name ?? ngettext("{count} step along", "{count} steps along", position);
    return h(
      "div",
      {
        class: ["step", kind],
        title: label,
        "data-spot": `path-${position}`,
        "data-label": label,
        "data-back": "yes",
        "data-scale": Math.min(1.1, Math.max(0.6, size / 54)),
        style: { left: `${x - size / 2}px`, top: `${y - size / 2}px`, "--size": `${size}px` },
      },
      end && [picture("", "0 0 24 24", stroke(end.sign, 1.8)), h("span", {}, end.name)],
    );
  };
  const road = `M${middles.join("L")}`;
  return h(
    "div",
    { class: "path", style: { height: `${height}px` } },
    picture(
      "road",
      `0 0 ${width} ${height}`,
      stroke(road, size * 0.42, "#0b241d"),
      stroke(road, size * 0.1, "#dcb15899"),
    ),
    middles.map(place),
  );
}
