// Builds the report from the data at the end of the page.

import { timeChart } from "../../scene/web/chart.js";
import { byId, figureList, html } from "../../scene/web/dom.js";
import { actionsFirst, colourOf, FIRST_ACTION_FAMILY } from "../../scene/web/families.js";
import { areaTable, eventTable, journeyTable, stuckTable } from "../../scene/web/tables.js";
import { counted, grouped, rounded, timeSpan } from "../../scene/web/words.js";
import { densityFigure, Replay } from "./replay.js";

const MOST_QUEUE_LINES = 8;

/**
 * @param {string} id
 * @param {string} heading
 * @param {string} note
 * @param {Child[]} parts
 */
function reportSection(id, heading, note, ...parts) {
  const opening = [html("h2", {}, heading), html("p", { class: "note" }, note)];
  return html("section", { id }, ...opening, ...parts);
}

/** @param {RunData} data */
function headline({ scene, file, summary }) {
  /** @type {[string, string][]} */
  const figures = [
    ["Arrived", grouped(summary.spawned)],
    ["Finished", grouped(summary.finished)],
    ["Still there", grouped(summary.active)],
    ["Stuck", grouped(summary.stuck)],
  ];
  if (summary.evacuation_seconds !== null) {
    figures.push(["Emptied in", timeSpan(summary.evacuation_seconds)]);
  }
  const run = `${file} ran for ${timeSpan(summary.seconds)}${summary.ending}.`;
  return html(
    "header",
    {},
    html("p", { class: "brand" }, "Throng report"),
    html("h1", {}, scene.title || file),
    html("p", { class: "note" }, `${run} Digest ${summary.digest}.`),
    figureList(figures),
  );
}

/** @param {RunData} data */
function actionSection({ scene, moments }) {
  const series = actionsFirst(scene.families)
    .map((family) => ({
      name: scene.families[family],
      colour: colourOf(family),
      values: moments.map(({ heads }) => heads[family]),
    }))
    .filter(({ values }) => values.some((agents) => agents > 0));
  if (series.length === 0) return undefined;
  const label = "Agents by action";
  const times = moments.map(({ seconds }) => seconds);
  const note = "Each action includes the way there and any queue.";
  const chart = timeChart({ label, times, series, word: rounded, stacked: true });
  return reportSection("actions", label, note, chart);
}

/** @param {Summary} summary */
function warmupNote({ warmup_seconds }) {
  return warmup_seconds > 0 ? ` The table leaves out the first ${timeSpan(warmup_seconds)}.` : "";
}

/**
 * @param {Rows<[string, {cut_off: boolean}]>} results
 * @param {string} who
 */
function cutOffNote({ rows }, who) {
  return rows.some(([, { cut_off }]) => cut_off) ? ` A figure with * leaves out ${who}.` : "";
}

/** @param {RunData} data */
function queueSection({ summary, moments, queues }) {
  if (summary.areas.count === 0) return undefined;
  const series = summary.areas.rows
    .filter(([name]) => Object.hasOwn(queues, name))
    .slice(0, MOST_QUEUE_LINES)
    .map(([name], i) => ({
      name,
      colour: colourOf(FIRST_ACTION_FAMILY + i),
      values: queues[name],
    }));
  const times = moments.map(({ seconds }) => seconds);
  const cutOff = cutOffNote(summary.areas, "those not yet served");
  return reportSection(
    "queues",
    "Queues and waits",
    `The areas with the longest queues come first.${warmupNote(summary)}${cutOff}`,
    series.length > 0 && timeChart({ label: "Agents in each queue", times, series, word: rounded }),
    areaTable(summary.areas),
  );
}

/** @param {RunData} data */
function journeySection({ summary }) {
  const isEmpty = summary.goals.count === 0;
  const note = isEmpty
    ? "Nobody reached a goal."
    : "From arriving, or being given the goal, to reaching it. The thick bar runs from the median to 90%.";
  const table = !isEmpty && journeyTable(summary.goals);
  const cutOff = cutOffNote(summary.goals, "those who had not finished");
  return reportSection("journeys", "Journey times", note + warmupNote(summary) + cutOff, table);
}

/** @param {RunData} data */
function eventSection({ summary }) {
  if (summary.events.count === 0) return undefined;
  const note = "From when each first gave agents its goal, until the last of them was done.";
  return reportSection("events", "Events", note, eventTable(summary.events));
}

/** @param {RunData} data */
function mapSections(data) {
  if (!data.density || data.replay.length === 0) return [];
  const density = densityFigure(data.scene, data.density);
  const spread = data.scene.hasPositions
    ? ""
    : " Nobody walked, so agents are spread evenly over their areas.";
  const sample = "A crowd of more than 2,000 is shown by a sample of about that many.";
  return [
    reportSection("density", "Density", `The mean over the whole run.${spread}`, density),
    reportSection(
      "replay",
      "Replay",
      `${sample} Drag to move, and hold Ctrl to zoom with the wheel.`,
      new Replay(data).figure,
    ),
  ];
}

/** @param {RunData} data The first tick brings in the whole crowd, and would flatten the chart. */
function tickSection({ summary: { budget, tick_ms, ticks, threads }, moments }) {
  const later = moments.slice(1);
  const series = [
    { name: "Slowest", colour: "var(--faint)", values: later.map((each) => each.slowestTick) },
    { name: "Mean", colour: "var(--accent)", values: later.map((each) => each.meanTick) },
  ];
  const limit = { value: 1 / budget.hz, name: `Budget at ${rounded(budget.hz)} Hz` };
  const times = later.map(({ seconds }) => seconds);
  return reportSection(
    "ticks",
    "Tick times",
    `${counted(ticks, "tick")} on ${counted(threads, "thread")}, by the wall clock.`,
    figureList([
      [limit.name, timeSpan(limit.value)],
      ["Over budget", counted(budget.ticks_over, "tick")],
      ["Median", timeSpan(tick_ms.p50 / 1000)],
      ["99%", timeSpan(tick_ms.p99 / 1000)],
      ["Slowest", timeSpan(tick_ms.max / 1000)],
      ["The first, left out of these", timeSpan(tick_ms.first / 1000)],
    ]),
    later.length > 1 && timeChart({ label: "Tick times", times, series, word: timeSpan, limit }),
  );
}

/** @param {RunData} data */
function stuckSection({ summary: { stuck, reasons } }) {
  const note = `${stuck === 0 ? "Nobody" : counted(stuck, "agent")} ended the run stuck.`;
  return reportSection("stuck", "Stuck agents", note, stuck > 0 && stuckTable(reasons));
}

/** @type {RunData} */
const runData = JSON.parse(byId("data", HTMLScriptElement).text);
document.title = `${runData.scene.title || runData.file} · Throng report`;
document.body.append(
  html(
    "main",
    {},
    headline(runData),
    actionSection(runData),
    queueSection(runData),
    journeySection(runData),
    eventSection(runData),
    ...mapSections(runData),
    stuckSection(runData),
    tickSection(runData),
  ),
);
