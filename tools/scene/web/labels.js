// Places names on the map, each where it covers least and meets no other.

import { Clutter } from "./clutter.js";
import { themeColour } from "./dom.js";
import { overlaps } from "./outlines.js";

const LABEL_HEIGHT = 14;
const WIDEST_NAME = 150;
const MOST_LABELS = 120;
/** With more than this of one sort in view, their names would hide them. */
const MOST_NAMED_IN_VIEW = 600;
/** In milliseconds. Between times a label keeps its position, so that it does not dance. */
const LABELS_REST = 700;
/** A label moves only to a position with this much less clutter. */
const WORTH_MOVING = 0.2;

/** @typedef {import("./clutter.js").Rectangle} Rectangle */
/** @typedef {import("./place_names.js").PlaceName} PlaceName */
/** @typedef {{text: string, width: number, anchor: Box, noteWidth: number, side?: number}} Label */

/**
 * Where a label may go, the likeliest first. Across and down are -1, 0 or 1 for each side and the
 * middle of its place, and the gap is between the two, or negative for a label inside.
 * @type {{across: number, down: number, gap: number}[]}
 */
const labelSides = [
  [0, 0, -1],
  [0, -1, 2],
  [0, 1, 2],
  [1, 0, 4],
  [-1, 0, 4],
  ...[-1, 1].flatMap((down) => [0, -1, 1].map((across) => [across, down, -3])),
  ...[-1, 1].flatMap((down) => [1, -1].map((across) => [across, down, 6])),
  ...[16, 32].flatMap((gap) => [
    [0, -1, gap],
    [0, 1, gap],
    [1, 0, gap],
    [-1, 0, gap],
  ]),
].map(([across, down, gap]) => ({ across, down, gap }));

/**
 * @param {Rectangle} place
 * @param {number} width
 * @param {(typeof labelSides)[number]} side
 * @returns {Rectangle | undefined} Nothing if it is to be inside, and does not fit.
 */
function rectangleBy(place, width, { across, down, gap }) {
  const isLine = place.height === 0 && down === 0;
  if (gap < 0 && (width + 6 > place.width || (LABEL_HEIGHT > place.height && !isLine))) return;
  /** @type {(room: number, size: number) => number} From the place's middle to the label's. */
  const reach = (room, size) => (room + (gap < 0 ? -size : size)) / 2 + gap;
  const x = place.left + place.width / 2 + across * reach(place.width, width);
  const y = place.top + place.height / 2 + down * reach(place.height, LABEL_HEIGHT);
  return { left: x - width / 2, top: y - LABEL_HEIGHT / 2, width, height: LABEL_HEIGHT };
}

/**
 * @param {Rectangle} a
 * @param {Rectangle} b
 */
