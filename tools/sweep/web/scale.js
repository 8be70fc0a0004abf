// An axis with round marks, which covers some values.

import { roundUp } from "../../scene/web/words.js";

export class Scale {
  /**
   * @param {(number | null)[]} values
   * @param {number} steps About how many to divide it into.
   */
  constructor(values, steps = 5) {
    const known = values.flatMap((value) => value ?? []);
    let least = known.reduce((a, b) => Math.min(a, b), known[0] ?? 0);
    let most = known.reduce((a, b) => Math.max(a, b), least);
    if (most - least <= 1e-9 * Math.abs(most)) {
      const room = Math.abs(most) / 10 || 1;
      [least, most] = [least - room, most + room];
    }
    const step = roundUp((most - least) / steps);
    const first = Math.floor(least / step);
    const count = Math.ceil(most / step) - first;
    this.marks = Array.from({ length: count + 1 }, (_, i) => (first + i) * step);
    this.start = first * step;
    this.length = count * step;
  }

  /** @param {number} value How far along the axis it is, from 0 to 1. */
  share(value) {
    return (value - this.start) / this.length;
  }

  /** @param {number} mark */
  label(mark) {
    return mark.toLocaleString("en", { maximumSignificantDigits: 11 }).replace("-", "−");
  }
}

/** @param {{estimate: Estimate, dots: (number | null)[]}} drawn All that its axis must cover. */
export function extentOf({ estimate, dots }) {
  return [estimate.mean, estimate.low, estimate.high, ...dots];
}

/** @param {number} index An offset from -1 to 1, so that equal dots do not hide one another. */
export function scatter(index) {
  return 2 * ((0.5 + index * 0.618034) % 1) - 1;
}
