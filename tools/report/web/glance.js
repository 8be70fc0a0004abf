// The top of the report: how long it took, where it was too dense, and how many passed.

import { html } from "../../scene/web/dom.js";
import { capitalised, grouped, markedTime, momentText, timeSpan } from "../../scene/web/words.js";
import { crowdedPlaces } from "./crowded_places.js";

const MOST_GLANCE_LINES = 3;

/** @typedef {{figure: string, caption: string, lines: [string, string][], section: string}} Answer */

/**
 * @param {string} question
 * @param {Answer | undefined} answer
 */
function answerCard(question, answer) {
  if (!answer) return undefined;
  const lines = answer.lines
    .slice(0, MOST_GLANCE_LINES)
    .map(([name, value]) => html("li", {}, html("span", {}, name), html("b", {}, value)));
  return html(
    "a",
    { class: "answer", href: `#${answer.section}` },
    html("p", { class: "note" }, question),
    html("strong", {}, answer.figure),
    html("p", {}, answer.caption),
    html("ul", {}, ...lines),
  );
}

/**
 * @param {RunData} data
 * @returns {Answer}
 */
function lengthAnswer({ summary, scene }) {
  const { evacuation_seconds, alarm_seconds, goals, levels, active } = summary;
  const alarm =
    alarm_seconds === null
      ? ""
      : ` after the alarm at ${momentText(alarm_seconds, scene.startTime)}`;
  /** @type {[string, string][]} */
  const cleared = levels.rows.flatMap(([level, { clearance_seconds, cut_off }]) =>
    clearance_seconds === null || cut_off || levels.count < 2
      ? []
      : [[`Level ${level} clear`, timeSpan(clearance_seconds)]],
  );
  /** @type {[string, string][]} */
  const journeys = goals.rows.map(([goal, { mean, cut_off }]) => [
    `Mean journey, ${goal}`,
    markedTime(mean, cut_off),
  ]);
  const isEmptied = evacuation_seconds !== null;
  return {
    figure: timeSpan(evacuation_seconds ?? summary.seconds),
    caption: isEmptied
      ? `until everyone had left${alarm}`
      : `into the run, ${grouped(active)} were still there`,
    lines: alarm ? [...cleared, ...journeys] : [...journeys, ...cleared],
    section: "journeys",
  };
}

/**
 * @param {RunData} data
 * @returns {Answer | undefined}
 */
function shapeAnswer({ summary: { shapes }, scene }) {
  const [name, densest] = shapes.rows[0] ?? [];
  if (!densest || densest.peak_at === null) return undefined;
  const crowded = shapes.rows.filter(([, { seconds_above }]) => seconds_above > 0);
  crowded.sort(([, a], [, b]) => b.seconds_above - a.seconds_above);
  return {
    figure: `${densest.peak_density.toFixed(1)} per m²`,
    caption: `at the peak, in ${name} at ${momentText(densest.peak_at, scene.startTime)}`,
    lines:
      crowded.length > 0
        ? crowded.map(([name, { above, seconds_above }]) => [
            `${name}, above ${above}`,
            timeSpan(seconds_above),
          ])
        : [["Shapes above their limits", "none"]],
    section: "shapes",
  };
}

/**
 * @param {RunData} data
 * @returns {(Answer & {isClear?: boolean}) | undefined}
 */
function floorAnswer({ scene, maps, summary }) {
  if (!maps?.places || summary.seconds <= summary.warmup_seconds) return undefined;
  const crowded = crowdedPlaces(scene, maps.places, maps);
  if (!crowded) {
    const caption = "on the floor was worse than walkway level D";
    return { figure: "Nowhere", caption, lines: [], section: "maps", isClear: true };
  }
  const [[where, seconds], ...rest] = crowded.spells;
  return {
    figure: timeSpan(seconds),
    caption: `at walkway level ${crowded.letter}, ${where}`,
    lines: rest.map(([where, seconds]) => [`At ${crowded.letter}, ${where}`, timeSpan(seconds)]),
    section: "maps",
  };
}

/**
 * Shapes cover only what the user thought of, so the floor's worst place has a line beside them.
 * @param {RunData} data
 */
function densityAnswer(data) {
  const [shapes, floor] = [shapeAnswer(data), floorAnswer(data)];
  if (!shapes || !floor) return shapes ?? floor;
  /** @type {[string, string][]} */
  const worst = floor.isClear ? [] : [[capitalised(floor.caption), floor.figure]];
  return {
    ...shapes,
    lines: [...shapes.lines.slice(0, MOST_GLANCE_LINES - worst.length), ...worst],
  };
}

/**
 * @param {RunData} data
 * @returns {Answer | undefined}
 */
function queueAnswer({ summary: { areas } }) {
  const queued = areas.rows.filter(([, { longest_queue }]) => longest_queue > 0);
  queued.sort(([, a], [, b]) => b.longest_queue - a.longest_queue);
  if (queued.length === 0) return undefined;
  return {
    figure: `${grouped(queued[0][1].longest_queue)} in line`,
    caption: `at the peak, at ${queued[0][0]}`,
    lines: queued.map(([name, { longest_wait }]) => [
      `Longest wait, ${name}`,
      timeSpan(longest_wait),
    ]),
    section: "queues",
  };
}

/**
 * Counting lines come first, then gates and stairs, and then areas.
 * @param {RunData} data
 * @returns {Answer | undefined}
 */
function passedAnswer({ summary: { lines, gate_lines, stairs, areas } }) {
  const choices = [
    lines.rows.map(([name, line]) => ({
      name,
      count: line.crossings,
      verb: "crossed",
      section: "lines",
    })),
    [
      ...gate_lines.rows.map(([name, line]) => ({
        name,
        count: line.served,
        verb: "went through",
        section: "gates",
      })),
      ...stairs.rows.map(([name, each]) => ({
        name,
        count: each.riders,
        verb: "took",
        section: "stairs",
      })),
    ],
    areas.rows.map(([name, area]) => ({
      name,
      count: area.served,
      verb: "used",
      section: "queues",
    })),
  ];
  const [most, ...rest] = choices.flatMap((rows) => rows.sort((a, b) => b.count - a.count));
  if (!most) return undefined;
  return {
    figure: grouped(most.count),
    caption: `${most.verb} ${most.name}`,
    lines: rest.map(({ name, count, verb }) => [`${capitalised(verb)} ${name}`, grouped(count)]),
    section: most.section,
  };
}

/** @param {RunData} data From 08:00:00 to 08:21:30, if the scenario has a time of day. */
export function clockSpan({ scene: { startTime }, summary, from }) {
  if (startTime === null) return "";
  return `, from ${momentText(from, startTime)} to ${momentText(summary.seconds, startTime)}`;
}

/** @param {RunData} data */
export function glance(data) {
  return html(
    "div",
    { class: "glance" },
    answerCard("How long?", lengthAnswer(data)),
    answerCard("Where was it too dense?", densityAnswer(data)) ??
      answerCard("Where were the queues?", queueAnswer(data)),
    answerCard("How many passed?", passedAnswer(data)),
  );
}
