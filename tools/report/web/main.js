// Builds the report from the data at the end of the page.

import { timeChart } from "../../scene/web/chart.js";
import { byId, figureList, html } from "../../scene/web/dom.js";
import { hostParagraphs } from "../../scene/web/missing_host.js";
import { resultSection } from "../../scene/web/sections.js";
import { crowdFigures, summarySections } from "../../scene/web/summary_sections.js";
import { actionChart, chartAxis } from "../../scene/web/timeline_charts.js";
import { counted, momentText, rounded, timeSpan } from "../../scene/web/words.js";
import { clockSpan, glance } from "./glance.js";
import { densitySection } from "./maps.js";
import { repeatSection } from "./repeat.js";
import { Replay } from "./replay.js";

/** @param {RunData} data Says which figures cover less than the whole run. */
function coverageNote({ from, summary, scene }) {
  const warmup = `Densities, journeys and the numbers who passed leave out the first ${timeSpan(summary.warmup_seconds)}.`;
  const resumed = `It was resumed at ${momentText(from, scene.startTime)}. The charts, levels of service, maps and replay start there; the other figures include the time before.`;
  const notes = [from > 0 && resumed, summary.warmup_seconds > 0 && warmup].filter(Boolean);
  return notes.length > 0 && html("p", { id: "coverage", class: "note" }, notes.join(" "));
}

/** @param {RunData} data */
function hostNotice({ missingHost }) {
  if (!missingHost) return undefined;
  const cure = "Give an entry some agents or a rate, or run it with --agents.";
  return html("div", { id: "host-note" }, ...hostParagraphs(missingHost, cure));
}

/** @param {RunData} data */
function headline(data) {
  const { scene, file, summary } = data;
  const run = `${file} ran for ${timeSpan(summary.seconds - data.from)}${clockSpan(data)}${summary.ending}.`;
  const { version, seed, settings } = data.inputs;
  const made = [`Throng ${version}`, `seed ${seed}`, ...settings, `digest ${summary.digest}`].join(
    " · ",
  );
  return html(
    "header",
    {},
    html("p", { class: "brand" }, "Throng report"),
    html("h1", {}, scene.title || file),
    html("p", { class: "note" }, run),
    coverageNote(data),
    html("p", { class: "note" }, made),
    hostNotice(data),
    figureList(crowdFigures(summary).filter(([label]) => label !== "Emptied in")),
    summary.spawned > 0 && glance(data),
  );
}

/** @param {RunData} data */
function actionSection(data) {
  const chart = actionChart(data.scene, data);
  const note = "Each action includes the way there and any queue.";
  return chart && resultSection("actions", chart.label, note, timeChart(chart));
}

/** @param {RunData} data */
function mapSections(data) {
  if (data.replay.length === 0) return [];
  const sample = "A crowd of more than 2,000 is shown by a sample of about that many.";
  return [
    densitySection(data),
    resultSection(
      "replay",
      "Replay",
      `${sample} Drag to move, and hold Ctrl to zoom with the wheel.`,
      new Replay(data).figure,
    ),
  ];
}

/** @param {RunData} data The first tick brings in the whole crowd, and would flatten the chart. */
function tickSection(data) {
  const { budget, tick_ms, ticks, threads } = data.summary;
  const later = data.moments.slice(1);
  const series = [
    { name: "Slowest", colour: "var(--faint)", values: later.map((each) => each.slowestTick) },
    { name: "Mean", colour: "var(--accent)", values: later.map((each) => each.meanTick) },
  ];
  const limit = { value: 1 / budget.hz, name: `Budget at ${rounded(budget.hz)} Hz` };
  const axis = chartAxis(data.scene, { ...data, moments: later });
  return resultSection(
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
    later.length > 1 && timeChart({ ...axis, label: "Tick times", series, word: timeSpan, limit }),
  );
}

/** @type {RunData} */
const runData = JSON.parse(byId("data", HTMLScriptElement).text);
for (const { seconds } of runData.inputs.versions.slice(1)) {
  runData.marks.push({ name: "Edit", isVehicle: false, first: seconds, last: seconds, count: 1 });
}
document.title = `${runData.scene.title || runData.file} · Throng report`;
document.body.append(
  html(
    "main",
    { class: "document" },
    headline(runData),
    actionSection(runData),
    ...mapSections(runData),
    ...summarySections(runData.summary, runData.scene, runData),
    tickSection(runData),
    repeatSection(runData),
  ),
);
