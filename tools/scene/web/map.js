// The ground from above, with its areas, and the crowd as dots or as a density map.

import { Camera } from "./camera.js";
import { carsOf, drawCars } from "./cars.js";
import { themeColour } from "./dom.js";
import { drawDot, placeOf } from "./dots.js";
import { colourOf } from "./families.js";
import { drawVehicles, fixturesOf } from "./fixtures.js";
import { Floor } from "./floor.js";
import { Labels } from "./labels.js";
import { MapLegend } from "./map_legend.js";
import { drawMarks } from "./marks.js";
import { outlinesOf, overlaps } from "./outlines.js";
import { placeNames } from "./place_names.js";
import { Trails } from "./trails.js";
import { roundUp } from "./words.js";

const AGENT_RADIUS = 0.22;

export class GroundMap {
  /** @type {import("./outlines.js").Outline[]} */
  areas = [];
  /** @type {import("./outlines.js").Outline[]} */
  entries = [];
  /** @type {import("./fixtures.js").Fixture[]} */
  fixtures = [];
  /** @type {Floor | undefined} */
  floor;
  /** @type {import("./cars.js").Car[]} */
  cars = [];
  /** @type {Map<number, AreaState>} By id. An area that is left out is open, with no queue. */
  areaStates = new Map();
  /** @type {MarkKind[]} */
  markKinds = [];
  /** @type {Marks[]} By kind. */
  marks = [];
  /** @type {Map<number, Dot>} */
  dots = new Map();
  /** How far the dots have glided, from 0 to 1. */
  progress = 1;
  /** @type {import("./heat.js").Heat | undefined} */
  heat;
  /** @type {import("./map_overlay.js").MapOverlay | undefined} */
  overlay;
  /** False while the overlay covers a window of time, so that names carry no present figures. */
  showsPresent = true;
  /** @type {{agent?: number, area?: number, family?: number}} */
  chosen = {};
  trails = new Trails((a, b) => this.floor?.isSameLevel(a, b) ?? true);
  isStale = false;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {boolean} ownsWheel
   */
  constructor(canvas, ownsWheel) {
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.camera = new Camera(canvas, ownsWheel);
    this.labels = new Labels(this);
    this.legend = new MapLegend(this);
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
    const earlier = this.floor;
    this.floor = new Floor(scene, bounds);
    /** @param {Floor} [floor] An edit may lay the levels out anew. */
    const layout = (floor) => JSON.stringify(floor?.levels.map((level) => level.bounds));
    if (layout(earlier) !== layout(this.floor)) this.trails.clear();
    this.markKinds = scene.markKinds ?? [];
    this.marks = this.marks.slice(0, this.markKinds.length);
    this.areas = outlinesOf(areas, bounds);
    this.entries = outlinesOf(entries, bounds);
    this.fixtures = fixturesOf(scene, [...this.entries, ...this.areas]);
    this.labels.setNames(placeNames(this, this.floor));
    this.camera.bounds = bounds;
    if (this.camera.isFitted) this.camera.fit();
  }

  /**
   * Those who have changed level appear there at once, and do not glide across the map.
   * @param {Map<number, Dot>} dots
   */
  setDots(dots) {
    this.dots = dots;
    for (const dot of dots.values()) {
      if (dot.from && !this.trails.isSameLevel(dot.from, dot)) dot.from = undefined;
    }
  }

  /**
   * @param {FloorState} state
   * @param {FloorState} [earlier] Where the cars glide from.
   */
  setFloorState(state, earlier) {
    this.floor?.setState(state);
    this.cars = carsOf(state, earlier);
  }

  /** @param {boolean} showsPresent */
  setShowsPresent(showsPresent) {
    if (showsPresent !== this.showsPresent) this.labels.forgetPositions();
    this.showsPresent = showsPresent;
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
    drawVehicles(this);
    pen.save();
    camera.lookThrough(pen);
    this.floor?.draw(pen, 1 / camera.scale, camera.window());
    this.drawHeat();
    this.overlay?.draw(this);
    this.drawPlaces();
    pen.restore();
    drawMarks(this);
    if (this.legend.showsTrails()) this.trails.drawAll(this);
    this.trails.drawChosen(this, themeColour("soft"));
    this.floor?.measures.draw(this);
    pen.font = `600 11px ${themeColour("font")}`;
    // Names go under the crowd, so that they never hide it.
    this.labels.draw(this.legend.showsNames());
    drawCars(this);
    this.drawDots();
    this.overlay?.drawBadges(this);
    this.drawScale();
    this.legend.update();
  }

  drawHeat() {
    if (!this.heat) return;
    const { west, south, east, north } = this.heat.window;
    const { bounds } = this.camera;
    const [x, y] = [west - bounds.west, south - bounds.south];
    this.pen.drawImage(this.heat.image, x, y, east - west, north - south);
  }

  areasInView() {
    const window = this.camera.window();
    return this.areas.filter(({ box }) => overlaps(box, window));
  }

  drawPlaces() {
    const { pen } = this;
    const pixel = 1 / this.camera.scale;
    const [open, closed] = [themeColour("accent"), themeColour("danger")];
    pen.lineWidth = pixel;
    pen.strokeStyle = themeColour("good");
    pen.setLineDash([4 * pixel, 3 * pixel]);
    for (const { path } of this.entries) pen.stroke(path);
    pen.setLineDash([]);
    for (const { path, id } of this.areasInView()) {
      const isOpen = this.areaStates.get(id)?.open ?? true;
      const isChosen = id === this.chosen.area;
      pen.fillStyle = pen.strokeStyle = isOpen ? open : closed;
      pen.globalAlpha = isOpen ? 0.07 : 0.25;
      if (!this.overlay) pen.fill(path); // A tint would change a map's colours.
      pen.globalAlpha = isOpen && !isChosen ? 0.5 : 1;
      pen.lineWidth = (isChosen ? 2.5 : 1) * pixel;
      pen.stroke(path);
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
      for (const { x, y } of points) drawDot(pen, x, y, radius);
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

  drawScale() {
    const { pen, camera } = this;
    const metres = roundUp(50 / camera.scale);
    const [length, y] = [metres * camera.scale, camera.height - 14];
    const words = metres < 1000 ? `${metres} m` : `${metres / 1000} km`;
    pen.globalAlpha = 0.8;
    pen.fillStyle = themeColour("page");
    pen.fillRect(10, y - 19, length + 12, 25);
    pen.globalAlpha = 1;
    pen.fillStyle = themeColour("soft");
    pen.fillRect(16, y, length, 2);
    for (const x of [16, 15 + length]) pen.fillRect(x, y - 4, 1, 4);
    pen.textAlign = "center";
    pen.textBaseline = "alphabetic";
    pen.fillText(words, 16 + length / 2, y - 6);
  }
}
