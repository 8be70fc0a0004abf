// A replay of the crowd, and the mean density of one that does not walk.

import { html, patch } from "../../scene/web/dom.js";
import { unpackDots } from "../../scene/web/dots.js";
import { actionsFirst, colourOf, swatch } from "../../scene/web/families.js";
import { Heat } from "../../scene/web/heat.js";
import { GroundMap } from "../../scene/web/map.js";
import { momentText } from "../../scene/web/words.js";

const MILLISECONDS_A_FRAME = 150;

/**
 * @param {Scene} scene
 * @param {string} label
 */
export function framedMap(scene, label) {
  const canvas = html("canvas", { tabindex: 0, "aria-label": label });
  const map = new GroundMap(canvas, false);
  map.setScene(scene);
  const { west, south, east, north } = map.camera.bounds;
  const style = `aspect-ratio: ${Math.min((east - west) / (north - south), 3)}`;
  return {
    map,
    frame: html("div", {}, html("div", { class: "map", style }, canvas), map.legend.element),
  };
}

/**
 * @param {Scene} scene
 * @param {PackedDensity} density
 */
export function densityFigure(scene, density) {
  const { map, frame } = framedMap(scene, "Mean density");
  map.heat = new Heat(density);
  return html("figure", {}, frame, html("figcaption", { class: "legend" }, map.heat.key()));
}

export class Replay {
  button = html("button", { class: "primary" }, "Play");
  clock = html("time");
  /** The frame that the dots are gliding to. */
  loaded = -1;
  /** The animation frame that has been asked for, while it plays. */
  request = 0;

  /** @param {RunData} data */
  constructor(data) {
    const { scene, replay, moments } = data;
    const { map, frame } = framedMap(scene, "Replay");
    this.data = data;
    this.map = map;
    const range = { type: "range", max: replay.length - 1, step: "any", value: 0 };
    this.slider = html("input", { ...range, "aria-label": "Time" });
    this.slider.addEventListener("input", () => this.show());
    this.button.addEventListener("click", () => (this.request ? this.pause() : this.play()));
    const names = actionsFirst(scene.families)
      .filter((family) => moments.some(({ heads }) => heads[family] > 0))
      .map((family) => html("span", {}, swatch(colourOf(family)), scene.families[family]));
    const controls = html("div", { class: "controls" }, this.button, this.slider, this.clock);
    this.figure = html("figure", {}, frame, controls, html("div", { class: "legend" }, ...names));
    this.show();
  }

  show() {
    const { replay, moments, queues, scene } = this.data;
    const next = Math.ceil(this.slider.valueAsNumber);
    const [from, to] = [replay[Math.max(next - 1, 0)], replay[next]];
    if (next !== this.loaded) {
      const before = unpackDots(from.picture.dots, () => undefined);
      this.map.setDots(unpackDots(to.picture.dots, (number) => before.get(number)));
      this.map.trails.sightings = replay.slice(0, next + 1).map(({ moment, picture }) => ({
        seconds: moments[moment].seconds,
        dots: () => unpackDots(picture.dots, () => undefined),
      }));
      this.map.areaStates = new Map(
        scene.areas.map(({ name, id }) => {
          const queue = Object.hasOwn(queues, name) ? queues[name][to.moment] : 0;
          return [id, { open: !to.picture.closed.includes(id), queue }];
        }),
      );
      this.map.setFloorState(to.picture.floor, from.picture.floor);
      this.loaded = next;
    }
    const progress = 1 - (next - this.slider.valueAsNumber);
    const [start, end] = [moments[from.moment].seconds, moments[to.moment].seconds];
    this.map.progress = progress;
    this.map.redraw();
    patch(this.clock, momentText(start + (end - start) * progress, scene.startTime, 0));
  }

  isAtEnd() {
    return this.slider.valueAsNumber >= this.data.replay.length - 1;
  }

  play() {
    if (this.isAtEnd()) this.slider.valueAsNumber = 0;
    let last = performance.now();
    const advance = () => {
      const now = performance.now();
      this.slider.valueAsNumber += (now - last) / MILLISECONDS_A_FRAME;
      last = now;
      this.show();
      if (this.isAtEnd()) this.pause();
      else this.request = requestAnimationFrame(advance);
    };
    patch(this.button, "Pause");
    advance();
  }

  pause() {
    cancelAnimationFrame(this.request);
    this.request = 0;
    patch(this.button, "Play");
  }
}
