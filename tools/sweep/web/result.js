// One result's section: its differences from the baseline, its means and its response curves.

import { html } from "../../scene/web/dom.js";
import { resultSection } from "../../scene/web/sections.js";
import { responseCurves } from "./curve.js";
import { forestPlot } from "./forest.js";
import { estimateText, isPartial, omissions, percentTexts, pointName } from "./wording.js";

/** @param {string[]} lines The first, with the rest small beneath it. */
function withNotes([first, ...rest]) {
  return html("span", {}, first, ...rest.map((line) => html("small", {}, line)));
}

/**
 * @param {SweepData} data
 * @param {number} index
 */
function meanRows({ axes, points, results, seeds, baseline }, index) {
  return points.map((point) => {
    const estimate = point.measures[results[index].name];
    const isBaseline = baseline && !point.differences;
    return {
      estimate,
      dots: point.runs.map((run) => run[index] ?? null),
      tone: isBaseline ? "baseline" : "plain",
      before: withNotes([
        pointName(axes, point) || "All runs",
        ...(isBaseline ? ["baseline"] : []),
      ]),
      after: [withNotes([estimateText(estimate), ...omissions(estimate, seeds)])],
    };
  });
}

/** @param {Difference} difference */
function verdictText(difference) {
  const { verdict, judgement } = difference;
  const text = judgement ? `${judgement} (${verdict})` : verdict;
  return text[0].toUpperCase() + text.slice(1) + (isPartial(difference) ? "*" : "");
}

/**
 * @param {SweepData} data
 * @param {number} index
 */
function differenceRows({ axes, points, results, seeds }, index) {
  return points.flatMap((point) => {
    const estimate = point.differences?.[results[index].name];
    if (!estimate || point.baseline === undefined) return [];
    const partners = points[point.baseline].runs;
    const dots = point.runs.map((run, seed) => {
      const [own, base] = [run[index] ?? null, partners[seed][index] ?? null];
      return own === null || base === null ? null : own - base;
    });
    const tone = estimate.judgement ?? "plain";
    const verdict = withNotes([verdictText(estimate), ...omissions(estimate, seeds)]);
    verdict.classList.add("verdict", tone);
    const after = [estimateText(estimate, true), withNotes(percentTexts(estimate)), verdict];
    return [{ estimate, dots, tone, before: pointName(axes, point), after }];
  });
}

/**
 * @param {SweepData} data
 * @param {number} index The result's.
 */
export function oneResultSection(data, index) {
  const { name, better, unit } = data.results[index];
  const seeds = data.drawnSeeds;
  const headings = ["Minus the baseline", "", "Difference", "Change", "Verdict"];
  return resultSection(
    `result-${index}`,
    name,
    [unit && `In ${unit}.`, ["Lower is better.", "", "Higher is better."][better + 1]].join(" "),
    data.baseline && forestPlot(headings, differenceRows(data, index), seeds, true),
    forestPlot(["Over the seeds", "", "Mean"], meanRows(data, index), seeds, false),
    ...responseCurves(data, index),
  );
}
