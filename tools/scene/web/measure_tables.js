// The tables of counting lines, shapes, levels, kinds and trips.

import { resultTable } from "./tables.js";
import { grouped, markedTime, timeSpan, whenText } from "./words.js";

/** @param {number | null} value */
function hundredths(value) {
  return value === null ? "–" : value.toFixed(2);
}

/**
 * @param {Summary["lines"]} lines
 * @param {number | null} startTime
 */
export function lineTable(lines, startTime) {
  return resultTable(
    [
      "Line",
      "Crossings",
      "Forward",
      "Backward",
      "Mean flow",
      "Peak flow",
      "Window",
      "First",
      "Last",
    ],
    lines,
    ([name, line]) => [
      name,
      ...[line.crossings, line.forward, line.backward].map(grouped),
      ...[line.mean_flow, line.peak_flow].map(hundredths),
      timeSpan(line.window),
      ...[line.first, line.last].map((seconds) => whenText(seconds, startTime)),
    ],
  );
}

/**
 * @param {Summary["shapes"]} shapes
 * @param {number | null} startTime
 */
export function shapeTable(shapes, startTime) {
  return resultTable(
    [
      "Shape",
      "Walkable m²",
      "Mean density",
      "Peak density",
      "Peak at",
      "Limit",
      "Time above it",
      "Mean speed",
    ],
    shapes,
    ([name, shape]) => [
      name,
      shape.square_metres < 100 ? shape.square_metres.toFixed(1) : grouped(shape.square_metres),
      ...[shape.mean_density, shape.peak_density].map(hundredths),
      whenText(shape.peak_at, startTime),
      hundredths(shape.above),
      timeSpan(shape.seconds_above),
      hundredths(shape.mean_speed),
    ],
  );
}

/** @param {LevelResult} level */
function clearanceText({ clearance_seconds, people, cut_off }) {
  if (clearance_seconds !== null) return markedTime(clearance_seconds, cut_off);
  return people > 0 ? "Not clear" : "–";
}

/** @param {Summary["levels"]} levels */
export function levelTable(levels) {
  return resultTable(
    ["Level", "Clear after", "Most people", "Still there"],
    levels,
    ([name, level]) => [
      name,
      clearanceText(level),
      ...[level.most_people, level.people].map(grouped),
    ],
  );
}

const DELAY_HEADINGS = ["Journeys", "Mean", "Longest", "Mean delay", "Delay in all"];

/** @param {TripResult} trip */
function delayCells({ journeys, mean, longest, mean_delay, total_delay, cut_off }) {
  const times = [mean, longest, mean_delay, total_delay];
  return [
    grouped(journeys),
    ...times.map((seconds) => (journeys > 0 ? markedTime(seconds, cut_off) : "–")),
  ];
}

/** @param {Summary["kinds"]} kinds */
export function kindTable(kinds) {
  return resultTable(["Kind", ...DELAY_HEADINGS], kinds, ([name, kind]) => [
    name,
    ...delayCells(kind),
  ]);
}

/** @param {Summary["trips"]} trips */
export function tripTable(trips) {
  const table = resultTable(["From", "To", ...DELAY_HEADINGS], trips, ([, trip]) => [
    trip.from,
    trip.to,
    ...delayCells(trip),
  ]);
  table.classList.add("two-names");
  return table;
}
