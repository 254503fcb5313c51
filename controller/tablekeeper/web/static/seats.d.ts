// The daemon makes seats.js from its table of seats: see web/seat_looks.py.

export const SEATS: number[];

/** Each seat's outline, as an SVG path in a box of 32. */
export const SHAPES: Record<number, string>;
