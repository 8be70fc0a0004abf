// A run's summary as sections of a page. Those given a timeline have its charts as well.

import { timeChart } from "./chart.js";
import { delaySection, measureSections } from "./measure_sections.js";
import { cutOffNote, resultSection, warmupNote } from "./sections.js";
import { gateLineTable, stairsTable, stockTable, vehicleTable } from "./station_tables.js";
import {
  actionTable,
  areaTable,
  eventTable,
  journeyTable,
  stuckTable,
  unfinishedTable,
} from "./tables.js";
import { queueChart } from "./timeline_charts.js";
import { counted, grouped, timeSpan } from "./words.js";

/**
 * @param {Summary} summary
 * @returns {[string, string][]}
 */
export function crowdFigures(summary) {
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
  return figures;
}

/**
 * @param {Summary} summary
 * @param {Chart | undefined} chart
 */
function queueSection(summary, chart) {
  if (summary.areas.count === 0) return undefined;
  const cutOff = cutOffNote(summary.areas, "those not yet served");
  return resultSection(
    "queues",
    "Queues and waits",
    `The areas with the longest queues come first.${warmupNote(summary)}${cutOff}`,
    chart && timeChart(chart),
    areaTable(summary.areas),
  );
}

/** @param {Summary} summary */
function journeySection(summary) {
  const isEmpty = summary.goals.count === 0;
  const note = isEmpty
    ? "Nobody reached a goal."
    : "From arriving, or being given the goal, to reaching it. The thick bar runs from the median to 90%.";
  const table = !isEmpty && journeyTable(summary.goals);
  const cutOff = cutOffNote(summary.goals, "those who had not finished");
  return resultSection("journeys", "Journey times", note + warmupNote(summary) + cutOff, table);
}

/** @param {Summary} summary */
function stationSections(summary) {
  const { gate_lines, vehicles, stairs } = summary;
  const warmup = warmupNote(summary);
  const notes = {
    gates: `All the gates of each line together.${warmup}`,
    vehicles: `One who misses two departures is left behind twice.${warmup}`,
    stairs: `Use is the share of its flow that was taken, or of the time that a lift was busy.${warmup}`,
  };
  return [
    gate_lines.count > 0 &&
      resultSection("gates", "Gate lines", notes.gates, gateLineTable(gate_lines)),
    vehicles.count > 0 &&
      resultSection("vehicles", "Vehicles", notes.vehicles, vehicleTable(vehicles)),
    stairs.count > 0 &&
      resultSection("stairs", "Stairs and lifts", notes.stairs, stairsTable(stairs)),
  ];
}

/**
 * @param {Summary} summary
 * @param {Scene} scene
 */
function eventSection({ events }, { startTime }) {
  if (events.count === 0) return undefined;
  const note = "From when each first gave agents its goal, until the last of them was done.";
  return resultSection("events", "Events", note, eventTable(events, startTime));
}

/** @param {Summary} summary */
function endSections({ stock, active, unfinished, stuck, reasons }) {
  const stuckNote = `${stuck === 0 ? "Nobody" : counted(stuck, "agent")} ended the run stuck.`;
  const activeNote = `What ${counted(active, "agent")} had in hand as the run ended.`;
  return [
    stock.count > 0 && resultSection("stock", "Stock", "As the run ended.", stockTable(stock)),
    active > 0 &&
      resultSection("unfinished", "Still there", activeNote, unfinishedTable(unfinished)),
    resultSection("stuck", "Stuck agents", stuckNote, stuck > 0 && stuckTable(reasons)),
  ];
}

/**
 * @param {Summary} summary
 * @param {Scene} scene
 * @param {Timeline} [timeline]
 * @returns {Child[]}
 */
export function summarySections(summary, scene, timeline) {
  return [
    ...measureSections(summary, scene, timeline),
    queueSection(summary, timeline && queueChart(scene, timeline)),
    ...stationSections(summary),
    journeySection(summary),
    delaySection(summary),
    eventSection(summary, scene),
    summary.actions.count > 0 &&
      resultSection("begun", "Actions", "Over the whole run.", actionTable(summary.actions)),
    ...endSections(summary),
  ];
}
