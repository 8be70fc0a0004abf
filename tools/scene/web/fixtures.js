// Lines of gates and vehicles, which the page knows by their members: the areas and entries that are
// named after them and numbered.

import { themeColour } from "./dom.js";
import { boxAroundAll, middleOfBox } from "./outlines.js";

/** Half of this lies beyond the platform's edge, and the floor covers the rest. */
const VEHICLE_METRES = 5.6;

/** @typedef {import("./outlines.js").Outline} Outline */
/** @typedef {{name: string, members: Outline[], box: Box, vehicle: number | undefined}} Fixture */

/**
 * @param {Scene} scene
 * @param {Outline[]} places Of two with one name, the later counts.
 * @returns {Fixture[]}
 */
export function fixturesOf({ gateLines, vehicles }, places) {
  if (gateLines.length + vehicles.length === 0) return [];
  const byName = new Map(places.map((place) => [place.name, place]));
  return [...vehicles, ...gateLines].flatMap((name, i) => {
    const stem = /\d$/.test(name) ? `${name}_` : name;
    /** @type {Outline[]} */
    const members = [];
    for (let next = byName.get(`${stem}1`); next; next = byName.get(stem + (members.length + 1))) {
      members.push(next);
    }
    const box = boxAroundAll(members.map((member) => member.box));
    const vehicle = i < vehicles.length ? i : undefined;
    return members.length > 0 ? [{ name, members, box, vehicle }] : [];
  });
}

/**
 * A scenario says only where a vehicle's doors are. So its body is a band through them, drawn before
 * the floor, which leaves the side that is off the platform.
 * @param {import("./map.js").GroundMap} map
 */
export function drawVehicles({ pen, camera, fixtures, floor }) {
  if (!floor?.hasWalls) return;
  pen.save();
  pen.strokeStyle = themeColour("vehicle");
  pen.lineWidth = VEHICLE_METRES * camera.scale;
  pen.lineCap = "square";
  pen.lineJoin = "round";
  for (const { members, vehicle } of fixtures) {
    if (vehicle === undefined) continue;
    pen.globalAlpha = floor.vehiclesIn.has(vehicle) ? 1 : 0.2;
    const doors = members.map(({ box }) => camera.toCanvas(middleOfBox(box)));
    pen.beginPath();
    for (const { x, y } of doors) pen.lineTo(x, y);
    if (doors.length === 1) pen.lineTo(doors[0].x + 0.01, doors[0].y);
    pen.stroke();
  }
  pen.restore();
}
