// Events and vehicles above a chart. Each firing has a tick in its lane. An event that fires seldom
// also has its name and a line down the chart, where there is room.

import { html, svg } from "./dom.js";
import { grouped, momentText } from "./words.js";

const MARK_LAYOUT = { lane: 11, nameRow: 15, letter: 6.8, reach: 6 };
const MOST_NAMED_FIRINGS = 6;
const MOST_EVENT_NAMES = 24;
const MOST_NAME_LETTERS = 24;
const MOST_NAME_ROWS = 2;
const MOST_VEHICLE_LANES = 3;
const MOST_LANE_LETTERS = 8;
const MOST_TIP_LINES = 6;

/** @param {string} name */
function shortEventName(name) {
  const letters = [...name];
  const isLong = letters.length > MOST_NAME_LETTERS;
  return isLong ? `${letters.slice(0, MOST_NAME_LETTERS - 1).join("")}…` : name;
}

/** @param {EventMark[]} events The marks of each event. Those that the user named come first. */
function groupedByEvent(events) {
  /** @type {Map<string, EventMark[]>} */
  const byName = new Map();
  for (const mark of events) byName.get(mark.name)?.push(mark) ?? byName.set(mark.name, [mark]);
  return [...byName.values()].sort(([a], [b]) => Number(isUnnamed(a)) - Number(isUnnamed(b)));
}

/** @param {EventMark} mark */
function isUnnamed({ name }) {
  return /^event \d+$/.test(name);
}

/** @param {EventMark[]} marks Of one event. */
function firesSeldom(marks) {
  return marks.reduce((sum, { count }) => sum + count, 0) <= MOST_NAMED_FIRINGS;
}

/** @param {EventMark[][]} groups Each event's first firing, then the repeats of the rare ones. */
function firingsToName(groups) {
  const rare = groups.filter(firesSeldom);
  const all = [...groups.map((marks) => marks[0]), ...rare.flatMap((marks) => marks.slice(1))];
  if (groups.length <= MOST_EVENT_NAMES) return all.slice(0, MOST_EVENT_NAMES);
  // Among so many, those numbered alike are a series, and only the odd ones out are worth a name.
  const stemOf = (/** @type {EventMark} */ { name }) => name.replace(/\d+/g, "");
  /** @type {Map<string, number>} */
  const sizes = new Map();
  for (const [mark] of groups) sizes.set(stemOf(mark), (sizes.get(stemOf(mark)) ?? 0) + 1);
  const odd = all.filter((mark) => (sizes.get(stemOf(mark)) ?? 0) <= MOST_NAMED_FIRINGS);
  return odd.length <= MOST_EVENT_NAMES ? odd : [];
}

/** @param {EventMark[]} arrivals A few services with short names get a lane each. */
function vehicleLanes(arrivals) {
  const kind = "vehicle-tick";
  const names = [...new Set(arrivals.map(({ name }) => name))];
  return names.length <= MOST_VEHICLE_LANES &&
    names.every(({ length }) => length <= MOST_LANE_LETTERS)
    ? names.map((name) => ({ name, kind, marks: arrivals.filter((mark) => mark.name === name) }))
    : [{ name: "Vehicles", kind, marks: arrivals }];
}

export class MarkStrip {
  /**
   * @param {EventMark[]} marks Those within the axis, in order of time.
   * @param {(seconds: number) => number} x
   * @param {number} left The pixel at which the axis starts.
   * @param {number} width Of the whole chart.
   */
  constructor(marks, x, left, width) {
    this.marks = marks;
    this.x = x;
    this.left = left;
    const events = marks.filter(({ isVehicle }) => !isVehicle);
    const groups = groupedByEvent(events);
    this.frequent = new Set(groups.filter((marks) => !firesSeldom(marks)).flat());
    this.lanes = [
      { name: "Events", kind: "event-tick", marks: events },
      ...vehicleLanes(marks.filter(({ isVehicle }) => isVehicle)),
    ].filter((lane) => lane.marks.length > 0);
    this.names = this.placeNames(firingsToName(groups), width);
    this.rowCount = Math.max(0, ...this.names.map(({ row }) => row + 1));
    this.lanesTop = this.rowCount * MARK_LAYOUT.nameRow;
    this.height = this.lanesTop + this.lanes.length * MARK_LAYOUT.lane;
  }

