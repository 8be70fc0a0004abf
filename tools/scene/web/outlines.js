// Rings as paths, measured from a corner of the scene: a canvas works in single precision, which
// map coordinates would exhaust.

/**
 * @param {Ring[]} rings
 * @param {Box} bounds
 */
export function pathOf(rings, { west, south }) {
  const path = new Path2D();
  for (const ring of rings) {
    if (ring.length === 2) {
      path.rect(ring[0] - west - 0.5, ring[1] - south - 0.5, 1, 1);
    } else if (ring.length > 2) {
      path.moveTo(ring[0] - west, ring[1] - south);
      for (let i = 2; i < ring.length; i += 2) path.lineTo(ring[i] - west, ring[i + 1] - south);
      path.closePath();
    }
  }
  return path;
}

/**
 * @param {Ring} ring
 * @returns {Box}
 */
export function boxAround(ring) {
  const box = { west: Infinity, south: Infinity, east: -Infinity, north: -Infinity };
  for (let i = 0; i < ring.length; i += 2) {
    box.west = Math.min(box.west, ring[i]);
    box.east = Math.max(box.east, ring[i]);
    box.south = Math.min(box.south, ring[i + 1]);
    box.north = Math.max(box.north, ring[i + 1]);
  }
  return box;
}

/**
 * @param {Box} a
 * @param {Box} b
 */
export function overlaps(a, b) {
  return Math.max(a.west - b.east, b.west - a.east, a.south - b.north, b.south - a.north) <= 0;
}

/** @param {Box} box */
export function middleOfBox({ west, south, east, north }) {
  return { x: (west + east) / 2, y: (south + north) / 2 };
}

/**
 * @template {{rings: Ring[]}} T
 * @param {T} part
 * @param {Box} bounds
 */
export function withOutline(part, bounds) {
  return { ...part, path: pathOf(part.rings, bounds), box: boxAround(part.rings.flat()) };
}

/** @param {Box[]} boxes */
export function boxAroundAll(boxes) {
  return boxAround(boxes.flatMap(({ west, south, east, north }) => [west, south, east, north]));
}

/** @typedef {{id: number, name: string, rings: Ring[], path: Path2D, box: Box}} Outline */

/**
 * Leaves out the places that are nowhere. A point is drawn as a square metre.
 * @param {(Place & {id?: number})[]} places
 * @param {Box} bounds
 * @returns {Outline[]}
 */
export function outlinesOf(places, bounds) {
  return places.flatMap(({ name, ring, rings = [ring], id = -1 }) => {
    const corners = rings.flat();
    if (corners.length === 0) return [];
    const [x, y] = corners;
    const box = boxAround(corners.length > 2 ? corners : [x - 0.5, y - 0.5, x + 0.5, y + 0.5]);
    return [{ id, name, rings, path: pathOf(rings, bounds), box }];
  });
}
