// How a result responds to a parameter whose values are numbers.

import { html, svg } from "../../scene/web/dom.js";
import { colourOf, FIRST_ACTION_FAMILY, swatch } from "../../scene/web/families.js";
import { extentOf, Scale, scatter } from "./scale.js";
import { pointName } from "./wording.js";

const CURVE = { height: 270, left: 62, right: 30, top: 12, bottom: 44 };
const LEAST_STEPS = 3;
const MOST_CURVE_LINES = 8;

/** @param {SweepAxis} axis The unit that its values share, or undefined unless they are numbers. */
function unitOf({ values }) {
  const units = values.map((value) => /^-?\d+(?:\.\d+)? *([^\d.:]*)$/.exec(value)?.[1]);
  return units.every((unit) => unit === units[0]) ? units[0] : undefined;
}

/**
 * @param {CurveLine} line
 * @param {(value: number) => number} x
 * @param {(value: number) => number} y
 */
function curveMarks({ colour, steps }, x, y) {
  const dots = steps.flatMap((step) =>
    step.dots.map(
      (value, i) =>
        value !== null &&
        svg("circle", { class: "run", cx: x(step.x) + 5 * scatter(i), cy: y(value), r: 2 }),
    ),
  );
  const marks = steps.flatMap(({ x: at, estimate: { mean, low, high } }) => [
    low !== null &&
      high !== null &&
      svg("line", { class: "interval", x1: x(at), x2: x(at), y1: y(low), y2: y(high) }),
    mean !== null && svg("circle", { class: "mean", cx: x(at), cy: y(mean), r: 4 }),
  ]);
  // The line breaks where no run has the result.
  const path = steps.map(({ x: at, estimate: { mean } }, i) => {
    const isJoined = i > 0 && steps[i - 1].estimate.mean !== null;
    return mean === null ? "" : `${isJoined ? "L" : "M"}${x(at)},${y(mean)}`;
  });
  const joins = svg("path", { class: "response", d: path.join("") });
  return svg("g", { style: `--tone: ${colour}` }, ...dots, joins, ...marks);
}

/**
 * @param {CurveLine[]} lines
 * @param {string} title
 * @param {number} width
 */
function curveParts(lines, title, width) {
  const steps = lines.flatMap((line) => line.steps);
  const along = new Scale(
    steps.map((step) => step.x),
    Math.max(width / 110, 2),
  );
  const up = new Scale(steps.flatMap(extentOf));
  const [right, foot] = [width - CURVE.right, CURVE.height - CURVE.bottom];
  /** @param {number} value */
  const x = (value) => CURVE.left + 10 + along.share(value) * (right - CURVE.left - 20);
  /** @param {number} value */
  const y = (value) => foot - up.share(value) * (foot - CURVE.top);
  return [
    ...up.marks.flatMap((mark) => [
      svg("line", { class: "grid", x1: CURVE.left, x2: right, y1: y(mark), y2: y(mark) }),
      svg("text", { x: CURVE.left - 8, y: y(mark) + 4 }, up.label(mark)),
    ]),
    ...along.marks.map((mark) =>
      svg("text", { class: "middle", x: x(mark), y: foot + 18 }, along.label(mark)),
    ),
    svg("text", { class: "middle", x: (CURVE.left + right) / 2, y: foot + 38 }, title),
    ...lines.map((line) => curveMarks(line, x, y)),
  ];
}

/**
 * A line for each combination of the other parameters.
 * @param {SweepData} data
 * @param {SweepAxis} axis
 * @param {number} index The result's.
 */
function linesAlong({ axes, points, results }, axis, index) {
  const others = axes.filter((other) => other !== axis);
  /** @type {Map<string, CurveLine>} */
  const lines = new Map();
  for (const point of points) {
    const name = pointName(others, point);
    const colour = colourOf(FIRST_ACTION_FAMILY + lines.size);
    const line = lines.get(name) ?? { name, colour, steps: [] };
    lines.set(name, line);
    line.steps.push({
      x: Number.parseFloat(point.set[axis.name]),
      estimate: point.measures[results[index].name],
      dots: point.runs.map((run) => run[index] ?? null),
    });
  }
  for (const { steps } of lines.values()) steps.sort((a, b) => a.x - b.x);
  return [...lines.values()];
}

/**
 * @param {SweepData} data
 * @param {SweepAxis} axis
 * @param {number} index
 */
function responseCurve(data, axis, index) {
  const all = linesAlong(data, axis, index);
  const lines = all.slice(0, MOST_CURVE_LINES);
  const title = unitOf(axis) ? `${axis.name} (${unitOf(axis)})` : axis.name;
  const label = `${data.results[index].name} against ${title}`;
  const drawing = svg("svg", { height: CURVE.height, role: "img", "aria-label": label });
  const legend = html(
    "figcaption",
    { class: "legend" },
    ...lines.map(({ name, colour }) => name && html("span", {}, swatch(colour), name)),
    all.length > lines.length &&
      html("span", { class: "note" }, `The first ${lines.length} of ${all.length} lines`),
  );
  const figure = html("figure", { class: "chart curve" }, drawing, legend);
  new ResizeObserver(() => {
    if (figure.clientWidth > 0) {
      drawing.replaceChildren(...curveParts(lines, title, figure.clientWidth));
    }
  }).observe(figure);
  return figure;
}

/**
 * @param {SweepData} data
 * @param {number} index The result's.
 */
export function responseCurves(data, index) {
  return data.axes
    .filter((axis) => axis.values.length >= LEAST_STEPS && unitOf(axis) !== undefined)
    .map((axis) => responseCurve(data, axis, index));
}
