// The ground from above, with its areas, and the crowd as dots or as a density map.

import { Camera } from "./camera.js";
import { themeColour } from "./dom.js";
import { placeOf } from "./dots.js";
import { colourOf } from "./families.js";
import { Floor } from "./floor.js";
import { outlinesOf } from "./outlines.js";
import { rounded, roundUp } from "./words.js";

const AGENT_RADIUS = 0.22;
const LABEL_PIXELS = 14;
const MOST_LABELS = 2000;

export class GroundMap {
  /** @type {import("./outlines.js").Outline[]} */
  areas = [];
  /** @type {import("./outlines.js").Outline[]} */
  entries = [];
  /** @type {Floor | undefined} */
  floor;
  /** @type {FloorState} */
  floorState = { doors: [], cars: [] };
  /** @type {Map<number, AreaState>} By id. An area that is left out is open, with no queue. */
  areaStates = new Map();
  /** @type {Mark[]} */
  marks = [];
  /** @type {Map<number, Dot>} */
  dots = new Map();
  /** How far the dots have glided, from 0 to 1. */
  progress = 1;
  /** @type {import("./heat.js").Heat | undefined} */
  heat;
  /** @type {{agent?: number, area?: number, family?: number}} */
  chosen = {};
  isStale = false;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {boolean} ownsWheel
   */
  constructor(canvas, ownsWheel) {
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.camera = new Camera(canvas, ownsWheel);
    this.camera.addEventListener("move", () => this.redraw());
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
      this.heat?.paint();
      this.redraw();
    });
  }

  /** @param {Scene} scene */
  setScene(scene) {
    const { bounds, areas, entries } = scene;
    if (!bounds) return;
    this.floor = new Floor(scene, bounds);
    this.areas = outlinesOf(areas, bounds);
    this.entries = outlinesOf(entries, bounds);
    this.camera.bounds = bounds;
    if (this.camera.isFitted) this.camera.fit();
  }

  /** @param {Point} pixel */
  agentAt(pixel) {
    let nearest;
    let least = this.dotRadius() + 3;
    for (const dot of this.dots.values()) {
      const { x, y } = this.camera.toCanvas(placeOf(dot, this.progress));
      const distance = Math.hypot(x - pixel.x, y - pixel.y);
      if (distance < least) [nearest, least] = [dot.number, distance];
    }
    return nearest;
  }

  /** @param {Point} pixel The smallest area under it. */
  areaAt(pixel) {
    const { x, y } = this.camera.toGround(pixel);
    const { west, south } = this.camera.bounds;
    /** @param {Box} box */
    const size = (box) => (box.east - box.west) * (box.north - box.south);
    this.pen.resetTransform();
    const under = this.areas.filter(({ path }) =>
      this.pen.isPointInPath(path, x - west, y - south),
    );
    return under.sort((a, b) => size(a.box) - size(b.box))[0]?.id;
  }

  dotRadius() {
    return Math.max(AGENT_RADIUS * this.camera.scale, this.dots.size > 3000 ? 1.5 : 2.5);
  }

  /** At the screen's next refresh. */
  redraw() {
    if (!this.isStale) requestAnimationFrame(() => this.draw());
    this.isStale = true;
  }

  draw() {
    const { pen, camera } = this;
    this.isStale = false;
    // Setting the size also clears the canvas.
    pen.canvas.width = Math.round(camera.width * devicePixelRatio);
    pen.canvas.height = Math.round(camera.height * devicePixelRatio);
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.save();
    const corner = camera.toCanvas({ x: camera.bounds.west, y: camera.bounds.south });
    pen.transform(camera.scale, 0, 0, -camera.scale, corner.x, corner.y);
    this.floor?.draw(pen, 1 / camera.scale, this.floorState);
    this.drawHeat();
    this.drawPlaces();
    pen.restore();
    this.drawMarks();
    this.drawDots();
    pen.font = `600 11px ${themeColour("font")}`;
    this.drawLabels();
    this.drawScale();
  }

  drawHeat() {
    if (!this.heat) return;
    const { west, south, east, north } = this.heat.window;
    const { bounds } = this.camera;
    const [x, y] = [west - bounds.west, south - bounds.south];
    this.pen.drawImage(this.heat.image, x, y, east - west, north - south);
  }

  areasInView() {
    const { west, south, east, north } = this.camera.window();
    // A point is drawn as a square metre.
    return this.areas.filter(
      ({ box }) =>
        box.east > west - 1 &&
        box.west < east + 1 &&
        box.north > south - 1 &&
        box.south < north + 1,
    );
  }

  /** From far off, names would hide a city. An area that has only an id gets no label. */
  labelledAreas() {
    const areas = this.areasInView().filter(({ name, id }) => name !== `#${id}`);
    return areas.length <= MOST_LABELS ? areas : [];
  }

  drawPlaces() {
    const { pen } = this;
    const pixel = 1 / this.camera.scale;
    const [open, closed] = [themeColour("accent"), themeColour("danger")];
    pen.lineWidth = pixel;
    pen.strokeStyle = themeColour("faint");
    pen.setLineDash([4 * pixel, 4 * pixel]);
    for (const { path } of this.entries) pen.stroke(path);
    pen.setLineDash([]);
    for (const { path, id } of this.areasInView()) {
      const isOpen = this.areaStates.get(id)?.open ?? true;
      const isChosen = id === this.chosen.area;
      pen.fillStyle = pen.strokeStyle = isOpen ? open : closed;
      pen.globalAlpha = isOpen ? 0.07 : 0.25;
      pen.fill(path);
      pen.globalAlpha = isOpen && !isChosen ? 0.5 : 1;
      pen.lineWidth = (isChosen ? 2.5 : 1) * pixel;
      pen.stroke(path);
    }
  }

  drawMarks() {
    const { pen, camera } = this;
    const [danger, refuge] = [themeColour("fire"), themeColour("good")];
    for (const mark of this.marks) {
      const { x, y } = camera.toCanvas(mark);
      pen.fillStyle = mark.danger ? danger : refuge;
      pen.beginPath();
      pen.arc(x, y, Math.max(mark.radius * camera.scale, 1), 0, 2 * Math.PI);
      pen.fill();
    }
  }

  drawDots() {
    const { pen, camera, chosen } = this;
    const radius = this.dotRadius();
    /** @type {Point[][]} */
    const byFamily = [];
    for (const dot of this.dots.values()) {
      byFamily[dot.family] ??= [];
      byFamily[dot.family].push(camera.toCanvas(placeOf(dot, this.progress)));
    }
    byFamily.forEach((points, family) => {
      pen.globalAlpha = (chosen.family ?? family) === family ? 1 : 0.2;
      pen.fillStyle = colourOf(family);
      for (const { x, y } of points) this.drawDot(x, y, radius);
    });
    pen.globalAlpha = 1;
    const dot = this.dots.get(chosen.agent ?? -1);
    if (!dot) return;
    const { x, y } = camera.toCanvas(placeOf(dot, this.progress));
    pen.lineWidth = 2;
    pen.strokeStyle = themeColour("ink");
    pen.beginPath();
    pen.arc(x, y, radius + 4, 0, 2 * Math.PI);
    pen.stroke();
  }

  /**
   * A small square looks the same as a small circle, and is several times as quick.
   * @param {number} x
   * @param {number} y
   * @param {number} radius
   */
  drawDot(x, y, radius) {
    if (radius < 2.5) {
      this.pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
    } else {
      this.pen.beginPath();
      this.pen.arc(x, y, radius, 0, 2 * Math.PI);
      this.pen.fill();
    }
  }

  /** Each goes above its area, unless an earlier one is in the way. */
  drawLabels() {
    const { pen, camera } = this;
    /** @type {(Point & {width: number})[]} */
    const taken = [];
    pen.textAlign = "center";
    pen.lineJoin = "round";
    pen.lineWidth = 3;
    pen.strokeStyle = themeColour("floor");
    pen.fillStyle = themeColour("soft");
    for (const { name, box, id } of [...this.labelledAreas(), ...(this.floor?.labels ?? [])]) {
      const { x, y } = camera.toCanvas({ x: (box.west + box.east) / 2, y: box.north });
      if (x < 0 || x > camera.width || y < 0 || y > camera.height) continue;
      const queue = this.areaStates.get(id)?.queue;
      const label = queue ? `${name} · ${rounded(queue)}` : name;
      const width = pen.measureText(`${name} · 000`).width;
      const isBlocked = taken.some(
        (other) =>
          Math.abs(other.y - y) < LABEL_PIXELS && Math.abs(other.x - x) < (other.width + width) / 2,
      );
      if (isBlocked) continue;
      taken.push({ x, y, width });
      pen.strokeText(label, x, y - 4);
      pen.fillText(label, x, y - 4);
    }
  }

  drawScale() {
    const { pen, camera } = this;
    const metres = roundUp(50 / camera.scale);
    pen.textAlign = "left";
    pen.fillRect(16, camera.height - 16, metres * camera.scale, 2);
    pen.fillText(metres < 1000 ? `${metres} m` : `${metres / 1000} km`, 16, camera.height - 22);
  }
}
