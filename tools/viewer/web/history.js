// The panel under the map: the run so far as a slider, as charts and as a summary.

import { TimeChart } from "../../scene/web/chart.js";
import { byId, html, patch } from "../../scene/web/dom.js";
import { momentText } from "../../scene/web/words.js";
import { ask } from "./api.js";
import { liveCharts } from "./live_charts.js";
import { TimeSlider } from "./slider.js";
import { endingText, SummaryPanel, stopsRun } from "./summary.js";

/** In a lower window, the map keeps all of the room until a chart is asked for. */
const LEAST_HEIGHT_FOR_CHARTS = 720;
/** In milliseconds, between updates of a run that is playing. A game's own frames pay for each. */
const CHART_REST = { running: 300, hosted: 1500 };

/**
 * @param {Change} change
 * @param {number} tickLength
 * @returns {EventMark}
 */
function markOfChange({ ticks, switch: thrown }, tickLength) {
  const [on, off] = thrown?.global ? ["on", "off"] : ["opened", "closed"];
  const name = thrown ? `${thrown.name} ${thrown.on ? on : off}` : "Edit";
  return { name, isVehicle: false, first: ticks * tickLength, last: ticks * tickLength, count: 1 };
}

export class HistoryPanel {
  tabs = [...byId("history-tabs", HTMLElement).querySelectorAll("button")];
  /** The tab that is open, or "" for none. It outlasts a reload. */
  open =
    sessionStorage.getItem("history") ?? (innerHeight >= LEAST_HEIGHT_FOR_CHARTS ? "actions" : "");
  summary = new SummaryPanel();
  /** @type {RunHistory | undefined} */
  history;
  /** @type {EventMark[]} The scenario's events, and the user's switches and edits. */
  marks = [];
  /** @type {ReturnType<typeof liveCharts>} */
  charts = new Map();
  choice = byId("chart-choice", HTMLSelectElement);
  /** @type {TimeChart | undefined} */
  chart;
  /** What `history` is up to date with. */
  fetched = { revision: -1, reached: -1, at: 0 };
  /** What the chart was last drawn from. */
  drawn = { key: "", state: "", at: 0 };
  /** @type {number | undefined} The tick of the run's ending, once a frame has reached it. */
  reachedEnding;
  /** @type {string | undefined} The tab to go back to, if the summary has opened by itself. */
  displaced;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.slider = new TimeSlider(onChange);
    for (const tab of this.tabs) {
      tab.addEventListener("click", () => this.choose(tab.value === this.open ? "" : tab.value));
    }
    byId("history-close", HTMLElement).addEventListener("click", () => this.choose(""));
    this.choice.addEventListener("change", onChange);
    this.summary.choice.addEventListener("change", onChange);
  }

  /** @param {string} tab */
  choose(tab) {
    this.open = tab;
    this.displaced = undefined;
    sessionStorage.setItem("history", tab);
  }

  /** The families' numbers may have changed, or the server may be another. */
  forget() {
    this.fetched.revision = -1;
    this.summary.shown.key = "";
  }

  /** @param {Frame} frame */
  restOf({ paused, over, can }) {
    if (paused || over) return 0;
    return can.pace ? CHART_REST.running : CHART_REST.hosted;
  }

  /**
   * @param {LiveScene} scene
   * @param {Frame} frame
   */
  async fetchHistory(scene, frame) {
    const { revision, reached, tickLength } = frame.past;
    const isDue = performance.now() >= this.fetched.at + this.restOf(frame);
    const hasGrown = reached !== this.fetched.reached && isDue;
    if (this.history && revision === this.fetched.revision && !hasGrown) return this.history;
    const history = await ask("history", {});
    this.history = history;
    this.fetched = { revision, reached, at: performance.now() };
    const changes = history.changes.map((change) => markOfChange(change, tickLength));
    this.marks = [...history.marks, ...changes].sort((a, b) => a.first - b.first);
    this.charts = liveCharts(scene, history);
    return history;
  }

  /** Offers the open tab's charts, and returns the one that is chosen. */
  chosenChart() {
    const offered = this.charts.get(this.open) ?? [];
    const chosen = offered.find(({ key }) => key === this.choice.value) ?? offered.at(0);
    patch(this.choice, ...offered.map(({ key, name }) => html("option", { value: key }, name)));
    this.choice.hidden = offered.length < 2;
    if (chosen && this.choice.value !== chosen.key) this.choice.value = chosen.key;
    return chosen;
  }

  /** @param {Frame} frame */
  drawChart(frame) {
    const chosen = this.chosenChart();
    const holder = byId("live-chart", HTMLElement);
    holder.hidden = !chosen;
    const { reached, tickLength, canRewind } = frame.past;
    const state = `${this.fetched.at} ${this.slider.ticks}`;
    const isResting = performance.now() < this.drawn.at + this.restOf(frame);
    if (!chosen || (chosen.key === this.drawn.key && (isResting || state === this.drawn.state))) {
      return;
    }
    this.drawn = { key: chosen.key, state, at: performance.now() };
    const chart = {
      ...chosen.chart(),
      marks: this.marks,
      until: reached * tickLength,
      now: canRewind ? this.slider.ticks * tickLength : undefined,
    };
    this.chart ??= new TimeChart(chart, (at) => this.slider.goToSeconds(at, holder.clientWidth));
    if (!holder.firstChild) holder.append(this.chart.figure);
    holder.classList.toggle("seeks", canRewind);
    // The panel keeps its height, so the plot has what the marks and the legend leave. Those are
    // known only once drawn.
    const room = (/** @type {TimeChart} */ { legend, plot }) =>
      holder.clientHeight - legend.offsetHeight - (plot?.strip.height ?? 0);
    const height = room(this.chart);
    this.chart.show({ ...chart, height });
    if (room(this.chart) !== height) this.chart.show({ ...chart, height: room(this.chart) });
  }

  /**
   * @param {LiveScene} scene
   * @param {Past} past
   * @param {RunHistory} history
   */
  statusOf({ startTime }, { ticks, reached, target, tickLength }, { ending, hasDiverged }) {
    const [at, to] = [ticks, target].map((each) => momentText(each * tickLength, startTime, 1));
    if (target > 0) return `Going to ${to}, and now at ${at}…`;
    if (hasDiverged) {
      return "The program did not repeat its run, so the charts may differ from what is shown.";
    }
    if (ticks < reached) return "A switch or an edit here replaces the run from this time on.";
    return ending && this.open !== "summary" && endingText(ending, tickLength);
  }

  /**
   * Opens the summary once as the run ends, and closes it again on a rewind. It stays shut if there
   * never was a crowd, or if the user's own switch may have brought the crowd to rest.
   * @param {Frame} frame
   * @param {RunHistory} history
   */
  followEnding({ past, agents, finished }, { ending, changes }) {
    const hasEnded = ending !== null && stopsRun(ending);
    const isAtEnd = hasEnded && past.ticks >= ending.ticks;
    const isWanted = agents + finished > 0 && (ending?.cause !== "rest" || changes.length === 0);
    if (isAtEnd && isWanted && this.reachedEnding !== ending.ticks) {
      [this.displaced, this.open] = [this.displaced ?? this.open, "summary"];
    } else if (!isAtEnd && this.displaced !== undefined) {
      [this.open, this.displaced] = [this.displaced, undefined];
    }
    // The history is fetched after the frame, and so may have an ending that the frame is short of.
    if (isAtEnd || !hasEnded) this.reachedEnding = isAtEnd ? ending.ticks : undefined;
  }

  /**
   * @param {LiveScene} scene
   * @param {Frame} latest
   */
  async show(scene, latest) {
    const history = await this.fetchHistory(scene, latest);
    const { ending } = history;
    // The clock runs on while a crowd is at rest, but the axis stops where it came to rest.
    const reached = ending?.cause === "rest" ? ending.ticks : latest.past.reached;
    const frame = { ...latest, past: { ...latest.past, reached } };
    this.followEnding(frame, history);
    byId("history-close", HTMLElement).hidden = this.open === "";
    for (const tab of this.tabs) {
      tab.hidden = tab.value !== "summary" && !this.charts.get(tab.value)?.length;
      tab.ariaPressed = String(tab.value === this.open);
    }
    this.slider.show(frame.past, this.marks, scene.startTime);
    this.drawChart(frame);
    const status = this.statusOf(scene, frame.past, history);
    patch(byId("history-status", HTMLElement), status && html("span", { title: status }, status));
    byId("summary", HTMLElement).hidden = this.open !== "summary";
    if (this.open === "summary" && frame.past.target === 0) {
      await this.summary.refresh(scene, frame, ending);
    }
  }
}
