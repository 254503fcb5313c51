// The table is laid out at a size where everything fits, and then scaled to fill the window.

/**
 * By the number of seats.
 * @type {Record<number, Record<string, [number, number]>>}
 */
const SMALLEST = {
  5: { wide: [1366, 768], tall: [880, 1200] },
  8: { wide: [1800, 1010], tall: [1160, 1400] },
};
const LONGEST_SIDE = 1.3;

const stage = document.getElementById("stage");
let scale = 1;

/** @param {number} seats */
export function fitStage(seats) {
  const smallest = SMALLEST[seats];
  const fit = ([width, height]) => Math.min(innerWidth / width, innerHeight / height);
  const shape = fit(smallest.wide) >= fit(smallest.tall) ? "wide" : "tall";
  scale = fit(smallest[shape]);
  const [width, height] = [innerWidth, innerHeight].map((side, n) =>
    Math.min(side / scale, smallest[shape][n] * LONGEST_SIDE),
  );
  Object.assign(stage.dataset, { shape, seats });
  Object.assign(stage.style, {
    width: `${width}px`,
    height: `${height}px`,
    left: `${(innerWidth - width * scale) / 2}px`,
    top: `${(innerHeight - height * scale) / 2}px`,
    scale,
  });
}

/** A point of the window, on the stage. */
export function onStage({ clientX, clientY }) {
  const { left, top } = stage.getBoundingClientRect();
  return { x: (clientX - left) / scale, y: (clientY - top) / scale };
}

/** Every place where a thing can lie, by name, with its middle and its size. */
export function spots() {
  const measure = (element) => {
    const { left, top, width, height } = element.getBoundingClientRect();
    const middle = onStage({ clientX: left + width / 2, clientY: top + height / 2 });
    return { ...element.dataset, ...middle, width: width / scale, height: height / scale };
  };
  const measured = [...stage.querySelectorAll("[data-spot]")].map(measure);
  return new Map(measured.map((each) => [each.spot, each]));
}
