// Values through time, as lines or as stacked bands. The legend reads off those under the pointer.

import { html, patch, svg } from "./dom.js";
import { MarkStrip } from "./event_marks.js";
import { swatch } from "./families.js";
import { timeLabels } from "./time_axis.js";
import { momentText, roundUp } from "./words.js";

const PLOT = { height: 250, left: 62, right: 30, top: 12, bottom: 26 };

/** @param {Chart} chart The upper edge of each series. */
function upperEdges({ series, stacked, times }) {
  let below = times.map(() => 0);
  return series.map(({ values }) => {
    if (!stacked) return values;
    below = below.map((base, i) => base + (values[i] ?? 0));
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
    this.edges = upperEdges(chart);
    const most = Math.max(0, ...this.edges.map((edge) => Math.max(...edge.map(Number)))) || 1;
    this.limit = chart.limit && chart.limit.value < 20 * most ? chart.limit : undefined;
    const top = Math.max(most, this.limit?.value ?? 0);
    const rules = (chart.height ?? PLOT.height) < 200 ? 3 : 5;
    const isWhole = Number.isInteger(top) && !chart.hasFractions;
    this.step = roundUp(isWhole ? Math.max(top / rules, 1) : top / rules);
    this.top = Math.ceil(top / this.step) * this.step;
    this.from = chart.from ?? 0;
    const until = chart.until ?? chart.times.at(-1) ?? 0;
    this.until = until > this.from ? until : this.from + 1;
    const marks = (chart.marks ?? []).filter(
      ({ first, last }) => last >= this.from && first <= this.until,
    );
    this.strip = new MarkStrip(marks, (seconds) => this.x(seconds), PLOT.left, width);
    this.height = (chart.height ?? PLOT.height) + this.strip.height;
  }

  /** @param {number} seconds */
  x(seconds) {
    const share = Math.min(Math.max((seconds - this.from) / (this.until - this.from), 0), 1);
    return PLOT.left + share * (this.width - PLOT.left - PLOT.right);
  }

  /** @param {number} pixel */
  secondsAt(pixel) {
    const share = (pixel - PLOT.left) / (this.width - PLOT.left - PLOT.right);
    return this.from + Math.min(Math.max(share, 0), 1) * (this.until - this.from);
  }

  /** @param {number} value */
  y(value) {
    const top = PLOT.top + this.strip.height;
    return top + (1 - value / this.top) * (this.height - top - PLOT.bottom);
  }

  /**
   * @param {number} value
   * @param {string} kind
   */
  rule(value, kind) {
    const y = this.y(value);
    return svg("line", { class: kind, x1: PLOT.left, x2: this.x(this.until), y1: y, y2: y });
  }

  /** @param {number} seconds */
  upright(seconds) {
    return `M${this.x(seconds)},${this.y(this.top)} V${this.y(0)}`;
  }

  axes() {
    const count = Math.round(this.top / this.step) + 1;
    const values = Array.from({ length: count }, (_, i) => i * this.step);
    return [
      ...values.flatMap((value) => [
        this.rule(value, "grid"),
        svg("text", { x: PLOT.left - 8, y: this.y(value) + 4 }, this.chart.word(value)),
      ]),
      ...timeLabels(this.from, this.until, this.width - PLOT.left, this.chart.startTime).map(
        ({ seconds, text }) => {
          const x = Math.min(this.x(seconds), this.width - 3.4 * text.length);
          return svg("text", { class: "time", x, y: this.height - 6 }, text);
        },
      ),
    ];
  }

  /** @param {(number | null)[]} edge The points of each stretch between the gaps. */
  stretches(edge) {
    const { times, stepped } = this.chart;
    /** @type {string[][]} */
    const stretches = [[]];
    for (const [i, time] of times.entries()) {
      const value = edge[i];
      const ends = stepped ? [times[i - 1] ?? this.from, time] : [time];
      if (value === null) stretches.push([]);
      else stretches.at(-1)?.push(...ends.map((end) => `${this.x(end)},${this.y(value ?? 0)}`));
    }
    return stretches.filter((points) => points.length > 0);
  }

  shapes() {
    return this.chart.series.flatMap(({ colour }, i) =>
      this.stretches(this.edges[i]).map((edge) => {
        if (!this.chart.stacked) {
          return svg("polyline", { points: edge.join(" "), style: `stroke: ${colour}` });
        }
        const base = this.stretches(this.edges[i - 1] ?? [])[0].reverse();
        return svg("polygon", { points: [...edge, ...base].join(" "), style: `fill: ${colour}` });
      }),
    );
  }

  limitMarks() {
    if (!this.limit) return [];
    const { value, name } = this.limit;
    const place = { class: "limit-name", x: this.x(this.until), y: this.y(value) + 15 };
    return [this.rule(value, "limit"), svg("text", place, name)];
  }

  parts() {
    const { now } = this.chart;
    return [
      ...this.axes(),
      ...this.shapes(),
      ...this.limitMarks(),
      ...this.strip.shapes(this.y(0)),
      ...(now === undefined ? [] : [svg("path", { class: "now", d: this.upright(now) })]),
    ];
  }

  /** @param {number} pixel Gives -1 if the chart has no times. */
  momentAt(pixel) {
    const { times, stepped } = this.chart;
    const covering = stepped ? times.findIndex((time) => this.x(time) >= pixel) : -1;
    const distances = times.map((time) => Math.abs(this.x(time) - pixel));
    return covering >= 0 ? covering : distances.indexOf(Math.min(...distances));
  }
}

/**
 * @param {Chart} chart
 * @param {number} moment The one to read off, or -1.
 */
function chartLegend({ series, times, word, startTime, stepped, from }, moment) {
  const items = series.map(({ name, colour, values }) => {
    const value = values[moment];
    const reading = moment >= 0 && (typeof value === "number" ? word(value) : "–");
    return html("span", {}, swatch(colour), name, html("b", {}, reading));
  });
  if (moment < 0) return items;
  const [start, end] = [times[moment - 1] ?? from ?? 0, times[moment]].map((seconds) =>
    momentText(seconds, startTime, 1),
  );
  return [...items, html("span", { class: "note" }, stepped ? `${start} to ${end}` : `at ${end}`)];
}

/** A chart that can be given new data, and keeps its read-out as that comes. */
export class TimeChart {
  drawing = svg("svg", { role: "img" });
  cursor = svg("path", { class: "cursor" });
  tip = html("div", { class: "event-tip", hidden: true });
  legend = html("figcaption", { class: "legend" });
  figure = html("figure", { class: "chart" }, this.drawing, this.tip, this.legend);
  /** @type {Plot | undefined} */
  plot;
  /** @type {number | undefined} The pointer's pixel, while it is over the drawing. */
  pointer;

  /**
   * @param {Chart} chart
   * @param {(seconds: number) => void} [onPick] Hears of a click.
   */
  constructor(chart, onPick) {
    this.chart = chart;
    const pixelOf = (/** @type {MouseEvent} */ { clientX }) =>
      clientX - this.drawing.getBoundingClientRect().left;
    this.drawing.onpointermove = (event) => this.readOff(pixelOf(event));
    this.drawing.onpointerleave = () => this.readOff(undefined);
    this.drawing.onclick = (event) => this.plot && onPick?.(this.plot.secondsAt(pixelOf(event)));
    // An empty element has the figure's width, but not the height that drawing changes.
    const ruler = this.figure.appendChild(html("div"));
    new ResizeObserver(() => this.show(this.chart)).observe(ruler);
    this.readOff(undefined);
  }

  /** @param {Chart} chart */
  show(chart) {
    this.chart = chart;
    if (this.figure.clientWidth === 0) return;
    this.plot = new Plot(chart, this.figure.clientWidth);
    // The view box lets a printer scale the drawing to its paper.
    this.drawing.setAttribute("viewBox", `0 0 ${this.plot.width} ${this.plot.height}`);
    this.drawing.setAttribute("aria-label", chart.label);
    this.drawing.replaceChildren(...this.plot.parts(), this.cursor);
    this.readOff(this.pointer);
  }

  /** @param {number | undefined} pixel */
  readOff(pixel) {
    const { plot, chart, tip } = this;
    this.pointer = pixel;
    const moment = plot && pixel !== undefined ? plot.momentAt(pixel) : -1;
    patch(this.legend, ...chartLegend(chart, moment));
    tip.hidden = true;
    this.cursor.removeAttribute("d");
    if (!plot || pixel === undefined || moment < 0) return;
    const seconds = chart.stepped ? plot.secondsAt(pixel) : chart.times[moment];
    this.cursor.setAttribute("d", plot.upright(seconds));
    const lines = plot.strip.linesAt(pixel, chart.startTime);
    const side = pixel < plot.width / 2 ? `left: ${pixel}` : `right: ${plot.width - pixel}`;
    tip.setAttribute("style", `${side}px; top: ${plot.y(plot.top)}px; margin: 0 10px`);
    tip.hidden = lines.length === 0;
    patch(tip, ...lines);
  }
}

/** @param {Chart} chart */
export function timeChart(chart) {
  return new TimeChart(chart).figure;
}
