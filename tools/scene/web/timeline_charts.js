// What the charts of a timeline show, for both pages. Each is undefined if it would be empty.

import { actionsFirst, colourOf, FIRST_ACTION_FAMILY } from "./families.js";
import { rounded } from "./words.js";

const MOST_QUEUE_LINES = 8;

/** @param {number} index A colour for one of a chart's lines. */
export function lineColour(index) {
  return colourOf(FIRST_ACTION_FAMILY + index);
}

/**
 * What every chart of a run has alike. A resumed run's charts start at its snapshot.
 * @param {Scene} scene
 * @param {Timeline} timeline
 */
export function chartAxis({ startTime }, { moments, marks, from }) {
  return { times: moments.map(({ seconds }) => seconds), from, startTime, marks };
}

/**
 * @param {Scene} scene
 * @param {Timeline} timeline
 * @returns {Chart | undefined}
 */
export function actionChart(scene, timeline) {
  const series = actionsFirst(scene.families)
    .map((family) => ({
      name: scene.families[family],
      colour: colourOf(family),
      values: timeline.moments.map(({ heads }) => heads[family] ?? 0),
    }))
    .filter(({ values }) => values.some((agents) => agents > 0));
  if (series.length === 0) return undefined;
  const axis = chartAxis(scene, timeline);
  return { ...axis, label: "Agents by action", series, word: rounded, stacked: true };
}

/**
 * The queues that were longest on the whole.
 * @param {Scene} scene
 * @param {Timeline} timeline
 * @returns {Chart | undefined}
 */
export function queueChart(scene, timeline) {
  const all = Object.entries(timeline.queues).map(([name, values]) => ({
    name,
    values,
    sum: values.reduce((a, b) => a + b, 0),
  }));
  const longest = [...all].sort((a, b) => b.sum - a.sum).slice(0, MOST_QUEUE_LINES);
  // Colours do not go by rank, so that a live chart's stay put as one queue overtakes another.
  const inOrder = all.filter((queue) => longest.includes(queue));
  const series = longest.map((queue) => ({ ...queue, colour: lineColour(inOrder.indexOf(queue)) }));
  if (series.length === 0) return undefined;
  return { ...chartAxis(scene, timeline), label: "Agents in each queue", series, word: rounded };
}
