// What the charts of counting lines, shapes and levels show.

import { chartAxis, lineColour } from "./timeline_charts.js";
import { rounded } from "./words.js";

const MOST_MEASURE_LINES = 8;

/** @param {MeasureSeries} measure */
export function isCountingLine({ window }) {
  return window > 0;
}

/**
 * The moments at which the steps of a chart of flow end. Each step is at least `window` long, since
 * a shorter one would show single crossings. The warm-up is a step of its own.
 * @param {Timeline} timeline
 * @param {number} window
 */
function flowSteps({ moments, from, warmup }, window) {
  const times = moments.map(({ seconds }) => seconds);
  // The totals that a resumed run starts with are not known, so its first moment has no flow.
  const opening = Math.max(
    times.filter((time) => time <= warmup + 1e-9).length - 1,
    from > 0 ? 0 : -1,
  );
  const ends = opening >= 0 ? [opening] : [];
  let start = Math.max(times[opening] ?? from, warmup);
  for (let i = opening + 1; i < times.length; i++) {
    const leavesStep = times[times.length - 1] - times[i] >= window / 2;
    if (i < times.length - 1 && !(times[i] - start >= window - 1e-9 && leavesStep)) continue;
    ends.push(i);
    start = times[i];
  }
  return { ends, times: ends.map((end) => times[end]), hasOpening: opening >= 0 };
}

/**
 * False if an edit added or removed the line, or moved it, which starts its totals again.
 * @param {MeasureSeries["readings"]} readings
 */
function isUnbroken(readings) {
  return readings.every((now, i) =>
    now?.every((total, way) => Number(total) >= (readings[i - 1]?.[way] ?? 0)),
  );
}

/**
 * People a second in each step that the line counted throughout.
 * @param {Timeline} timeline
 * @param {ReturnType<typeof flowSteps>} steps
 * @param {MeasureSeries} line
 * @param {number[]} ways 0 is forward, and 1 backward.
 */
function flowsOf({ from, warmup }, { ends, times, hasOpening }, { readings }, ways) {
  const totals = ends.map((end) => ways.reduce((sum, way) => sum + (readings[end]?.[way] ?? 0), 0));
  return ends.map((end, i) => {
    const isCounted = isUnbroken(readings.slice(ends[i - 1] ?? 0, end + 1));
    if (!isCounted || (hasOpening && i === 0)) return null;
    return (totals[i] - (totals[i - 1] ?? 0)) / (times[i] - Math.max(times[i - 1] ?? from, warmup));
  });
}

/**
 * @param {Scene} scene
 * @param {Timeline} timeline
 * @param {MeasureSeries} line
 * @returns {Chart}
 */
export function lineChart(scene, timeline, line) {
  const steps = flowSteps(timeline, line.window);
  const series = ["Forward", "Backward"].map((name, way) => ({
    name,
    colour: lineColour(way),
    values: flowsOf(timeline, steps, line, [way]),
  }));
  const label = `${line.name}: people a second`;
  const axis = { ...chartAxis(scene, timeline), times: steps.times };
  return { ...axis, label, series, word: rounded, stepped: true, hasFractions: true };
}

/**
 * @param {MeasureSeries} shape
 * @param {number} column
 */
function shapeValues({ readings }, column) {
  return readings.map((reading) => reading?.[column] ?? null);
}

/**
 * Its density, and its speed.
 * @param {Scene} scene
 * @param {Timeline} timeline
 * @param {MeasureSeries} shape
 * @returns {Chart[]}
 */
export function shapeCharts(scene, timeline, shape) {
  const common = { ...chartAxis(scene, timeline), word: rounded, hasFractions: true };
  const densities = [
    { name: "Peak", colour: "var(--faint)", values: shapeValues(shape, 1) },
    { name: "Mean", colour: lineColour(0), values: shapeValues(shape, 0) },
  ];
  const speeds = [{ name: "Mean", colour: lineColour(2), values: shapeValues(shape, 2) }];
  const limit = { value: shape.above, name: `${rounded(shape.above)} per m²` };
  return [
    { ...common, label: `${shape.name}: people per m²`, series: densities, limit },
    { ...common, label: `${shape.name}: speed in m/s`, series: speeds },
  ];
}

/**
 * @param {MeasureSeries[]} measures
 * @param {(measure: MeasureSeries) => (number | null)[]} valuesOf
 */
function highestSeries(measures, valuesOf) {
  const all = measures.map((measure) => ({ name: measure.name, values: valuesOf(measure) }));
  const peakOf = (/** @type {(typeof all)[0]} */ { values }) => Math.max(0, ...values.map(Number));
  const highest = [...all].sort((a, b) => peakOf(b) - peakOf(a)).slice(0, MOST_MEASURE_LINES);
  // They keep the file's order, so that a live chart's colours stay put.
  return all
    .filter((series) => highest.includes(series))
    .map((series, i) => ({ ...series, colour: lineColour(i) }));
}

/**
 * The busiest lines in one chart, with both directions together.
 * @param {Scene} scene
 * @param {Timeline} timeline
 * @returns {Chart | undefined}
 */
export function flowChart(scene, timeline) {
  const lines = timeline.measures.filter(isCountingLine);
  if (lines.length === 0) return undefined;
  const steps = flowSteps(timeline, Math.max(...lines.map(({ window }) => window)));
  const series = highestSeries(lines, (line) => flowsOf(timeline, steps, line, [0, 1]));
  const axis = { ...chartAxis(scene, timeline), times: steps.times };
  const label = "People a second over each line";
  return { ...axis, label, series, word: rounded, stepped: true, hasFractions: true };
}

/**
 * The densest shapes in one chart.
 * @param {Scene} scene
 * @param {Timeline} timeline
 * @returns {Chart | undefined}
 */
export function densityChart(scene, timeline) {
  const shapes = timeline.measures.filter((measure) => !isCountingLine(measure));
  if (shapes.length === 0) return undefined;
  const series = highestSeries(shapes, (shape) => shapeValues(shape, 0));
  const label = "People per m² in each shape";
  return { ...chartAxis(scene, timeline), label, series, word: rounded, hasFractions: true };
}

/**
 * @param {Scene} scene
 * @param {Timeline} timeline
 * @returns {Chart | undefined}
 */
export function levelChart(scene, timeline) {
  if (timeline.levelHeads.length < 2) return undefined;
  const series = timeline.levelHeads.map((values, level) => ({
    name: `Level ${level}`,
    colour: lineColour(level),
    values,
  }));
  return { ...chartAxis(scene, timeline), label: "People on each level", series, word: rounded };
}
