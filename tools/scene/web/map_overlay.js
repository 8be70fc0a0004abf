// A map's colours, laid over the floor.

import { html, themeColour } from "./dom.js";

const MASK_POINTS = 8;
const BADGE_PIXELS = 8;

/** @param {import("./camera.js").Camera} camera From far off, badges would hide a tall building. */
function badgeRadius({ scale }) {
  return Math.min(Math.max(2.5 * scale, 2.5), BADGE_PIXELS);
}

/**
 * @param {import("./map_record.js").Tile} tile
 * @param {number} column
 * @param {number} row
 */
function hasMaskPoint({ mask }, column, row) {
  return !mask || ((mask[row >> 2] >>> ((row & 3) * MASK_POINTS + column)) & 1) === 1;
}

/** @param {import("./floor.js").Floor} floor Ground with a name may have been open at some time. */
function obstaclesOn(floor) {
  return floor.grounds.filter(({ closed, name }) => closed && !name);
}

export class MapOverlay {
  /** @type {Map<number, Path2D>} By class: the tiles that come second or later in their blocks. */
  parts = new Map();

  /**
   * @param {import("./map_record.js").MapRecord} record
   * @param {MapReading} reading
   */
  constructor(record, reading) {
    const { columns, rows } = record.places.tiles;
    this.record = record;
    this.reading = reading;
    /** A pixel for each block. The first row is the southernmost. */
    this.image = html("canvas", { width: columns, height: rows });
    const pixels = new ImageData(columns, rows);
    const colours = reading.classes.map(({ colour }) =>
      [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16)).concat(255),
    );
    record.tiles.forEach((tile, place) => {
      const shown = reading.classOf(place);
      if (record.tiles[place - 1]?.block === tile.block) this.addPart(tile, shown);
      else if (shown >= 0) pixels.data.set(colours[shown], 4 * tile.block);
    });
    this.image.getContext("2d")?.putImageData(pixels, 0, 0);
  }

  /**
   * @param {import("./map_record.js").Tile} tile
   * @param {number} shown
   */
  addPart(tile, shown) {
    const { columns } = this.record.places.tiles;
    const path = this.parts.get(shown) ?? new Path2D();
    this.parts.set(shown, path);
    const [x, y] = [tile.block % columns, Math.floor(tile.block / columns)];
    const pitch = 1 / MASK_POINTS;
    for (let row = 0; row < MASK_POINTS; row++) {
      for (let column = 0; column < MASK_POINTS; column++) {
        const first = column;
        while (column < MASK_POINTS && hasMaskPoint(tile, column, row)) column++;
        if (column > first)
          path.rect(x + first * pitch, y + row * pitch, (column - first) * pitch, pitch);
      }
    }
  }

  /** @param {import("./map.js").GroundMap} map Its pen works in metres from the scene's corner. */
  draw({ pen, floor, camera }) {
    if (!floor) return;
    const { west, south, side } = this.record.places.tiles;
    pen.save();
    pen.clip(floor.path);
    pen.save();
    pen.transform(side, 0, 0, side, west - camera.bounds.west, south - camera.bounds.south);
    pen.imageSmoothingEnabled = side * camera.scale < 1;
    pen.drawImage(this.image, 0, 0);
    for (const [shown, path] of this.parts) {
      pen.fillStyle = this.reading.classes[shown]?.colour ?? themeColour("floor");
      pen.fill(path);
    }
    pen.restore();
    pen.fillStyle = themeColour("obstacle");
    for (const { path } of obstaclesOn(floor)) pen.fill(path);
    pen.strokeStyle = themeColour("wall");
    pen.lineWidth = 0.75 / camera.scale;
    for (const ground of floor.grounds) if (floor.stateOf(ground).closed) pen.stroke(ground.path);
    pen.restore();
  }

  /** A flight has no place on a level, so a badge on each of its landings stands for it. */
  badges() {
    const { places, tiles } = this.record;
    return places.flights.flatMap(({ ends }, i) => {
      const place = tiles.length + i;
      if (this.reading.classOf(place) < 0) return [];
      return [0, 2].map((at) => ({ x: ends[at], y: ends[at + 1], place }));
    });
  }

  /** @param {import("./map.js").GroundMap} map Its pen works in pixels. */
  drawBadges({ pen, camera }) {
    pen.save();
    pen.font = `700 10px ${themeColour("font")}`;
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    const radius = badgeRadius(camera);
    pen.lineWidth = radius / 6;
    pen.strokeStyle = themeColour("ink");
    for (const badge of this.badges()) {
      const { x, y } = camera.toCanvas(badge);
      const { colour, letter } = this.reading.classes[this.reading.classOf(badge.place)];
      pen.fillStyle = colour;
      pen.beginPath();
      pen.arc(x, y, radius, 0, 2 * Math.PI);
      pen.fill();
      pen.stroke();
      pen.fillStyle = letter === "A" || letter === "F" ? "#fff" : "#000";
      if (letter && radius === BADGE_PIXELS) pen.fillText(letter, x, y + 0.5);
    }
    pen.restore();
  }

  /** @param {Point} point On the ground. */
  tileAt({ x, y }) {
    const { west, south, side, columns } = this.record.places.tiles;
    const [across, up] = [(x - west) / side, (y - south) / side];
    if (across < 0 || across >= columns) return undefined;
    const block = Math.floor(up) * columns + Math.floor(across);
    const [column, row] = [across, up].map((blocks) => Math.floor((blocks % 1) * MASK_POINTS));
    const place = this.record.tiles.findIndex(
      (tile) => tile.block === block && hasMaskPoint(tile, column, row),
    );
    return place < 0 ? undefined : place;
  }

  /**
   * @param {import("./map.js").GroundMap} map
   * @param {Point} pixel
   */
  placeAt({ pen, floor, camera }, pixel) {
    const badge = this.badges().find((each) => {
      const { x, y } = camera.toCanvas(each);
      return Math.hypot(x - pixel.x, y - pixel.y) <= badgeRadius(camera);
    });
    if (badge) return badge.place;
    const ground = camera.toGround(pixel);
    const [x, y] = [ground.x - camera.bounds.west, ground.y - camera.bounds.south];
    pen.resetTransform();
    const isWalkable =
      floor &&
      pen.isPointInPath(floor.path, x, y) &&
      !obstaclesOn(floor).some(({ path }) => pen.isPointInPath(path, x, y));
    return isWalkable ? this.tileAt(ground) : undefined;
  }
}
