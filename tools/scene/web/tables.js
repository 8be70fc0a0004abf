// The tables of areas, journeys, events and stuck agents.

import { html } from "./dom.js";
import { grouped, markedTime, percent, sentence, timeSpan, whenText } from "./words.js";

const ROWS_AT_FIRST = 12;

/**
 * @template Row
 * @param {string[]} headings
 * @param {Rows<Row>} listed
 * @param {(row: Row) => Child[]} cellsOf
 */
export function resultTable(headings, { rows, count }, cellsOf) {
  const lines = rows.map((row, i) =>
    html("tr", { hidden: i >= ROWS_AT_FIRST }, ...cellsOf(row).map((cell) => html("td", {}, cell))),
  );
  const head = html("tr", {}, ...headings.map((heading) => html("th", {}, heading)));
  const which = count > rows.length ? `the first ${rows.length} of` : "all";
  const more = html(
    "button",
    { hidden: count <= ROWS_AT_FIRST },
    `Show ${which} ${grouped(count)}`,
  );
  more.addEventListener("click", () => {
    for (const line of lines) line.hidden = false;
    more.hidden = true;
  });
  const table = html("table", {}, html("thead", {}, head), html("tbody", {}, ...lines));
  return html("div", { class: "table" }, table, more);
}

/** @param {Record<string, number>} stock */
function stockText(stock) {
  const goods = Object.entries(stock).filter(([, amount]) => amount > 0);
  return goods.map(([good, amount]) => `${grouped(amount)} ${good}`).join(", ") || "–";
}

/** @param {Summary["areas"]} areas */
export function areaTable(areas) {
  const hasStock = areas.rows.some(([, area]) => area.stock);
  return resultTable(
    [
      "Area",
      "Served",
      "Mean queue",
      "Longest queue",
      "Mean wait",
      "Longest wait",
      "Mean delay",
      "Still in line",
      "Gave up",
      "Turned away",
      "Use",
      ...(hasStock ? ["Stock at the end"] : []),
    ],
    areas,
    ([name, area]) => [
      name,
      grouped(area.served),
      area.mean_queue.toFixed(1),
      grouped(area.longest_queue),
      markedTime(area.mean_wait, area.cut_off),
      timeSpan(area.longest_wait),
      markedTime(area.mean_delay, area.cut_off),
      grouped(area.queue),
      grouped(area.abandoned),
      grouped(area.turned_away),
      area.use === null ? "–" : percent(area.use),
      ...(hasStock ? [stockText(area.stock ?? {})] : []),
    ],
  );
}

/**
 * @param {JourneyResult} journey
 * @param {number} most
 */
function spreadBar({ shortest, p50, p90, longest }, most) {
  /** @type {(kind: string, from: number, to: number) => HTMLElement} */
  const span = (kind, from, to) =>
    html("i", {
      class: kind,
      style: `left: ${(100 * from) / most}%; width: ${(100 * (to - from)) / most}%`,
    });
  const parts = [span("all", shortest, longest), span("most", p50, p90), span("median", p50, p50)];
  return html("div", { class: "range-bar" }, ...parts);
}

/** @param {Summary["goals"]} goals */
export function journeyTable(goals) {
  const most = Math.max(...goals.rows.map(([, { longest }]) => longest)) || 1;
  return resultTable(
    [
      "Goal",
      "Journeys",
      "Mean",
      "Median",
      "90%",
      "99%",
      "Longest",
      "Mean delay",
      "Unfinished",
      "Spread",
    ],
    goals,
    ([name, journey]) => [
      name,
      grouped(journey.journeys),
      ...[
        journey.mean,
        journey.p50,
        journey.p90,
        journey.p99,
        journey.longest,
        journey.mean_delay,
      ].map((seconds) => markedTime(seconds, journey.cut_off)),
      grouped(journey.unfinished),
      spreadBar(journey, most),
    ],
  );
}

/**
 * @param {Summary["events"]} events
 * @param {number | null} [startTime]
 */
export function eventTable(events, startTime) {
  return resultTable(
    ["Event", "Agents", "At", "Done in", "Unfinished"],
    events,
    ([name, event]) => [
      name,
      grouped(event.agents),
      whenText(event.start, startTime),
      event.seconds === null ? "–" : timeSpan(event.seconds),
      grouped(event.unfinished),
    ],
  );
}

/** @param {Summary["reasons"]} reasons */
export function stuckTable(reasons) {
  return resultTable(["Reason", "Agents"], reasons, ({ reason, agents }) => [
    sentence(reason),
    grouped(agents),
  ]);
}

/** @param {Summary["unfinished"]} unfinished */
export function unfinishedTable(unfinished) {
  return resultTable(["Action", "State", "Agents"], unfinished, ({ action, state, agents }) => [
    action ?? "–",
    state,
    grouped(agents),
  ]);
}

/** @param {Summary["actions"]} actions */
export function actionTable(actions) {
  return resultTable(["Action", "Times begun"], actions, ([name, { begun }]) => [
    name,
    grouped(begun),
  ]);
}
