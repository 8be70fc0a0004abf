// The map of a running world: what to ask the server for, and how to move between its answers.

import { byId, patch } from "../../scene/web/dom.js";
import { placeOf, unpackDots } from "../../scene/web/dots.js";
import { Heat } from "../../scene/web/heat.js";
import { GroundMap } from "../../scene/web/map.js";
import { HostNote } from "./host_note.js";

const LEAST_CELL_PIXELS = 4;
const MOST_CELLS_A_SIDE = 400;
/** With less room than this for each, dots give way to density. */
const PIXELS_A_DOT = 60;
const LONGEST_GLIDE = 500;

export class LiveMap extends GroundMap {
  densityButton = byId("density", HTMLButtonElement);
  /** In milliseconds. A glide lasts as long as the last frame did. */
  glide = { start: 0, length: 0 };
  seconds = 0;
  /** @type {{now?: FloorState, before?: FloorState}} The cars glide between the two. */
  floors = {};
  hostNote = new HostNote();

  /** @param {() => void} onChange */
  constructor(onChange) {
    super(byId("map", HTMLCanvasElement), true);
    this.camera.addEventListener("move", onChange);
    this.labels.overlays = [...document.querySelectorAll("#views, #ground > :not(canvas)")];
    byId("ground", HTMLElement).append(this.legend.element);
    byId("zoom-in", HTMLElement).addEventListener("click", () => this.camera.zoom(2));
    byId("zoom-out", HTMLElement).addEventListener("click", () => this.camera.zoom(1 / 2));
    byId("fit", HTMLElement).addEventListener("click", () => this.camera.fit());
    this.densityButton.addEventListener("click", () => {
      this.densityButton.ariaPressed = String(this.densityButton.ariaPressed !== "true");
      onChange();
    });
  }

  /**
   * @override
   * @param {LiveScene} scene
   */
  setScene(scene) {
    super.setScene(scene);
    this.hostNote.show(scene.missingHost);
  }

  /**
   * Cells keep to one lattice on the ground, so that the density does not shimmer on panning.
   * @returns {Viewport}
   */
  viewport() {
    const { scale, width, height, bounds } = this.camera;
    const seen = this.camera.window();
    const pixels = Math.max(LEAST_CELL_PIXELS, Math.max(width, height) / MOST_CELLS_A_SIDE);
    const cell = Math.max(1, 2 ** Math.ceil(Math.log2(pixels / scale)));
    const [west, south] = [seen.west, seen.south].map((edge) => Math.floor(edge / cell) * cell);
    const columns = Math.ceil((seen.east - west) / cell);
    const rows = Math.ceil((seen.north - south) / cell);
    const room =
      Math.min(width, (bounds.east - bounds.west) * scale) *
      Math.min(height, (bounds.north - bounds.south) * scale);
    return {
      window: { west, south, east: west + columns * cell, north: south + rows * cell },
      columns,
      rows,
      mostDots: this.densityButton.ariaPressed === "true" ? 0 : Math.round(room / PIXELS_A_DOT),
    };
  }

  /** The next frame is from another time, so nothing glides to it or trails behind it. */
  jump() {
    this.seconds = Number.NaN;
    this.trails.clear();
  }

  /** @param {Frame} frame */
  show({ seconds, areas, floor, marks, dots, density }) {
    /** @type {Map<number, Dot>} */
    const earlier = this.dots;
    const isLater = seconds > this.seconds;
    const isSame = seconds === this.seconds;
    /** @type {(number: number) => Point | undefined} */
    const origin = (number) => {
      const dot = earlier.get(number);
      if (isSame) return dot?.from;
      return isLater ? dot && placeOf(dot, this.progress) : undefined;
    };
    this.setDots(dots ? unpackDots(dots, origin) : new Map());
    this.trails.record(seconds, this.dots, this.chosen.agent);
    this.heat = density && new Heat(density, this.heat?.top);
    this.areaStates = new Map(areas);
    const { now, before } = this.floors;
    this.floors = { now: floor, before: isLater ? now : isSame ? before : undefined };
    this.setFloorState(floor, this.floors.before);
    this.marks = marks ?? [];
    this.seconds = seconds;
    if (isLater) {
      const now = performance.now();
      this.glide = { start: now, length: Math.min(1.2 * (now - this.glide.start), LONGEST_GLIDE) };
    }
    patch(byId("heat-key", HTMLElement), this.heat?.key());
    this.redraw();
  }

  /** @override */
  draw() {
    const { start, length } = this.glide;
    this.progress = Math.min((performance.now() - start) / length, 1);
    super.draw();
    if (this.progress < 1 && this.dots.size + this.cars.length > 0) this.redraw();
  }
}
