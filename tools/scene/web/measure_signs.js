// Counting lines and measured shapes on the map, and their present readings.

import { themeColour } from "./dom.js";
import { boxAround, overlaps, pathOf } from "./outlines.js";
import { grouped } from "./words.js";

export const FORWARD_ARROW_PIXELS = 15;

/** @typedef {{index: number, name: string, rings: Ring[], path: Path2D, box: Box}} MeasuredShape */
/** @typedef {{index: number, name: string, line: Ring, box: Box, middle: Point, angle: number}} CountingLine */

/**
 * The middle of a line's longest part, and which way is forward there: to the right of someone who
 * goes along it. The angle is a canvas's, and so runs clockwise.
 * @param {Ring} line
 */
function arrowOf(line) {
  let [longest, middle, angle] = [0, { x: line[0], y: line[1] }, 0];
  for (let i = 2; i < line.length; i += 2) {
    const [east, north] = [line[i] - line[i - 2], line[i + 1] - line[i - 1]];
    if (Math.hypot(east, north) <= longest) continue;
    longest = Math.hypot(east, north);
    middle = { x: line[i] - east / 2, y: line[i + 1] - north / 2 };
    angle = Math.atan2(east, north);
  }
  return { middle, angle };
}

export class MeasureSigns {
  /** @type {CountingLine[]} */
  lines = [];
  /** @type {MeasuredShape[]} */
  shapes = [];
  /** @type {FloorState["readings"]} */
  readings = [];

  /**
   * @param {Scene["measures"]} measures
   * @param {Box} bounds
   */
  constructor(measures, bounds) {
    for (const [index, { name, line, rings }] of measures.entries()) {
      const box = boxAround(line ?? rings.flat());
      if (line) this.lines.push({ index, name, line, box, ...arrowOf(line) });
      else this.shapes.push({ index, name, rings, box, path: pathOf(rings, bounds) });
    }
  }

  /** @param {CountingLine} line */
  countNote({ index }) {
    if (!this.readings[index]) return "";
    const [forward, backward] = this.readings[index];
    if (backward === 0) return grouped(forward);
    return `${forward > 0 ? `${grouped(forward)} forward, ` : ""}${grouped(backward)} back`;
  }

  /** @param {MeasuredShape} shape */
  densityNote({ index }) {
    return this.readings[index] ? `${this.readings[index][0].toFixed(2)} per m²` : "";
  }

  /** @param {import("./map.js").GroundMap} map */
  draw({ pen, camera }) {
    const window = camera.window();
    pen.save();
    pen.strokeStyle = themeColour("measure");
    pen.lineCap = pen.lineJoin = "round";
    for (const line of this.lines) if (overlaps(line.box, window)) this.drawLine(pen, camera, line);
    camera.lookThrough(pen);
    pen.lineWidth = 1.5 / camera.scale;
    pen.setLineDash([1 / camera.scale, 4 / camera.scale]);
    for (const { path, box } of this.shapes) if (overlaps(box, window)) pen.stroke(path);
    pen.restore();
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {import("./camera.js").Camera} camera
   * @param {CountingLine} line
   */
  drawLine(pen, camera, { line, middle, angle }) {
    pen.lineWidth = 2;
    pen.beginPath();
    for (let i = 0; i < line.length; i += 2) {
      const { x, y } = camera.toCanvas({ x: line[i], y: line[i + 1] });
      pen.lineTo(x, y);
    }
    pen.stroke();
    const { x, y } = camera.toCanvas(middle);
    pen.save();
    pen.translate(x, y);
    pen.rotate(angle);
    pen.lineWidth = 1.5;
    pen.stroke(new Path2D(`M0 0H${FORWARD_ARROW_PIXELS}m-5-4l5 4l-5 4`));
    pen.restore();
  }
}
