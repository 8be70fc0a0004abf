// Where a time axis has its labels: at round times of day if the scenario has a start time.

import { DAY_SECONDS, momentText, roundUp } from "./words.js";

const CLOCK_STEPS = [0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800];
const HOUR_STEPS = [1, 2, 3, 6, 12, 24];
const PIXELS_A_LABEL = 90;
/** A long label needs this much a letter, and a gap in which the last can move in from the edge. */
const LABEL_ROOM = { letter: 7, gap: 26 };

/** @param {number} least */
function timeStep(least) {
  const steps = [...CLOCK_STEPS, ...HOUR_STEPS.map((hours) => 3600 * hours)];
  return steps.find((step) => step >= least) ?? DAY_SECONDS * roundUp(least / DAY_SECONDS);
}

/**
 * @param {number} from
 * @param {number} until
 * @param {number} step
 * @param {number | null | undefined} startTime
 */
function labelsEvery(from, until, step, startTime) {
  const offset = startTime ?? 0;
  const first = Math.ceil((offset + from) / step - 1e-9);
  const count = Math.floor((offset + until) / step + 1e-9) - first + 1;
  const hidesSeconds = typeof startTime === "number" && step >= 60;
  return Array.from({ length: count }, (_, i) => {
    const seconds = (first + i) * step - offset;
    const text = momentText(Math.max(seconds, 0), startTime, step < 1 ? 1 : 0);
    return { seconds, text: hidesSeconds ? text.slice(0, -":00".length) : text };
  });
}

/**
 * @param {number} from
 * @param {number} until
 * @param {number} pixels The length of the axis.
 * @param {number | null | undefined} startTime
 */
export function timeLabels(from, until, pixels, startTime) {
  /** @param {number} room */
  const labelsWith = (room) =>
    labelsEvery(from, until, timeStep(((until - from) * room) / Math.max(pixels, room)), startTime);
  const letters = Math.max(0, ...labelsWith(PIXELS_A_LABEL).map(({ text }) => text.length));
  return labelsWith(Math.max(PIXELS_A_LABEL, letters * LABEL_ROOM.letter + LABEL_ROOM.gap));
}