  /**
   * @param {EventMark[]} marks
   * @param {number} width
   */
  placeNames(marks, width) {
    /** @type {{text: string, at: number, from: number, to: number, row: number}[]} */
    const placed = [];
    for (const mark of marks) {
      const [text, at] = [shortEventName(mark.name), this.x(mark.first)];
      const length = text.length * MARK_LAYOUT.letter + 6;
      const from = Math.min(at - 2, width - length);
      const near = placed.filter((other) => other.from < from + length && from < other.to);
      if (near.some((other) => other.text === text || (isUnnamed(mark) && other.at === at)))
        continue;
      let row = 0;
      while (near.some((other) => other.row === row)) row++;
      if (row < MOST_NAME_ROWS) placed.push({ text, at, from, to: from + length, row });
    }
    return placed;
  }

  /**
   * One path for the whole lane, so that thousands of ticks are one element.
   * @param {EventMark[]} marks
   * @param {number} top
   */
  lanePath(marks, top) {
    const ticks = marks.map(({ first, last }) => {
      const [from, to] = [Math.round(this.x(first)) - 1, Math.round(this.x(last)) + 1];
      return `M${from},${top + 2}H${to}v${MARK_LAYOUT.lane - 4}H${from}z`;
    });
    return [...new Set(ticks)].join("");
  }

  /** @param {number} bottom Of the plot. */
  shapes(bottom) {
    const names = this.names.flatMap(({ text, at, from, row }) => {
      const y = (this.rowCount - row) * MARK_LAYOUT.nameRow - 3;
      return [
        svg("line", { class: "event-line", x1: at, x2: at, y1: this.lanesTop, y2: bottom }),
        svg("text", { class: "event-name", x: from, y }, text),
      ];
    });
    const lanes = this.lanes.flatMap(({ name, kind, marks }, i) => {
      const top = this.lanesTop + i * MARK_LAYOUT.lane;
      return [
        svg("text", { class: "lane-name", x: this.left - 8, y: top + 9 }, name),
        ...[true, false].flatMap((isFrequent) => {
          const d = this.lanePath(
            marks.filter((mark) => this.frequent.has(mark) === isFrequent),
            top,
          );
          return d ? [svg("path", { class: isFrequent ? `${kind} frequent` : kind, d })] : [];
        }),
      ];
    });
    return [...names, ...lanes];
  }

  /**
   * A line of text for each mark at this pixel, nearest first.
   * @param {number} pixel
   * @param {number | null | undefined} startTime
   */
  linesAt(pixel, startTime) {
    const gap = (/** @type {EventMark} */ { first, last }) =>
      Math.max(this.x(first) - pixel, pixel - this.x(last), 0);
    const near = this.marks.filter((mark) => gap(mark) <= MARK_LAYOUT.reach);
    near.sort((a, b) => gap(a) - gap(b));
    const lines = near.slice(0, MOST_TIP_LINES).map(({ name, isVehicle, first, last, count }) => {
      const [from, to] = [first, last].map((seconds) => momentText(seconds, startTime, 1));
      const when = count > 1 ? `${grouped(count)} times from ${from} to ${to}` : `at ${from}`;
      return html("div", {}, html("b", {}, name), `${isVehicle ? " arrived" : ""} ${when}`);
    });
    const rest = near.length - lines.length;
    return rest > 0 ? [...lines, html("div", {}, `and ${grouped(rest)} more`)] : lines;
  }
}
