// Cars at their true size and heading, which glide from one frame to the next as the dots do.

import { themeColour } from "./dom.js";
import { placeOf } from "./dots.js";

/** @typedef {Point & {lane: Lane, along: number, from: Point | undefined}} Car */

/**
 * @param {FloorState} state
 * @returns {Map<number, Car[]>} By lane, with the foremost first.
 */
function carsByLane({ cars, lanes }) {
  const byLane = new Map();
  let at = 0;
  for (const lane of lanes) {
    const inLane = Array.from({ length: lane.count }, () => {
      const [x, y] = [cars[at++], cars[at++]];
      return { x, y, lane, along: x * lane.way[0] + y * lane.way[1], from: undefined };
    });
    byLane.set(lane.lane, inLane);
  }
  return byLane;
}

/**
 * Cars have no numbers. They neither overtake nor reverse, so those of a lane are the earlier ones,
 * less the fewest that must have left by its end.
 * @param {Car[]} now
 * @param {Car[]} before
 */
function matchCars(now, before) {
  let left = 0;
  const hasReversed = () => now.some((car, i) => car.along < before[i + left]?.along - 0.01);
  while (before.length - left > now.length || hasReversed()) left++;
  for (const [i, car] of now.entries()) car.from = before[i + left];
}

/**
 * @param {FloorState} state
 * @param {FloorState} [earlier] Where they glide from.
 */
export function carsOf(state, earlier) {
  const now = carsByLane(state);
  const before = earlier && carsByLane(earlier);
  for (const [lane, cars] of now) matchCars(cars, before?.get(lane) ?? []);
  return [...now.values()].flat();
}

/** @param {import("./map.js").GroundMap} map */
export function drawCars({ pen, camera, cars, progress }) {
  const [body, glass] = [themeColour("car"), themeColour("floor")];
  for (const car of cars) {
    const { x, y } = camera.toCanvas(placeOf(car, progress));
    const [length, width] = [car.lane.length * camera.scale, car.lane.width * camera.scale];
    if (!camera.shows({ x, y }, length)) continue;
    pen.save();
    pen.translate(x, y);
    pen.rotate(Math.atan2(-car.lane.way[1], car.lane.way[0]));
    pen.fillStyle = body;
    pen.beginPath();
    const [front, back] = [0.36 * width, 0.14 * width];
    pen.roundRect(-length / 2, -width / 2, length, width, [back, front, front, back]);
    pen.fill();
    if (length > 12) {
      pen.fillStyle = glass;
      pen.globalAlpha = 0.75;
      pen.fillRect(0.08 * length, -0.36 * width, 0.14 * length, 0.72 * width);
      pen.fillRect(-0.37 * length, -0.32 * width, 0.07 * length, 0.64 * width);
    }
    pen.restore();
  }
}
