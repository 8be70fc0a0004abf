// The floor: its levels and their walls, its kinds of ground, and the ends of its stairs.

import { themeColour } from "./dom.js";
import { drawLandings, landingsOf } from "./landings.js";
import { MeasureSigns } from "./measure_signs.js";
import { overlaps, pathOf, withOutline } from "./outlines.js";

const WALL_PIXELS = 1.5;
/** The width of a crossing's stripes. */
const STRIPE_METRES = 0.5;

/**
 * The name of its colour in the theme, and of its row in the legend.
 * @param {Ground} ground
 * @param {boolean} isClosed
 */
export function surfaceOf({ use, cost }, isClosed) {
  if (isClosed) return "obstacle";
  if (use === "footway") return cost > 1 ? "rough" : "floor";
  return use;
}

/**
 * @param {Box} box
 * @param {Point} point
 */
function distanceToBox({ west, south, east, north }, { x, y }) {
  return Math.max(west - x, x - east, south - y, y - north, 0);
}

export class Floor {
  /** @type {Map<number, GroundState>} */
  doors = new Map();
  /** @type {Set<number>} */
  closedStairs = new Set();
  /** @type {Set<number>} */
  vehiclesIn = new Set();

  /**
   * @param {Scene} scene
   * @param {Box} bounds
   */
  constructor({ levels, grounds, landings, measures }, bounds) {
    const { west, south, east, north } = bounds;
    const everywhere = [west, south, east, south, east, north, west, north];
    this.bounds = bounds;
    this.levels = levels;
    this.hasWalls = levels.length > 0;
    this.path = pathOf(this.hasWalls ? levels.flatMap(({ rings }) => rings) : [everywhere], bounds);
    this.grounds = grounds.map((ground) => withOutline(ground, bounds));
    this.landings = landingsOf(landings, bounds);
    this.measures = new MeasureSigns(measures, bounds);
  }

  /** @param {FloorState} state */
  setState({ doors, closedStairs, vehiclesIn, readings }) {
    this.vehiclesIn = new Set(vehiclesIn);
    this.measures.readings = readings;
    this.doors = new Map(doors.map((door) => [door.ground, door]));
    this.closedStairs = new Set(closedStairs);
  }

  /** @param {Ground} ground */
  stateOf(ground) {
    return this.doors.get(ground.ground) ?? ground;
  }

  /** @param {Point} point The nearest, since a host's agent may be off every level. */
  levelAt(point) {
    let [nearest, least] = [0, Infinity];
    for (const { level, bounds } of this.levels) {
      const distance = distanceToBox(bounds, point);
      if (distance === 0) return level;
      if (distance < least) [nearest, least] = [level, distance];
    }
    return nearest;
  }

  /**
   * @param {Point} a
   * @param {Point} b
   */
  isSameLevel(a, b) {
    const isClose = Math.abs(a.x - b.x) + Math.abs(a.y - b.y) < 1;
    return isClose || this.levels.length < 2 || this.levelAt(a) === this.levelAt(b);
  }

  /**
   * @param {CanvasRenderingContext2D} pen It works in metres from the corner of the scene.
   * @param {number} pixel In metres.
   * @param {Box} window
   */
  draw(pen, pixel, window) {
    // The floor covers the inner half of each line, and all of those where two parts meet.
    pen.lineJoin = "round";
    pen.lineWidth = 2 * WALL_PIXELS * pixel;
    pen.strokeStyle = themeColour("wall");
    if (this.hasWalls) pen.stroke(this.path);
    pen.fillStyle = themeColour("floor");
    pen.fill(this.path);
    this.drawGrounds(pen, pixel, window);
    drawLandings(pen, pixel, window, this);
  }

  /**
   * Closed ground stays closed whatever covers it, so it goes on top.
   * @param {CanvasRenderingContext2D} pen
   * @param {number} pixel
   * @param {Box} window
   */
  drawGrounds(pen, pixel, window) {
    const grounds = this.grounds.filter(({ box }) => overlaps(box, window));
    if (grounds.length === 0) return;
    const names = ["floor", "road", "rough", "faint", "obstacle", "wall"];
    const [floor, road, rough, faint, obstacle, wall] = names.map(themeColour);
    const colours = { floor, road, rough, obstacle, crossing: road };
    pen.save();
    pen.clip(this.path);
    for (const ground of grounds) {
      const { closed, way } = this.stateOf(ground);
      if (closed) continue;
      pen.fillStyle = colours[surfaceOf(ground, false)];
      pen.fill(ground.path);
      if (ground.use === "crossing") this.drawStripes(pen, pixel, ground, floor);
      pen.strokeStyle = faint;
      pen.lineWidth = 1.5 * pixel;
      if (way[0] || way[1]) this.drawArrow(pen, ground.box, Math.atan2(way[1], way[0]));
      pen.lineWidth = pixel / 2;
      if (ground.name && surfaceOf(ground, false) === "floor") pen.stroke(ground.path);
    }
    pen.fillStyle = obstacle;
    pen.strokeStyle = wall;
    pen.lineWidth = 0.75 * pixel;
    for (const { path } of grounds.filter((ground) => this.stateOf(ground).closed)) {
      pen.fill(path);
      pen.stroke(path);
    }
    pen.restore();
  }

  /**
   * They lie across the longer side of the shape's box, and are left out if too close to see.
   * @param {CanvasRenderingContext2D} pen
   * @param {number} pixel
   * @param {{path: Path2D, box: Box}} shape
   * @param {string} colour
   */
  drawStripes(pen, pixel, { path, box }, colour) {
    const [across, up] = [box.east - box.west, box.north - box.south];
    const [west, south] = [box.west - this.bounds.west, box.south - this.bounds.south];
    if (STRIPE_METRES < pixel) return;
    pen.save();
    pen.clip(path);
    pen.strokeStyle = colour;
    pen.lineWidth = Math.min(across, up);
    pen.setLineDash([STRIPE_METRES, STRIPE_METRES]);
    pen.lineDashOffset = -STRIPE_METRES / 2;
    pen.beginPath();
    const [right, above] = across > up ? [0, up / 2] : [across / 2, 0];
    pen.moveTo(west + right, south + above);
    pen.lineTo(west + across - right, south + up - above);
    pen.stroke();
    pen.restore();
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Box} box
   * @param {number} angle
   */
  drawArrow(pen, { west, south, east, north }, angle) {
    const size = Math.min(east - west, north - south) / 3;
    pen.save();
    pen.translate((west + east) / 2 - this.bounds.west, (south + north) / 2 - this.bounds.south);
    pen.rotate(angle);
    pen.beginPath();
    pen.moveTo(-size / 2, size);
    pen.lineTo(size / 2, 0);
    pen.lineTo(-size / 2, -size);
    pen.stroke();
    pen.restore();
  }
}
