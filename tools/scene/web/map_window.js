// Picking a window of time, over a strip that shows how many people were at each level of service.

import { html, patch, svg } from "./dom.js";
import { levelsOfBands, SERVICE_COLOURS } from "./fruin.js";
import { momentText, timeSpan } from "./words.js";

/** @typedef {import("./map_record.js").Period} Period */

export class MapWindow {
  /** In seconds. Without a `from`, the window starts at the end of the warm-up. */
  picked = { from: /** @type {number | undefined} */ (undefined), to: Infinity };
  /** If it is finite, the window is this many seconds up to the time that is shown. */
  lastSeconds = Infinity;
  /** @type {number[]} The time at which each period starts, and at which the last ends. */
  edges = [];
  sliders = ["From", "To"].map((name) => html("input", { type: "range", "aria-label": name }));
  strip = svg("svg", { preserveAspectRatio: "none", "aria-hidden": "true" });
  words = html("output");
  element = html(
    "div",
    { class: "map-window" },
    html("div", {}, this.strip, ...this.sliders),
    this.words,
  );

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.sliders.forEach((slider, moved) => {
      slider.addEventListener("input", () => {
        this.readSliders(moved === 0);
        onChange();
      });
    });
  }

  /** @param {boolean} isStartMoved The end that is moved pushes the other before it. */
  readSliders(isStartMoved) {
    const count = this.edges.length - 1;
    let [first, end] = this.sliders.map((slider) => slider.valueAsNumber);
    if (isStartMoved) [first, end] = [Math.min(first, count - 1), Math.max(end, first + 1)];
    else [first, end] = [Math.max(Math.min(first, end - 1), 0), Math.max(end, 1)];
    this.picked = { from: this.edges[first], to: end >= count ? Infinity : this.edges[end] };
    this.lastSeconds = Infinity;
  }

  /** @param {number} lastSeconds */
  follow(lastSeconds) {
    this.picked = { from: undefined, to: Infinity };
    this.lastSeconds = lastSeconds;
  }

  /**
   * Returns the periods in the window, and shows which those are.
   * @param {import("./map_record.js").MapRecord} record
   * @param {{seconds: number, startTime: Scene["startTime"], scale: ScaleName}} view
   */
  select(record, { seconds, startTime, scale }) {
    const { sampleSeconds, warmupSeconds } = record.places;
    const past = record.periods.filter(({ first }) => first * sampleSeconds < seconds - 1e-9);
    const starts = past.map(({ first }) => first * sampleSeconds);
    const ends = past.map(({ end }) => end * sampleSeconds);
    const start = this.lastSeconds < Infinity ? seconds - this.lastSeconds : warmupSeconds;
    const from = this.picked.from ?? start;
    const first = Math.max(Math.min(record.countBefore(from), past.length - 1), 0);
    const end = Math.min(Math.max(record.countBefore(this.picked.to), first + 1), past.length);
    this.edges = [...starts, ...ends.slice(-1)];
    this.sliders.forEach((slider, i) => {
      slider.max = String(past.length);
      slider.valueAsNumber = [first, end][i];
    });
    this.drawStrip(past, levelsOfBands(scale, record.places.bandLimits), first, end);
    const chosen = past.slice(first, end);
    const seen = chosen.reduce((sum, { samples }) => sum + samples, 0) * sampleSeconds;
    const [opening, closing] = [starts[first], ends[end - 1]].map((time) =>
      momentText(time ?? 0, startTime, 0),
    );
    const hasGaps = seen < ends[end - 1] - starts[first] - sampleSeconds / 2;
    const length = hasGaps ? `${timeSpan(seen)} of it recorded` : timeSpan(seen);
    this.sliders[0].ariaValueText = opening;
    this.sliders[1].ariaValueText = closing;
    patch(this.words, seen > 0 ? `${opening} to ${closing} · ${length}` : "Nothing recorded yet");
    return chosen;
  }

  /**
   * @param {Period[]} periods
   * @param {number[]} levels By band.
   * @param {number} first
   * @param {number} end
   */
  drawStrip(periods, levels, first, end) {
    const layers = SERVICE_COLOURS.map((_, level) =>
      periods.map(
        ({ onFloor, samples }) =>
          onFloor.reduce((sum, people, band) => sum + (levels[band] >= level ? people : 0), 0) /
          samples,
      ),
    );
    const most = Math.max(...layers[0], 1e-9);
    const shapes = layers.map((heights, level) => {
      const steps = heights.map((people, i) => `V${(1 - people / most).toFixed(3)}H${i + 1}`);
      return svg("path", { d: `M0 1${steps.join("")}V1Z`, fill: SERVICE_COLOURS[level] });
    });
    const veils = [
      { x: 0, width: first },
      { x: end, width: periods.length - end },
    ].map((span) => svg("rect", { ...span, height: 1 }));
    this.strip.setAttribute("viewBox", `0 0 ${Math.max(periods.length, 1)} 1`);
    patch(this.strip, ...shapes, ...veils);
  }
}
