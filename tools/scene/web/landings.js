// The ends of stairs, ramps, escalators and lifts. Those on their way are drawn on the nearer level,
// so each end also has the half of the flight that is nearer to it.

import { themeColour } from "./dom.js";
import { boxAround, middleOfBox, overlaps, pathOf, withOutline } from "./outlines.js";

const TREAD_METRES = 0.5;

/** @typedef {Landing & {path: Path2D, box: Box, flight?: Flight}} DrawnLanding */
/** @typedef {{outline: Path2D, box: Box, centreLine: Path2D, width: number}} Flight */

/**
 * @param {Landing & {box: Box}} landing
 * @param {Box} bounds
 * @returns {Flight} If the two ends lie over one another, it is the landing itself.
 */
function flightOf({ rings, box, run }, bounds) {
  const { x, y } = middleOfBox(box);
  const length = Math.hypot(run[0], run[1]);
  const isWide = box.east - box.west > box.north - box.south;
  const [east, north] = length > 0.5 ? [run[0] / length, run[1] / length] : [+isWide, +!isWide];
  const corners = rings.flat();
  let [depth, half] = [0, 0];
  for (let i = 0; i < corners.length; i += 2) {
    depth = Math.max(depth, Math.abs((corners[i] - x) * east + (corners[i + 1] - y) * north));
    half = Math.max(half, Math.abs((corners[i] - x) * north - (corners[i + 1] - y) * east));
  }
  const end = Math.max(length / 2, depth);
  /** @type {(along: number, aside: number) => number[]} */
  const at = (along, aside) => [x + along * east - aside * north, y + along * north + aside * east];
  const centreLine = new Path2D();
  for (const [px, py] of [at(-depth, 0), at(end, 0)]) {
    centreLine.lineTo(px - bounds.west, py - bounds.south);
  }
  const outline = [at(-depth, -half), at(end, -half), at(end, half), at(-depth, half)].flat();
  return {
    outline: pathOf([outline], bounds),
    box: boxAround(outline),
    centreLine,
    width: 2 * half,
  };
}

/**
 * @param {Landing[]} landings
 * @param {Box} bounds
 * @returns {DrawnLanding[]}
 */
export function landingsOf(landings, bounds) {
  return landings.map((each) => {
    const landing = withOutline(each, bounds);
    return each.kind === "lift" ? landing : { ...landing, flight: flightOf(landing, bounds) };
  });
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {DrawnLanding} lift
 * @param {Box} bounds
 */
function drawLiftCross(pen, { path, box: { west, south, east, north } }, bounds) {
  const diagonals = [
    [west, south, east, north],
    [west, north, east, south],
  ];
  pen.save();
  pen.clip(path);
  pen.stroke(pathOf(diagonals, bounds));
  pen.restore();
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number} pixel
 * @param {Flight} flight
 * @param {boolean} hasTreads
 */
function drawFlight(pen, pixel, { outline, centreLine, width }, hasTreads) {
  pen.save();
  pen.globalAlpha = 0.12;
  pen.fill(outline);
  pen.globalAlpha = 0.45;
  pen.lineWidth = width;
  pen.setLineDash([pixel, Math.max(TREAD_METRES, 3 * pixel)]);
  if (hasTreads) pen.stroke(centreLine);
  pen.restore();
}

/**
 * A lift is crossed, as on an architect's plan, and stairs and escalators have treads.
 * @param {CanvasRenderingContext2D} pen It works in metres from the corner of the scene.
 * @param {number} pixel In metres.
 * @param {Box} window
 * @param {import("./floor.js").Floor} floor
 */
export function drawLandings(pen, pixel, window, { landings, closedStairs, bounds }) {
  const [open, closed] = [themeColour("stairs"), themeColour("danger")];
  pen.lineWidth = pixel;
  for (const landing of landings) {
    const { path, box, flight, kind, stairs } = landing;
    if (!overlaps(flight?.box ?? box, window)) continue;
    pen.fillStyle = pen.strokeStyle = closedStairs.has(stairs) ? closed : open;
    if (flight) drawFlight(pen, pixel, flight, kind !== "ramp");
    else drawLiftCross(pen, landing, bounds);
    pen.globalAlpha = 0.15;
    pen.fill(path);
    pen.globalAlpha = 1;
    pen.stroke(path);
  }
}
