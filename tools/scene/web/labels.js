// Places names on the map, each where it covers least and meets no other.

import { Clutter } from "./clutter.js";
import { themeColour } from "./dom.js";
import { middleOfBox, overlaps } from "./outlines.js";

const LABEL_HEIGHT = 14;
const WIDEST_NAME = 150;
const MOST_LABELS = 120;
/** With more than this of one sort in view, their names would hide them. */
const MOST_NAMED_IN_VIEW = 600;
/** In milliseconds. Between times a label keeps its position, so that it does not dance. */
const LABELS_REST = 700;
/** A label moves only to a position with this much less clutter. */
const WORTH_MOVING = 0.2;
/** For a label on another place than its own. A line then points to its own. */
const ASTRAY_COST = 3;

/** @typedef {import("./clutter.js").Rectangle} Rectangle */
/** @typedef {import("./place_names.js").PlaceName} PlaceName */
/** @typedef {{text: string, width: number, anchor: Box, noteWidth: number, isOutside: boolean, side?: number, isAstray?: boolean}} Label */
/** @typedef {Rectangle & {named: PlaceName, label: Label, note: string, pointsTo?: Rectangle}} ShownLabel */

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
  ...[16, 32, 56]
    .flatMap((gap) => [0, -1, 1].flatMap((across) => [-1, 1, 0].map((down) => [across, down, gap])))
    .filter(([across, down]) => across || down),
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
  /** @type {ShownLabel[]} As last drawn. */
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
      const named = this.shown.find((label) => areTouching(label, pointer))?.named;
      canvas.title = named?.fullName ?? named?.name ?? "";
    });
  }

  /** @param {PlaceName[][]} groups */
  setNames(groups) {
    this.groups = groups;
    this.surveyedAt = -Infinity;
  }

  forgetPositions() {
    this.known = new WeakMap();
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
      label = {
        text,
        width,
        anchor: named.anchor?.() ?? named.box,
        noteWidth: 0,
        isOutside: !!named.signPixels,
      };
      this.known.set(named, label);
    }
    return label;
  }

  /**
   * @param {Box} box
   * @param {number} least Its least width and height.
   * @returns {Rectangle} The part of it that is on the canvas.
   */
  visiblePart(box, least = 0) {
    const { camera } = this.map;
    const { x, y } = camera.toCanvas(middleOfBox(box));
    const across = Math.max((box.east - box.west) * camera.scale, least) / 2;
    const up = Math.max((box.north - box.south) * camera.scale, least) / 2;
    const [left, top] = [Math.max(x - across, 0), Math.max(y - up, 0)];
    const [right, bottom] = [Math.min(x + across, camera.width), Math.min(y + up, camera.height)];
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
      if (!at || (label.isOutside && labelSides[side].gap < 0) || !this.isFree(at)) continue;
      if (!clutter) return { at, side };
      const distance = 0.012 * Math.min(side, 20) + 0.008 * Math.max(labelSides[side].gap, 0);
      const cost =
        clutter.under(at) +
        (clutter.isAstray(at, place) ? ASTRAY_COST : 0) +
        distance -
        (side === label.side ? WORTH_MOVING : 0);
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

  /**
   * Finds room for each name in turn, and leaves out those for which there is none.
   * @param {PlaceName[]} names
   */
  place(names) {
    const clutter = names.length > 0 ? this.survey() : undefined;
    this.shown = [];
    for (const named of names) {
      const label = this.labelOf(named);
      const place = this.visiblePart(label.anchor, named.signPixels);
      if (place.width < 0 || place.height < 0 || this.shown.length === MOST_LABELS) continue;
      const words = named.note?.() || (this.map.showsPresent && named.figure?.());
      const note = words ? ` · ${words}` : "";
      // The room for a note only grows, or a changing count would move the label.
      if (note) label.noteWidth = Math.max(label.noteWidth, this.map.pen.measureText(note).width);
      const chosen = named.isTitle ? this.above(label, place) : this.choose(label, place, clutter);
      if (!chosen) continue;
      if (clutter) [label.side, label.isAstray] = [chosen.side, clutter.isAstray(chosen.at, place)];
      const pointsTo = labelSides[chosen.side].gap > 4 || label.isAstray ? place : undefined;
      this.shown.push({ ...chosen.at, named, label, note, pointsTo });
    }
  }

  /** @param {boolean} isWanted Otherwise only the levels have their names. */
  draw(isWanted) {
    const { pen } = this.map;
    this.place(this.namesInView().filter(({ isTitle }) => isWanted || isTitle));
    const names = new Set(["floor", ...this.shown.map(({ named }) => named.colour())]);
    const colours = Object.fromEntries([...names].map((name) => [name, themeColour(name)]));
    pen.textAlign = "left";
    pen.textBaseline = "middle";
    for (const shown of this.shown) {
      pen.strokeStyle = colours[shown.named.colour()];
      if (shown.pointsTo) this.drawLeader(shown, shown.pointsTo);
    }
    for (const shown of this.shown) this.write(shown, colours[shown.named.colour()], colours.floor);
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
   * @param {ShownLabel} at
   * @param {string} colour
   * @param {string} backing
   */
  write(at, colour, backing) {
    const { text, width } = at.label;
    const { pen } = this.map;
    const whole = width + pen.measureText(at.note).width;
    const [x, y] = [at.left + (at.width - whole) / 2, at.top + LABEL_HEIGHT / 2 + 0.5];
    pen.globalAlpha = 0.8;
    pen.fillStyle = backing;
    pen.beginPath();
    pen.roundRect(x - 2, at.top + 0.5, whole + 4, LABEL_HEIGHT - 1, 3);
    pen.fill();
    pen.globalAlpha = 1;
    pen.fillStyle = colour;
    pen.fillText(text, x, y, WIDEST_NAME);
    if (at.note) pen.fillText(at.note, x + width, y);
  }
}
