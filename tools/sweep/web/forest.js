// A table with a plot down one column: each row's runs as dots, and its mean with its interval.

import { html, svg } from "../../scene/web/dom.js";
import { resultTable } from "../../scene/web/tables.js";
import { extentOf, Scale, scatter } from "./scale.js";
import { figureText } from "./wording.js";

const ROW_HEIGHT = 40;

/**
 * @param {Scale} scale
 * @param {number} value
 */
function across(scale, value) {
  return `${(100 * scale.share(value)).toFixed(3)}%`;
}

/**
 * @param {Scale} scale
 * @param {number} value
 * @param {string} kind
 */
function upright(scale, value, kind) {
  const x = across(scale, value);
  return svg("line", { class: kind, x1: x, x2: x, y1: 0, y2: "100%" });
}

/**
 * @param {IntervalRow} row
 * @param {Scale} scale
 * @param {string[]} seeds
 * @param {boolean} hasZeroLine
 */
function intervalPlot({ estimate: { mean, low, high }, dots, tone }, scale, seeds, hasZeroLine) {
  const y = ROW_HEIGHT / 2;
  /** @type {(value: number | null, i: number) => Child} */
  const dot = (value, i) =>
    value !== null &&
    svg(
      "circle",
      { class: "run", cx: across(scale, value), cy: y + 13 * scatter(i), r: 2.6 },
      svg("title", {}, `Seed ${seeds[i]}: ${figureText(value)}`),
    );
  const ends = low !== null && high !== null && { x1: across(scale, low), x2: across(scale, high) };
  return svg(
    "svg",
    { class: tone, height: ROW_HEIGHT, "aria-hidden": "true" },
    ...scale.marks.map((mark) => upright(scale, mark, "grid")),
    hasZeroLine && upright(scale, 0, "zero"),
    ...dots.map(dot),
    ends && svg("line", { class: "interval", ...ends, y1: y, y2: y }),
    mean !== null && svg("circle", { class: "mean", cx: across(scale, mean), cy: y, r: 4.5 }),
  );
}

/**
 * @param {string[]} headings For the name, the plot, and each cell after it.
 * @param {IntervalRow[]} rows
 * @param {string[]} seeds
 * @param {boolean} hasZeroLine
 */
export function forestPlot(headings, rows, seeds, hasZeroLine) {
  const scale = new Scale([...rows.flatMap(extentOf), hasZeroLine ? 0 : null]);
  const table = resultTable(headings, { rows, count: rows.length }, (row) => [
    row.before,
    intervalPlot(row, scale, seeds, hasZeroLine),
    ...row.after,
  ]);
  const labels = scale.marks.map((mark) =>
    svg("text", { x: across(scale, mark), y: 14 }, scale.label(mark)),
  );
  const axis = html("td", {}, svg("svg", { height: 18 }, ...labels));
  table.querySelector("table")?.append(html("tfoot", {}, html("tr", {}, html("td"), axis)));
  table.classList.add("forest", hasZeroLine ? "differences" : "means");
  return table;
}