function areTouching(a, b) {
  const isAbreast = a.top < b.top + b.height && b.top < a.top + a.height;
  return isAbreast && a.left < b.left + b.width + 6 && b.left < a.left + a.width + 6;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {string} name
 */
function shortened(pen, name) {
  if (pen.measureText(name).width <= WIDEST_NAME) return name;
  // Names of one kind often differ only at the end, so the middle goes.
  const letters = [...new Intl.Segmenter().segment(name)].map(({ segment }) => segment);
  const end = letters.splice(-3).join("");
  const text = () => `${letters.join("")}…${end}`;
  letters.splice(60);
  while (letters.length > 0 && pen.measureText(text()).width > WIDEST_NAME) letters.pop();
  return text();
}

export class Labels {
  /** @type {PlaceName[][]} */
  groups = [];
  /** @type {WeakMap<PlaceName, Label>} */
  known = new WeakMap();
  /** @type {(Rectangle & {name: string})[]} As last drawn. */
  shown = [];
  /** @type {Element[]} What lies over the canvas, and so must be kept clear of. */
  overlays = [];
  /** @type {Rectangle[]} */
  covered = [];
  surveyedAt = -Infinity;
  /** The timer of a survey that is owed, since the map has changed after the last. */
  timer = 0;

  /** @param {import("./map.js").GroundMap} map */
  constructor(map) {
    this.map = map;
    const { canvas } = map.pen;
    canvas.addEventListener("pointermove", ({ offsetX: left, offsetY: top }) => {
      const pointer = { left, top, width: 0, height: 0 };
      canvas.title = this.shown.find((label) => areTouching(label, pointer))?.name ?? "";
    });
  }

  /** @param {PlaceName[][]} groups */
  setNames(groups) {
    this.groups = groups;
    this.surveyedAt = -Infinity;
  }

  namesInView() {
    const { camera } = this.map;
    const window = camera.window();
    return this.groups.flatMap((group) => {
      const names = group.filter(
        ({ box, leastScale = 0, mostScale = Infinity }) =>
          overlaps(box, window) && camera.scale >= leastScale && camera.scale < mostScale,
      );
      return names.length <= MOST_NAMED_IN_VIEW ? names : [];
    });
  }

  /** Looks at what the labels would cover, unless that has been done lately. */
  survey() {
    const wait = this.surveyedAt + LABELS_REST - performance.now();
    clearTimeout(this.timer);
    if (wait > 0) {
      this.timer = setTimeout(() => this.map.redraw(), wait + 1);
      return;
    }
    this.surveyedAt = performance.now();
    const corner = this.map.pen.canvas.getBoundingClientRect();
    this.covered = this.overlays.map((overlay) => {
      const { left, top, width, height } = overlay.getBoundingClientRect();
      return { left: left - corner.left, top: top - corner.top, width, height };
    });
    return new Clutter(this.map);
  }

  /** @param {PlaceName} named */
  labelOf(named) {
    let label = this.known.get(named);
    if (!label) {
      const text = shortened(this.map.pen, named.name);
      const width = Math.min(this.map.pen.measureText(text).width, WIDEST_NAME);
      label = { text, width, anchor: named.anchor?.() ?? named.box, noteWidth: 0 };
      this.known.set(named, label);
    }
    return label;
  }

  /**
   * @param {Box} box
   * @param {number} margin
   * @returns {Rectangle} The part of it that is on the canvas.
   */
  visiblePart({ west, south, east, north }, margin) {
    const { camera } = this.map;
    const from = camera.toCanvas({ x: west, y: north });
    const to = camera.toCanvas({ x: east, y: south });
    const [left, top] = [Math.max(from.x - margin, 0), Math.max(from.y - margin, 0)];
    const [right, bottom] = [
      Math.min(to.x + margin, camera.width),
      Math.min(to.y + margin, camera.height),
    ];
    return { left, top, width: right - left, height: bottom - top };
  }

  /**
   * @param {Label} label
   * @param {Rectangle} place
   * @param {Clutter | undefined} clutter Without it, the label stays where it was if it can.
   */
  choose(label, place, clutter) {
    let best;
    let least = Infinity;
    const sides = [...labelSides.keys()];
    for (const side of label.side === undefined ? sides : [label.side, ...sides]) {
      const at = rectangleBy(place, label.width + label.noteWidth, labelSides[side]);
      if (!at || !this.isFree(at)) continue;
      if (!clutter) return { at, side };
      const distance = 0.012 * side + 0.006 * Math.max(labelSides[side].gap, 0);
      const cost = clutter.under(at, place) + distance - (side === label.side ? WORTH_MOVING : 0);
      if (cost < least) [best, least] = [{ at, side }, cost];
    }
    return best;
  }

  /** @param {Rectangle} at */
  isFree(at) {
    const { width, height } = this.map.camera;
    const scaleBar = { left: 10, top: height - 33, width: 130, height: 25 };
    /** @param {Rectangle} other */
    const isInWay = (other) => areTouching(other, at);
    const isWithin =
      at.left >= 0 && at.top >= 0 && at.left + at.width < width && at.top + at.height < height;
    return (
      isWithin && !isInWay(scaleBar) && !this.covered.some(isInWay) && !this.shown.some(isInWay)
    );
  }

  /** @param {boolean} isWanted Otherwise only the levels have their names. */
  draw(isWanted) {
    const { pen } = this.map;
    const names = this.namesInView().filter(({ isTitle }) => isWanted || isTitle);
    const clutter = names.length > 0 ? this.survey() : undefined;
    /** @type {Record<string, string>} */
    const colours = {};
    /** @param {string} name */
    const colour = (name) => {
      colours[name] ??= themeColour(name);
      return colours[name];
    };
    this.shown = [];
    pen.textAlign = "left";
    pen.textBaseline = "middle";
    for (const named of names) {
      const label = this.labelOf(named);
      const place = this.visiblePart(label.anchor, named.margin ?? 0);
      if (place.width < 0 || place.height < 0 || this.shown.length === MOST_LABELS) continue;
      const note = named.note?.() ?? "";
      // The room for a note only grows, or a changing count would move the label.
      if (note) label.noteWidth = Math.max(label.noteWidth, pen.measureText(` · ${note}`).width);
      const chosen = named.isTitle ? this.above(label, place) : this.choose(label, place, clutter);
      if (!chosen) continue;
      if (clutter) label.side = chosen.side;
      this.shown.push({ ...chosen.at, name: named.name });
      pen.strokeStyle = colour(named.colour());
      if (labelSides[chosen.side].gap > 4) this.drawLeader(chosen.at, place);
      this.write(label, note, chosen.at, colour(named.colour()), colour("floor"));
    }
  }

  /**
   * @param {Label} label
   * @param {Rectangle} place
   */
  above({ width }, { left, top }) {
    const at = {
      left: left + 4,
      top: Math.max(top - LABEL_HEIGHT, 0),
      width,
      height: LABEL_HEIGHT,
    };
    return this.isFree(at) ? { at, side: 0 } : undefined;
  }

  /**
   * @param {Rectangle} at
   * @param {Rectangle} place
   */
  drawLeader(at, place) {
    const { pen } = this.map;
    /** @type {(to: Rectangle, from: Rectangle) => [number, number]} */
    const nearest = (to, from) => [
      Math.min(Math.max(from.left + from.width / 2, to.left), to.left + to.width),
      Math.min(Math.max(from.top + from.height / 2, to.top), to.top + to.height),
    ];
    pen.lineWidth = 0.75;
    pen.beginPath();
    pen.moveTo(...nearest(at, place));
    pen.lineTo(...nearest(place, at));
    pen.stroke();
  }

  /**
   * The note is written apart, so that a name that runs from right to left cannot reorder it.
   * @param {Label} label
   * @param {string} note
   * @param {Rectangle} at
   * @param {string} colour
   * @param {string} backing
   */
  write({ text, width }, note, at, colour, backing) {
    const { pen } = this.map;
    const after = note && ` · ${note}`;
    const whole = width + pen.measureText(after).width;
    const [x, y] = [at.left + (at.width - whole) / 2, at.top + LABEL_HEIGHT / 2 + 0.5];
    pen.globalAlpha = 0.8;
    pen.fillStyle = backing;
    pen.beginPath();
    pen.roundRect(x - 2, at.top + 0.5, whole + 4, LABEL_HEIGHT - 1, 3);
    pen.fill();
    pen.globalAlpha = 1;
    pen.fillStyle = colour;
    pen.fillText(text, x, y, WIDEST_NAME);
    if (after) pen.fillText(after, x + width, y);
  }
}
