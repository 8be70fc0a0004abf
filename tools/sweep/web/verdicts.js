// The answer in brief: in which results each point is better or worse than its baseline.

import { html } from "../../scene/web/dom.js";
import { resultSection } from "../../scene/web/sections.js";
import { resultTable } from "../../scene/web/tables.js";
import { counted } from "../../scene/web/words.js";
import { isPartial, percentTexts, pointName } from "./wording.js";

const VERDICT_HEADINGS = ["Better in", "Worse in", "Differs in", "Not clear in"];

/** @param {Difference} difference An index into the headings, or -1 if it is the same. */
function headingFor(difference) {
  const { judgement, verdict } = difference;
  if (judgement) return judgement === "better" ? 0 : 1;
  if (isPartial(difference)) return 3;
  if (verdict === "the same") return -1;
  return verdict === "lower" || verdict === "higher" ? 2 : 3;
}

/**
 * @param {SweepData} data
 * @param {Record<string, Difference>} differences
 */
function verdictCells({ results }, differences) {
  const cells = VERDICT_HEADINGS.map(() => html("div"));
  results.forEach(({ name, shown }, index) => {
    const difference = differences[name];
    if (!shown) return;
    const change = difference.percent === null ? "" : ` ${percentTexts(difference)[0]}`;
    const link = html(
      "a",
      { href: `#result-${index}`, class: difference.judgement ?? "plain" },
      name + change + (isPartial(difference) ? "*" : ""),
    );
    cells[headingFor(difference)]?.append(link);
  });
  return cells.map((cell) => (cell.hasChildNodes() ? cell : "–"));
}

/** @param {SweepData} data */
export function verdictSection(data) {
  const { axes, baseline, comparisons = 0, confidence, points } = data;
  if (!baseline) return undefined;
  const chosen = Object.entries(baseline).map(([name, value]) => `${name}=${value}`);
  const hasOthers = axes.some(
    ({ name, values }) => values.length > 1 && !Object.hasOwn(baseline, name),
  );
  const rows = points.filter(({ differences }) => differences);
  const hasPartial = rows.some(({ differences = {} }) =>
    data.results.some(({ name, shown }) => shown && isPartial(differences[name])),
  );
  const notes = [
    `Each run is paired with the baseline's run that has the same seed${hasOthers ? " and the same other values" : ""}.`,
    "A difference is not clear if its interval holds 0, or if it may be chance.",
    comparisons > 1 && `That allows for each result having ${counted(comparisons, "comparison")}.`,
    `Of the results that do not truly differ, up to ${Number((100 - confidence).toFixed(6))}% will seem to.`,
    hasPartial &&
      "A figure with * leaves out agents or runs that did not finish. Those may be the worst, so neither side is called better.",
  ];
  return resultSection(
    "verdicts",
    `Compared with ${chosen.join(", ")}`,
    notes.filter(Boolean).join(" "),
    resultTable(["", ...VERDICT_HEADINGS], { rows, count: rows.length }, (point) => [
      pointName(axes, point),
      ...verdictCells(data, point.differences ?? {}),
    ]),
  );
}
