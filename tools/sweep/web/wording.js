// A sweep's points and estimates in words.

import { counted } from "../../scene/web/words.js";

/**
 * @param {SweepAxis[]} axes Those to name, if they have more than one value.
 * @param {SweepPoint} point
 */
export function pointName(axes, { set }) {
  const varied = axes.filter(({ values }) => values.length > 1);
  return varied.map(({ name }) => `${name}=${set[name]}`).join(", ");
}

/**
 * Goes to the second digit of the margin, since any more are noise.
 * @param {number} value
 * @param {number} margin 0 if there is none.
 * @param {boolean} hasSign
 */
export function figureText(value, margin = 0, hasSign = false) {
  const decimals = Math.min(Math.max(1 - Math.floor(Math.log10(margin)), 0), 9);
  const digits =
    margin > 0
      ? { minimumFractionDigits: decimals, maximumFractionDigits: decimals }
      : { maximumSignificantDigits: 6 };
  const text = value.toLocaleString("en", {
    ...digits,
    signDisplay: hasSign ? "exceptZero" : "auto",
  });
  return text.replace("-", "−");
}

/**
 * @param {Estimate} estimate
 * @param {boolean} hasSign
 */
export function estimateText({ mean, high }, hasSign = false) {
  if (mean === null) return "–";
  if (high === null) return figureText(mean, 0, hasSign);
  const margin = high - mean;
  return `${figureText(mean, margin, hasSign)} ± ${figureText(margin, margin)}`;
}

/** @param {Difference} difference The percentage, and its interval if it has one with any width. */
export function percentTexts({ percent, percent_low: low, percent_high: high, ...absolute }) {
  if (percent === null) return ["–"];
  if (low === null || high === null || absolute.low === absolute.high) {
    return [`${figureText(percent, 1, true)}%`];
  }
  /** @param {number} value */
  const text = (value) => figureText(value, (high - low) / 2, true);
  return [`${text(percent)}%`, `${text(low)} to ${text(high)}`];
}

/**
 * What an estimate leaves out, in phrases.
 * @param {Estimate & Partial<Difference>} estimate
 * @param {number} seeds
 */
export function omissions({ n, cut_off, only_here, only_in_baseline, verdict }, seeds) {
  const noun = verdict ? "pair" : "run";
  return [
    n < seeds && `in ${n} of ${counted(seeds, noun)}`,
    cut_off > 0 && `cut off in ${counted(cut_off, noun)}`,
    only_in_baseline && `only the baseline has it in ${counted(only_in_baseline, noun)}`,
    only_here && `the baseline lacks it in ${counted(only_here, noun)}`,
  ].flatMap((phrase) => (phrase ? [phrase] : []));
}

/** @param {Difference} difference */
export function isPartial({ cut_off, only_here, only_in_baseline }) {
  return cut_off + only_here + only_in_baseline > 0;
}
