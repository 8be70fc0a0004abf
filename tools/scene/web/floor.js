// The floor: its levels and their walls, its kinds of ground, its stairs and its cars.

import { themeColour } from "./dom.js";
import { boxAround, pathOf } from "./outlines.js";

const WALL_PIXELS = 1.5;
const CAR_METRES = 1.9;

/** @param {Ground} ground The name of its colour in the theme, while it is open. */
function surfaceOf({ use, cost }) {
  if (use === "footway") return cost > 1 ? "rough" : "floor";
  return use === "road" ? "road" : "floor";
}

export class Floor {
  /**
   * @param {Scene} scene
   * @param {Box} bounds
   */
  constructor({ levels, grounds, landings }, bounds) {
    const { west, south, east, north } = bounds;
    const everywhere = [west, south, east, south, east, north, west, north];
    this.bounds = bounds;
    this.hasWalls = levels.length > 0;
    this.path = pathOf(this.hasWalls ? levels.flatMap(({ rings }) => rings) : [everywhere], bounds);
    this.grounds = grounds.map((ground) => ({
      ...ground,
      path: pathOf(ground.rings, bounds),
      box: boxAround(ground.rings[0]),
    }));
    this.landings = pathOf(
      landings.flatMap(({ rings }) => rings),
      bounds,
    );
    /** They have no queues, and so no index. */
    this.labels = [
      ...levels
        .filter(() => levels.length > 1)
        .map(({ level, bounds }) => ({ name: `Level ${level}`, box: bounds, id: -1 })),
      ...landings.map(({ to, rings }) => ({
        name: `To level ${to}`,
        box: boxAround(rings[0]),
        id: -1,
      })),
    ];
  }

  /**
   * @param {CanvasRenderingContext2D} pen It works in metres from the corner of the scene.
   * @param {number} pixel In metres.
   * @param {FloorState} state
   */
  draw(pen, pixel, { doors, cars }) {
    // The floor covers the inner half of each line, and all of those where two parts meet.
    pen.lineJoin = "round";
    pen.lineWidth = 2 * WALL_PIXELS * pixel;
    pen.strokeStyle = themeColour("wall");
    if (this.hasWalls) pen.stroke(this.path);
    pen.fillStyle = themeColour("floor");
    pen.fill(this.path);
    this.drawGrounds(pen, pixel, new Map(doors.map((door) => [door.ground, door])));
    pen.fillStyle = themeColour("obstacle");
    pen.fill(this.landings);
    this.drawCars(pen, cars);
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {number} pixel
   * @param {Map<number, GroundState>} doors
   */
  drawGrounds(pen, pixel, doors) {
    if (this.grounds.length === 0) return;
    const names = ["floor", "road", "rough", "obstacle"];
    const colours = new Map(names.map((name) => [name, themeColour(name)]));
    pen.save();
    pen.clip(this.path);
    pen.lineWidth = 1.5 * pixel;
    pen.strokeStyle = themeColour("faint");
    for (const ground of this.grounds) {
      const { closed, way } = doors.get(ground.ground) ?? ground;
      pen.fillStyle = colours.get(closed ? "obstacle" : surfaceOf(ground)) ?? "";
      pen.fill(ground.path);
      if (!closed && (way[0] || way[1]))
        this.drawArrow(pen, ground.box, Math.atan2(way[1], way[0]));
    }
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

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Ring} cars
   */
  drawCars(pen, cars) {
    const [west, south] = [this.bounds.west + CAR_METRES / 2, this.bounds.south + CAR_METRES / 2];
    pen.fillStyle = themeColour("wall");
    for (let i = 0; i < cars.length; i += 2) {
      pen.fillRect(cars[i] - west, cars[i + 1] - south, CAR_METRES, CAR_METRES);
    }
  }
}
