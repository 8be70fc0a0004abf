// Everything on the map that has a name, and the part of it to which the name belongs.

import { FORWARD_ARROW_PIXELS } from "./measure_signs.js";
import { boxAround, middleOfBox, overlaps } from "./outlines.js";
import { rounded } from "./words.js";

/**
 * @typedef {object} PlaceName
 * @property {string} name
 * @property {Box} box
 * @property {() => Box} [anchor] The part of the box that is the place's own, if not all is.
 * @property {() => string} colour A name in the theme.
 * @property {() => string} [note] It follows the name.
 * @property {() => string} [figure] A count or a density of the present, in place of a note.
 * @property {number} [leastScale] The pixels a metre from which it is shown.
 * @property {number} [mostScale] And up to which.
 * @property {number} [signPixels] The size of a sign in the place's middle, which it keeps off.
 * @property {string} [fullName] For the pointer, if there is more to it.
 * @property {boolean} [isTitle] It stays above the top left corner.
 */

/** The gates of a line and the doors of a vehicle get their own names once so far apart. */
const MEMBER_PIXELS = 70;

/**
 * @param {Ring[]} rings
 * @param {number} y
 * @returns {[number, number][]} The stretches of that line which are inside them.
 */
function stretchesAt(rings, y) {
  /** @type {number[]} */
  const crossings = [];
  for (const ring of rings) {
    for (let i = 0, j = ring.length - 2; i < ring.length; j = i, i += 2) {
      const share = (y - ring[j + 1]) / (ring[i + 1] - ring[j + 1]);
      if (ring[i + 1] > y !== ring[j + 1] > y)
        crossings.push(ring[j] + share * (ring[i] - ring[j]));
    }
  }
  crossings.sort((a, b) => a - b);
  return crossings.flatMap((x, i) => (i % 2 ? [[crossings[i - 1], x]] : []));
}

/**
 * The middle of a box may be outside an L, in a hole, or under later ground. Such a shape is named
 * on the longest of a few lines across it.
 * @param {{rings: Ring[], box: Box}} shape
 * @param {{rings: Ring[], box: Box}[]} covers
 * @returns {Box}
 */
function anchorOf({ rings, box }, covers) {
  const over = covers.filter((cover) => overlaps(cover.box, box));
  const lines = [0.5, 0.3, 0.7, 0.06, 0.94].map((share) => {
    const y = box.south + share * (box.north - box.south);
    let own = stretchesAt(rings, y);
    for (const [from, to] of over.flatMap((cover) => stretchesAt(cover.rings, y))) {
      own = own.flatMap(([west, east]) => {
        /** @type {[number, number][]} */
        const sides = [
          [west, Math.min(east, from)],
          [Math.max(west, to), east],
        ];
        return sides.filter((side) => side[1] > side[0]);
      });
    }
    const [west, east] = own.sort((a, b) => b[1] - b[0] - (a[1] - a[0]))[0] ?? [0, 0];
    return { west, east, south: y, north: y, share: (east - west) / (box.east - box.west) };
  });
  const isFull = lines.slice(0, 3).every(({ share }) => share > 0.8);
  const longest = lines.reduce((best, line) => (line.share > 1.2 * best.share ? line : best));
  return isFull || !(longest.share > 0) ? box : longest;
}

/**
 * @param {{name: string, rings: Ring[], box: Box}} shape
 * @param {() => string} colour
 * @param {() => {rings: Ring[], box: Box}[]} covers
 * @returns {PlaceName}
 */
function nameOfShape(shape, colour, covers = () => []) {
  return { name: shape.name, box: shape.box, anchor: () => anchorOf(shape, covers()), colour };
}

/** @param {number} queue */
function queueNote(queue) {
  return queue > 0 ? rounded(queue) : "";
}

/**
 * @param {import("./map.js").GroundMap} map
 * @param {import("./outlines.js").Outline[]} areas Named together, with the sum of their queues.
 */
function areaLooks(map, areas) {
  const states = () => areas.map(({ id }) => map.areaStates.get(id) ?? { open: true, queue: 0 });
  return {
    colour: () => (states().some(({ open }) => open) ? "accent" : "danger"),
    figure: () => queueNote(states().reduce((sum, { queue }) => sum + queue, 0)),
  };
}

/**
 * From far off the name of a line of gates or a vehicle stands for those of its members.
 * @param {import("./fixtures.js").Fixture} fixture
 * @param {import("./map.js").GroundMap} map
 * @param {Map<string, PlaceName>} names
 * @returns {PlaceName}
 */
function nameOfFixture({ name, members, box }, map, names) {
  const apart = Math.hypot(box.east - box.west, box.north - box.south) / members.length;
  const mostScale = members.length > 1 ? MEMBER_PIXELS / apart : Infinity;
  for (const member of members)
    Object.assign(names.get(member.name) ?? {}, { leastScale: mostScale });
  const areas = members.filter(({ id }) => id >= 0);
  const looks = areas.length > 0 ? areaLooks(map, areas) : { colour: () => "good" };
  return { name, box, mostScale, ...looks };
}

