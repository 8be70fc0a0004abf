// Where on the floor the level of service was worst for longest, by the names of the nearest things.

import { SERVICE_LETTERS } from "../../scene/web/fruin.js";
import { MapRecord } from "../../scene/web/map_record.js";
import { boxAround } from "../../scene/web/outlines.js";

/** F, and then E. Anything better is not crowded. */
const CROWDED_LEVELS = [5, 4];
const MOST_TILES_NAMED = 200;
const NEAR_METRES = 8;

/** @param {Scene} scene */
function namedBoxes({ areas, entries, landings, grounds, measures }) {
  /** @type {{name: string, ring?: Ring, rings?: Ring[]}[]} */
  const things = [...measures, ...landings, ...grounds, ...areas, ...entries];
  return things.flatMap(({ name, ring, rings }) => {
    const corners = rings?.flat() ?? ring ?? [];
    return name && corners.length > 0 ? [{ name, ...boxAround(corners) }] : [];
  });
}

/**
 * @param {ReturnType<typeof namedBoxes>} boxes
 * @param {Point} point
 */
function whereabouts(boxes, { x, y }) {
  const distances = boxes.map(({ west, south, east, north }) =>
    Math.hypot(Math.max(west - x, x - east, 0), Math.max(south - y, y - north, 0)),
  );
  const least = distances.reduce((a, b) => Math.min(a, b), Number.POSITIVE_INFINITY);
  return least <= NEAR_METRES
    ? `near ${boxes[distances.indexOf(least)].name}`
    : "on the open floor";
}

/**
 * The worst walkway level that the floor reached after the warm-up, if that is E or F, and each place
 * that reached it with the longest time that any one tile there did. The longest comes first.
 * @param {Scene} scene
 * @param {MapPlaces} places
 * @param {PackedMaps} maps
 */
export function crowdedPlaces(scene, places, maps) {
  const record = new MapRecord(places);
  record.add(maps);
  const { west, south, side, columns } = places.tiles;
  const measured = record.periods.slice(record.countBefore(places.warmupSeconds));
  for (const level of CROWDED_LEVELS) {
    const { samplesAbove } = record.total(measured, "walkway", level - 1);
    const tiles = record.tiles
      .map(({ block }, place) => ({ block, seconds: samplesAbove[place] * places.sampleSeconds }))
      .filter(({ seconds }) => seconds > 0)
      .sort((a, b) => b.seconds - a.seconds);
    const boxes = namedBoxes(scene);
    /** @type {Map<string, number>} */
    const longest = new Map();
    for (const { block, seconds } of tiles.slice(0, MOST_TILES_NAMED)) {
      const [column, row] = [block % columns, Math.floor(block / columns)];
      const where = whereabouts(boxes, {
        x: west + (column + 0.5) * side,
        y: south + (row + 0.5) * side,
      });
      if (!longest.has(where)) longest.set(where, seconds);
    }
    if (longest.size > 0) return { letter: SERVICE_LETTERS[level], spells: [...longest] };
  }
  return undefined;
}
