// The sections on counting lines, shapes, levels and delay. With a timeline, they have charts.

import { timeChart } from "./chart.js";
import { html } from "./dom.js";
import { isCountingLine, levelChart, lineChart, shapeCharts } from "./measure_charts.js";
import { kindTable, levelTable, lineTable, shapeTable, tripTable } from "./measure_tables.js";
import { cutOffNote, resultSection, warmupNote } from "./sections.js";
import { grouped } from "./words.js";

const SMALL_CHART_HEIGHT = 160;
const CHARTS_AT_FIRST = 8;

/**
 * A chart is drawn only once it is shown, so those held back cost nothing.
 * @param {Chart[]} charts
 * @param {number} uncharted How many measures have none.
 */
function chartGrid(charts, uncharted) {
  const cells = charts.map((chart, i) =>
    html(
      "div",
      { hidden: i >= CHARTS_AT_FIRST },
      html("h3", {}, chart.label),
      timeChart({ ...chart, height: SMALL_CHART_HEIGHT }),
    ),
  );
  const more = html(
    "button",
    { hidden: cells.length <= CHARTS_AT_FIRST },
    `Show all ${cells.length} charts`,
  );
  more.addEventListener("click", () => {
    for (const cell of cells) cell.hidden = false;
    more.hidden = true;
  });
  const note = `Only the scenario's first measures have charts, which leaves out ${grouped(uncharted)} of these.`;
  return html(
    "div",
    { class: "charts" },
    html("div", { class: "chart-grid" }, ...cells),
    more,
    uncharted > 0 && html("p", { class: "note" }, note),
  );
}

/**
 * The charted measures of one sort, in the order of its table.
 * @param {Rows<[string, unknown]>} table
 * @param {MeasureSeries[]} charted
 * @param {(measure: MeasureSeries) => Chart | Chart[]} chartsOf
 */
function measureGrid({ rows, count }, charted, chartsOf) {
  const places = new Map(rows.map(([name], place) => [name, place]));
  const placeOf = (/** @type {MeasureSeries} */ { name }) => places.get(name) ?? rows.length;
  const ordered = [...charted].sort((a, b) => placeOf(a) - placeOf(b));
  return chartGrid(ordered.flatMap(chartsOf), count - charted.length);
}

/**
 * @param {Summary} summary
 * @param {Scene} scene
 * @param {Timeline} [timeline]
 */
export function measureSections(summary, scene, timeline) {
  const { lines, shapes, levels } = summary;
  const since = summary.alarm_seconds === null ? "the start" : "the alarm";
  const chart = timeline && levelChart(scene, timeline);
  return [
    shapes.count > 0 &&
      resultSection(
        "shapes",
        "Density and speed",
        `Densities are in people per walkable m², and speeds in m/s. The densest shapes come first.${warmupNote(summary)}`,
        shapeTable(shapes, scene.startTime),
        timeline &&
          measureGrid(
            shapes,
            timeline.measures.filter((each) => !isCountingLine(each)),
            (shape) => shapeCharts(scene, timeline, shape),
          ),
      ),
    lines.count > 0 &&
      resultSection(
        "lines",
        "Counting lines",
        `Flows are in people a second. Forward is from the left of someone who walks along the line to their right.${warmupNote(summary)}`,
        lineTable(lines, scene.startTime),
        timeline &&
          measureGrid(lines, timeline.measures.filter(isCountingLine), (line) =>
            lineChart(scene, timeline, line),
          ),
      ),
    levels.count > 0 &&
      resultSection(
        "levels",
        "Clearance by level",
        `From ${since} until the level was last left empty.${cutOffNote(levels, "anyone who would have come after the run was stopped")}`,
        chart && timeChart(chart),
        levelTable(levels),
      ),
  ];
}

/** @param {Summary} summary */
export function delaySection(summary) {
  const { kinds, trips } = summary;
  if (kinds.count + trips.count === 0) return undefined;
  const cutOff = cutOffNote(trips.count > 0 ? trips : kinds, "those who had not finished");
  return resultSection(
    "delay",
    "Delay",
    `The time lost in lines and in the crowd. Those who lost most in all come first.${warmupNote(summary)}${cutOff}`,
    kinds.count > 0 && kindTable(kinds),
    trips.count > 0 && tripTable(trips),
  );
}