/**
 * A flight or a line that runs aslant has a box that is mostly empty, and so no place for a name.
 * @param {Box} whole
 * @param {Box} part
 */
function isStraight(whole, part) {
  const across = whole.east - whole.west - (part.east - part.west);
  return Math.min(across, whole.north - whole.south - (part.north - part.south)) < 1;
}

/**
 * Entries often share a shape, as for each flight at an airport. Those have one name between them.
 * @param {import("./outlines.js").Outline[]} entries
 * @returns {PlaceName[]}
 */
function namesOfEntries(entries) {
  /** @type {Map<string, typeof entries>} */
  const byShape = new Map();
  for (const entry of entries) {
    const shape = String(entry.rings);
    byShape.set(shape, [...(byShape.get(shape) ?? []), entry]);
  }
  return [...byShape.values()].map((alike) => ({
    ...nameOfShape(alike[0], () => "good"),
    note: () => (alike.length > 1 ? `and ${alike.length - 1} more` : ""),
    fullName: alike.map(({ name }) => name).join("\n"),
  }));
}

/**
 * @param {import("./floor.js").Floor} floor
 * @returns {PlaceName[]}
 */
function namesOfLandings(floor) {
  return floor.landings.map((landing) => {
    const { name, kind, stairs, to, box, flight } = landing;
    const isClosed = () => floor.closedStairs.has(stairs);
    const isPlain = kind === "lift" || floor.levelAt(middleOfBox(box)) === to;
    const goal = isPlain || (name && floor.levels.length === 2) ? "" : `to level ${to}`;
    return {
      box: flight && isStraight(flight.box, box) ? flight.box : box,
      colour: () => (isClosed() ? "danger" : "stairs"),
      name: name || kind[0].toUpperCase() + kind.slice(1),
      note: () => (isClosed() ? "closed" : goal),
    };
  });
}

/**
 * Ground that starts closed is an obstacle. Any other that is closed now is said to be.
 * @param {import("./floor.js").Floor} floor
 * @returns {PlaceName[]}
 */
function namesOfGrounds(floor) {
  return floor.grounds.flatMap((ground, i) => {
    const hasClosed = () => floor.stateOf(ground).closed && !ground.closed;
    const covers = () => (ground.closed ? [] : floor.grounds.slice(i + 1));
    const named = nameOfShape(ground, () => (hasClosed() ? "danger" : "soft"), covers);
    return ground.name ? [{ ...named, note: () => (hasClosed() ? "closed" : "") }] : [];
  });
}

/**
 * @param {import("./measure_signs.js").MeasureSigns} signs
 * @returns {PlaceName[]}
 */
function namesOfMeasures(signs) {
  const colour = () => "measure";
  /** @param {{middle: Point}} line */
  const middle = (line) => boxAround([line.middle.x, line.middle.y]);
  return [
    ...signs.lines.map((line) => ({
      name: line.name,
      box: line.box,
      anchor: () => (isStraight(line.box, middle(line)) ? line.box : middle(line)),
      signPixels: 2 * FORWARD_ARROW_PIXELS,
      colour,
      figure: () => signs.countNote(line),
    })),
    ...signs.shapes.map((shape) => ({
      ...nameOfShape(shape, colour),
      figure: () => signs.densityNote(shape),
    })),
  ];
}

/**
 * @param {import("./map.js").GroundMap} map
 * @param {import("./floor.js").Floor} floor
 * @returns {PlaceName[][]} In groups, of which the earlier have the first choice of room.
 */
export function placeNames(map, floor) {
  const levels = floor.levels.length > 1 ? floor.levels : [];
  const titles = levels.map(({ level, bounds }) => ({
    name: `Level ${level}`,
    box: bounds,
    colour: () => "ink",
    isTitle: true,
  }));
  // An area that has only an id gets no label.
  const areas = map.areas.filter(({ name, id }) => name !== `#${id}`);
  /** @type {Map<string, PlaceName>} */
  const names = new Map();
  /** @param {PlaceName} named A gate is both an area and ground, and a door an area and an entry. */
  const isNew = (named) => {
    const namesake = names.get(named.name);
    if (!namesake) names.set(named.name, named);
    return !namesake || !overlaps(namesake.box, named.box);
  };
  const ofAreas = areas
    .map((area) => ({ ...nameOfShape(area, () => "accent"), ...areaLooks(map, [area]) }))
    .filter(isNew);
  const ofEntries = namesOfEntries(map.entries).filter(isNew);
  const ofGrounds = namesOfGrounds(floor).filter(isNew);
  const fixtures = map.fixtures.map((fixture) => nameOfFixture(fixture, map, names));
  return [
    titles,
    namesOfMeasures(floor.measures),
    fixtures,
    ofAreas,
    namesOfLandings(floor),
    ofEntries,
    ofGrounds,
  ];
}
