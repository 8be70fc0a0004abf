// The time slider: where the run is, what is marked on it, and which tick the user wants next.

import { byId, patch, svg } from "../../scene/web/dom.js";
import { MarkStrip } from "../../scene/web/event_marks.js";
import { timeLabels } from "../../scene/web/time_axis.js";
import { momentText } from "../../scene/web/words.js";

const JUMP_SECONDS = 10;
/** In pixels. A click this near to a mark goes to the mark. */
const MARK_REACH = 6;

export class TimeSlider {
  row = byId("slider-row", HTMLElement);
  input = byId("slider", HTMLInputElement);
  lane = byId("slider-marks", SVGSVGElement);
  labels = byId("slider-labels", SVGSVGElement);
  tip = byId("slider-tip", HTMLElement);
  /** @type {number | undefined} A tick that the server has yet to be asked for. */
  wanted;
  /** The tick that is shown, or is about to be. */
  ticks = 0;
  isHeld = false;
  /** @type {Past | undefined} */
  past;
  /** @type {EventMark[]} */
  marks = [];
  /** @type {number | null | undefined} */
  startTime;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
    this.input.addEventListener("input", () => this.goTo(this.input.valueAsNumber));
    this.input.addEventListener("pointerdown", () => {
      this.isHeld = true;
    });
    for (const ending of ["pointerup", "pointercancel"]) {
      addEventListener(ending, () => {
        this.isHeld = false;
      });
    }
    byId("back", HTMLElement).addEventListener("click", () => this.goTo(this.ticks - 1));
    this.lane.addEventListener("pointermove", ({ offsetX }) => this.describeMarks(offsetX));
    this.lane.addEventListener("pointerleave", () => this.describeMarks(Number.NEGATIVE_INFINITY));
    this.lane.addEventListener("click", ({ offsetX }) =>
      this.goToSeconds((offsetX / this.lane.clientWidth) * this.span(), this.lane.clientWidth),
    );
  }

  /** In seconds. */
  span() {
    return this.past ? this.past.reached * this.past.tickLength : 0;
  }

  /** @param {number} seconds */
  x(seconds) {
    return (seconds / (this.span() || 1)) * this.lane.clientWidth;
  }

  /** @param {number} ticks */
  goTo(ticks) {
    if (!this.past?.canRewind) return;
    const last = Math.max(this.past.reached, this.past.ticks);
    this.ticks = this.wanted = Math.min(Math.max(Math.round(ticks), 1), last);
    this.input.valueAsNumber = this.ticks;
    this.onChange();
  }

  /**
   * @param {number} seconds Where a click fell. A mark beside it is taken to be what was meant.
   * @param {number} pixels The length of the axis that was clicked.
   */
  goToSeconds(seconds, pixels) {
    const gaps = this.marks.map(({ first }) => Math.abs(first - seconds));
    const least = Math.min(...gaps);
    const isOnMark = least <= (MARK_REACH / pixels) * this.span();
    const meant = isOnMark ? this.marks[gaps.indexOf(least)].first : seconds;
    if (this.past) this.goTo(meant / this.past.tickLength);
  }

  /**
   * @param {string} key
   * @returns {boolean} Whether it is one of the slider's.
   */
  press(key) {
    if (!this.past?.canRewind) return false;
    const { reached, tickLength } = this.past;
    const jump = Math.max(JUMP_SECONDS / tickLength, 1);
    const marked = this.marks.map(({ first }) => Math.round(first / tickLength));
    /** @type {Record<string, number | undefined>} */
    const targets = {
      ",": this.ticks - 1,
      "<": this.ticks - jump,
      ">": this.ticks + jump,
      "[": Math.max(1, ...marked.filter((ticks) => ticks < this.ticks)),
      "]": Math.min(reached, ...marked.filter((ticks) => ticks > this.ticks)),
      Home: 1,
      End: reached,
    };
    const target = targets[key];
    if (target !== undefined) this.goTo(target);
    return target !== undefined;
  }

  takeWanted() {
    const { wanted } = this;
    this.wanted = undefined;
    return wanted;
  }

  strip() {
    return new MarkStrip(this.marks, (seconds) => this.x(seconds), 0, this.lane.clientWidth);
  }

  /** @param {number} pixel */
  describeMarks(pixel) {
    const lines = this.strip().linesAt(pixel, this.startTime);
    const width = this.lane.clientWidth;
    const side = pixel < width / 2 ? `left: ${pixel}` : `right: ${width - pixel}`;
    this.tip.hidden = lines.length === 0;
    this.tip.setAttribute("style", `${side}px`);
    patch(this.tip, ...lines);
  }

  /**
   * @param {Past} past
   * @param {EventMark[]} marks
   * @param {number | null | undefined} startTime
   */
  show(past, marks, startTime) {
    Object.assign(this, { past, marks, startTime });
    this.row.hidden = byId("back", HTMLElement).hidden = !past.canRewind;
    if (this.wanted === undefined) this.ticks = past.target || past.ticks;
    if (!past.canRewind) return;
    byId("back", HTMLButtonElement).disabled = this.ticks <= 1;
    if (!this.isHeld) {
      this.input.max = String(past.reached);
      this.input.valueAsNumber = this.ticks;
    }
    this.input.ariaValueText = momentText(this.ticks * past.tickLength, startTime, 1);
    const strip = this.strip();
    const lanes = [...strip.lanes].reverse();
    patch(
      this.lane,
      ...lanes.map(({ kind, marks }) => svg("path", { class: kind, d: strip.lanePath(marks, 0) })),
    );
    const labels = timeLabels(0, this.span(), this.lane.clientWidth, startTime);
    patch(
      this.labels,
      ...labels.map(({ seconds, text }) => svg("text", { x: this.x(seconds), y: 11 }, text)),
    );
  }
}
