// The table is laid out at a size where everything fits, and then scaled to fill the window.

/** @type {Record<string, [number, number]>} */
const SMALLEST = { wide: [1366, 768], tall: [880, 1200] };
const LONGEST_SIDE = 1.3;

const stage = document.getElementById("stage");
let scale = 1;

export function fitStage() {
  const fit = ([width, height]) => Math.min(innerWidth / width, innerHeight / height);
  const shape = fit(SMALLEST.wide) >= fit(SMALLEST.tall) ? "wide" : "tall";
  scale = fit(SMALLEST[shape]);
  const [width, height] = [innerWidth, innerHeight].map((side, n) =>
    Math.min(side / scale, SMALLEST[shape][n] * LONGEST_SIDE),
  );
  stage.dataset.shape = shape;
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
