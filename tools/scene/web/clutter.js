// How much a label would cover at each part of the canvas: walls, outlines and, above all, the crowd.

import { html } from "./dom.js";
import { pathOf } from "./outlines.js";

const CLUTTER_PIXELS = 4;
/** Beside 1 for a cell that a line crosses. */
const CLUTTER_OF_DOT = 6;

/** @typedef {{left: number, top: number, width: number, height: number}} Rectangle */

/**
 * @param {Rectangle} outer
 * @param {Rectangle} inner
 */
function holdsMiddleOf(outer, inner) {
  const [x, y] = [inner.left + inner.width / 2, inner.top + inner.height / 2];
  return (
    x > outer.left && x < outer.left + outer.width && y > outer.top && y < outer.top + outer.height
  );
}

export class Clutter {
  /** @param {import("./map.js").GroundMap} map */
  constructor(map) {
    const { camera } = map;
    this.columns = Math.ceil(camera.width / CLUTTER_PIXELS);
    this.rows = Math.ceil(camera.height / CLUTTER_PIXELS);
    this.cells = new Float32Array(this.columns * this.rows);
    this.addOutlines(map);
    const { floor } = map;
    const obstacles = floor?.grounds.filter((ground) => floor.stateOf(ground).closed) ?? [];
    this.places = [...map.areasInView(), ...obstacles]
      .map(({ box }) => map.labels.visiblePart(box))
      .filter(({ width, height }) => width > 20 && height > 10);
    for (const dot of map.dots.values()) {
      const at = camera.toCanvas(dot);
      if (camera.shows(at, 0)) this.cells[this.cellAt(at.x, at.y)] += CLUTTER_OF_DOT;
    }
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  cellAt(x, y) {
    return Math.floor(y / CLUTTER_PIXELS) * this.columns + Math.floor(x / CLUTTER_PIXELS);
  }

  /**
   * The floor counts a little, since people may come there.
   * @param {import("./map.js").GroundMap} map
   */
  addOutlines(map) {
    const { camera, floor, entries } = map;
    const canvas = html("canvas", { width: this.columns, height: this.rows });
    const pen = canvas.getContext("2d", { willReadFrequently: true });
    if (!pen || !floor) return;
    pen.scale(1 / CLUTTER_PIXELS, 1 / CLUTTER_PIXELS);
    camera.lookThrough(pen);
    pen.globalAlpha = 0.06;
    pen.fill(floor.path);
    pen.globalAlpha = 1;
    pen.lineWidth = (0.99 * CLUTTER_PIXELS) / camera.scale;
    pen.stroke(floor.path);
    for (const shapes of [map.areasInView(), entries, floor.landings, floor.grounds]) {
      for (const { path } of shapes.slice(0, 4000)) pen.stroke(path);
    }
    for (const { path } of floor.measures.shapes) pen.stroke(path);
    for (const { line } of floor.measures.lines) pen.stroke(pathOf([line], floor.bounds));
    for (const { flight } of floor.landings) if (flight) pen.fill(flight.outline);
    const { data } = pen.getImageData(0, 0, this.columns, this.rows);
    for (let i = 0; i < this.cells.length; i++) this.cells[i] = data[4 * i + 3] / 255;
  }

  /**
   * Whether a label lies on another area or obstacle than its own, whose name it would seem to be.
   * @param {Rectangle} label
   * @param {Rectangle} own
   */
  isAstray(label, own) {
    return this.places.some((other) => holdsMiddleOf(other, label) && !holdsMiddleOf(other, own));
  }

  /**
   * @param {Rectangle} label It is wholly on the canvas.
   * @returns {number} The mean over its cells.
   */
  under({ left, top, width, height }) {
    let [sum, count] = [0, 0];
    for (let y = top + 1; y < top + height - 1; y += CLUTTER_PIXELS) {
      for (let x = left; x < left + width; x += CLUTTER_PIXELS, count++) {
        sum += this.cells[this.cellAt(x, y)];
      }
    }
    return sum / count;
  }
}
