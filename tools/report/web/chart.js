// Values through time, as lines or as stacked bands. The legend reads off those under the pointer.

import { html, patch, svg } from "../../scene/web/dom.js";
import { swatch } from "../../scene/web/families.js";
import { clockTime, roundUp } from "../../scene/web/words.js";

const PLOT = { height: 250, left: 62, right: 22, top: 12, bottom: 26 };
const CLOCK_STEPS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600];

/**
 * @param {number} step
 * @param {number} last
 */
function multiples(step, last) {
  return Array.from({ length: Math.floor(last / step + 1e-9) + 1 }, (_, i) => i * step);
}

/** @param {Chart} chart The upper edge of each series. */
function levelsOf({ series, stacked, times }) {
  let below = times.map(() => 0);
  return series.map(({ values }) => {
    below = values.map((value, i) => value + (stacked ? below[i] : 0));
    return below;
  });
}

class Plot {
  /**
   * @param {Chart} chart
   * @param {number} width
   */
  constructor(chart, width) {
    this.chart = chart;
    this.width = width;
    this.levels = levelsOf(chart);
    const most = Math.max(...this.levels.map((level) => Math.max(...level))) || 1;
    this.limit = chart.limit && chart.limit.value < 20 * most ? chart.limit : undefined;
    const top = Math.max(most, this.limit?.value ?? 0);
    this.step = roundUp(Number.isInteger(top) ? Math.max(top / 5, 1) : top / 5);
    this.top = Math.ceil(top / this.step) * this.step;
    this.end = chart.times.at(-1) ?? 1;
  }

  /** @param {number} seconds */
  x(seconds) {
    return PLOT.left + (seconds / this.end) * (this.width - PLOT.left - PLOT.right);
  }

  /** @param {number} value */
  y(value) {
    return PLOT.top + (1 - value / this.top) * (PLOT.height - PLOT.top - PLOT.bottom);
  }

  /**
   * @param {number} value
   * @param {string} kind
   */
  rule(value, kind) {
    const y = this.y(value);
    return svg("line", { class: kind, x1: PLOT.left, x2: this.x(this.end), y1: y, y2: y });
  }

  axes() {
    const least = (this.end * 90) / this.width;
    const timeStep = CLOCK_STEPS.find((step) => step >= least) ?? 3600 * roundUp(least / 3600);
    return [
      ...multiples(this.step, this.top).flatMap((value) => [
        this.rule(value, "grid"),
        svg("text", { x: PLOT.left - 8, y: this.y(value) + 4 }, this.chart.word(value)),
      ]),
      ...multiples(timeStep, this.end).map((time) =>
        svg("text", { class: "time", x: this.x(time), y: PLOT.height - 6 }, clockTime(time, 0)),
      ),
    ];
  }

  /** @param {number[]} level */
  points(level) {
    return this.chart.times.map((time, i) => `${this.x(time)},${this.y(level[i] ?? 0)}`);
  }

  shapes() {
    return this.chart.series.map(({ colour }, i) => {
      const edge = this.points(this.levels[i]);
      if (!this.chart.stacked) {
        return svg("polyline", { points: edge.join(" "), style: `stroke: ${colour}` });
      }
      const base = this.points(this.levels[i - 1] ?? []).reverse();
      return svg("polygon", { points: [...edge, ...base].join(" "), style: `fill: ${colour}` });
    });
  }

  limitMarks() {
    if (!this.limit) return [];
    const { value, name } = this.limit;
    const place = { class: "limit-name", x: this.x(this.end), y: this.y(value) + 15 };
    return [this.rule(value, "limit"), svg("text", place, name)];
  }

  /** @param {number} pixel */
  momentAt(pixel) {
    const distances = this.chart.times.map((time) => Math.abs(this.x(time) - pixel));
    return distances.indexOf(Math.min(...distances));
  }
}

/**
 * @param {Chart} chart
 * @param {number} [moment]
 */
function legendOf({ series, times, word }, moment) {
  const isRead = moment !== undefined;
  const items = series.map(({ name, colour, values }) =>
    html("span", {}, swatch(colour), name, html("b", {}, isRead && word(values[moment]))),
  );
  return [...items, isRead && html("span", { class: "note" }, `at ${clockTime(times[moment], 1)}`)];
}

/** @param {Chart} chart */
export function timeChart(chart) {
  const drawing = svg("svg", { height: PLOT.height, role: "img", "aria-label": chart.label });
  const cursor = svg("path", { class: "cursor" });
  const legend = html("figcaption", { class: "legend" }, ...legendOf(chart));
  const figure = html("figure", { class: "chart" }, drawing, legend);
  new ResizeObserver(() => {
    if (figure.clientWidth === 0) return;
    const plot = new Plot(chart, figure.clientWidth);
    drawing.replaceChildren(...plot.axes(), ...plot.shapes(), ...plot.limitMarks(), cursor);
    drawing.onpointermove = ({ clientX }) => {
      const moment = plot.momentAt(clientX - drawing.getBoundingClientRect().left);
      cursor.setAttribute("d", `M${plot.x(chart.times[moment])},${PLOT.top} V${plot.y(0)}`);
      patch(legend, ...legendOf(chart, moment));
    };
  }).observe(figure);
  drawing.onpointerleave = () => {
    cursor.removeAttribute("d");
    patch(legend, ...legendOf(chart));
  };
  return figure;
}
