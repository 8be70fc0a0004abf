// The charts that the panel under the map offers. They are the report's.

import {
  densityChart,
  flowChart,
  isCountingLine,
  levelChart,
  lineChart,
  shapeCharts,
} from "../../scene/web/measure_charts.js";
import { actionChart, queueChart } from "../../scene/web/timeline_charts.js";

/** @typedef {{key: string, name: string, chart: () => Chart}} ChartChoice */

/**
 * @param {Chart | undefined} chart
 * @returns {ChartChoice[]}
 */
function overview(chart) {
  return chart ? [{ key: chart.label, name: chart.label, chart: () => chart }] : [];
}

/**
 * The choices of each tab. A measure's own chart is worked out only if it is chosen.
 * @param {Scene} scene
 * @param {Timeline} timeline
 * @returns {Map<string, ChartChoice[]>}
 */
export function liveCharts(scene, timeline) {
  const lines = timeline.measures.filter(isCountingLine).map((line) => ({
    key: `line ${line.name}`,
    name: `${line.name}: people a second`,
    chart: () => lineChart(scene, timeline, line),
  }));
  const shapes = timeline.measures
    .filter((measure) => !isCountingLine(measure))
    .flatMap((shape) =>
      ["people per m²", "speed in m/s"].map((unit, i) => ({
        key: `shape ${i} ${shape.name}`,
        name: `${shape.name}: ${unit}`,
        chart: () => shapeCharts(scene, timeline, shape)[i],
      })),
    );
  return new Map([
    ["actions", overview(actionChart(scene, timeline))],
    ["queues", overview(queueChart(scene, timeline))],
    ["lines", [...overview(flowChart(scene, timeline)), ...lines]],
    ["shapes", [...overview(densityChart(scene, timeline)), ...shapes]],
    ["levels", overview(levelChart(scene, timeline))],
  ]);
}
