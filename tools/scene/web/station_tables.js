// The tables of gate lines, vehicles, stairs and stock.

import { resultTable } from "./tables.js";
import { grouped, percent, timeSpan } from "./words.js";

/** @param {Summary["gate_lines"]} lines */
export function gateLineTable(lines) {
  return resultTable(
    [
      "Gate line",
      "Served",
      "Gates open",
      "Mean queue",
      "Mean wait",
      "Longest wait",
      "Mean delay",
      "Still in line",
      "Use",
    ],
    lines,
    ([name, line]) => [
      name,
      grouped(line.served),
      `${line.open_gates} of ${line.gates}`,
      line.mean_queue.toFixed(1),
      ...[line.mean_wait, line.longest_wait, line.mean_delay].map(timeSpan),
      grouped(line.queue),
      percent(line.use),
    ],
  );
}

/** @param {Summary["vehicles"]} vehicles */
export function vehicleTable(vehicles) {
  return resultTable(
    [
      "Vehicle",
      "Departures",
      "Alighted",
      "Boarded",
      "Left behind",
      "Most left behind",
      "Still waiting",
      "Mean dwell",
      "Longest dwell",
    ],
    vehicles,
    ([name, each]) => [
      name,
      ...[each.departures, each.alighted, each.boarded].map(grouped),
      ...[each.left_behind, each.most_left_behind, each.waiting].map(grouped),
      ...[each.mean_dwell, each.longest_dwell].map(timeSpan),
    ],
  );
}

/** @param {Summary["stairs"]} stairs */
export function stairsTable(stairs) {
  return resultTable(
    [
      "Name",
      "Kind",
      "Riders",
      "Most aboard",
      "Mean wait",
      "Longest wait",
      "Mean ride",
      "Still waiting",
      "Use",
    ],
    stairs,
    ([name, each]) => [
      name,
      [each.kind, each.reversed && "reversed", !each.open && "closed"].filter(Boolean).join(", "),
      ...[each.riders, each.most_aboard].map(grouped),
      ...[each.mean_wait, each.longest_wait, each.mean_ride].map(timeSpan),
      grouped(each.waiting),
      percent(each.use),
    ],
  );
}

/** @param {Summary["stock"]} stock */
export function stockTable(stock) {
  return resultTable(["Good", "In all", "Areas with some", "Most at"], stock, ([name, good]) => [
    name,
    grouped(good.total),
    grouped(good.areas),
    good.fullest === null ? "–" : `${good.fullest}: ${grouped(good.most)}`,
  ]);
}
