// The strip under a map: what each thing on it is, and the switches for names and trails.

import { html, patch, svg } from "./dom.js";
import { surfaceOf } from "./floor.js";
import { markRow } from "./marks.js";
import { grouped } from "./words.js";

const SIGN_BOX = "M1.5 1.5h17v11h-17z";

/** Each has a name, and a path for the sign that map.css styles by the key. */
const legendSigns = {
  wall: ["Wall", "M1 7h18"],
  obstacle: ["Obstacle or closed door", SIGN_BOX],
  road: ["Road", SIGN_BOX],
  crossing: ["Crossing", `${SIGN_BOX}M5 3v8h2V3zM9 3v8h2V3zM13 3v8h2V3z`],
  rough: ["Costlier ground", SIGN_BOX],
  way: ["One way", "M8 2l5 5l-5 5"],
  stairs: ["Stairs or escalator", `${SIGN_BOX}M6 2v10M10 2v10M14 2v10`],
  ramp: ["Ramp", SIGN_BOX],
  lift: ["Lift", `${SIGN_BOX}l17 11m0-11l-17 11`],
  entry: ["Entry", SIGN_BOX],
  area: ["Area · its queue", SIGN_BOX],
  closed: ["Closed", SIGN_BOX],
  line: ["Counting line, and forward", "M6 1v12M6 7h11m-4-3l4 3l-4 3"],
  shape: ["Measured shape", SIGN_BOX],
  vehicle: ["Vehicle, faint while away", SIGN_BOX],
  car: ["Car", "M2 3h13q4 0 4 4t-4 4H2zM11 4.5v5h2.5v-5z"],
  agent: ["Agent, coloured by action", "M13 7a3 3 0 0 1-6 0a3 3 0 0 1 6 0"],
  trail: ["Trail", "M1 11q6-9 10-5t8-3"],
};

/** @typedef {keyof typeof legendSigns} SignKey */

/**
 * @param {SignKey} key
 * @param {string} [note]
 * @returns {LegendRow}
 */
function signRow(key, note) {
  const [name, d] = legendSigns[key];
  return { name, note, sign: [svg("path", { d, class: `sign-${key}` })] };
}

/** @param {LegendRow} row */
function legendItem({ name, note, sign }) {
  const drawing = svg("svg", { viewBox: "0 0 20 14", "aria-hidden": "true" }, ...sign);
  return html("li", {}, drawing, html("bdi", { title: name }, name), note && html("b", {}, note));
}

export class MapLegend {
  list = html("ul", { "aria-label": "Legend" });
  /** @type {Set<string>} A row stays once it has been needed, so that the others keep their places. */
  needed = new Set();
  /** What the list shows, so that most frames need not build it. */
  listed = "";

  /** @param {import("./map.js").GroundMap} map */
  constructor(map) {
    this.map = map;
    this.namesButton = this.toggle("Names", true, "Show the names of places");
    this.trailsButton = this.toggle("Trails", false, "Show where agents have just been");
    const { list, namesButton, trailsButton } = this;
    this.element = html("div", { class: "map-legend" }, list, namesButton, trailsButton);
  }

  /**
   * @param {string} name
   * @param {boolean} isOn
   * @param {string} title
   */
  toggle(name, isOn, title) {
    const attributes = { class: name.toLowerCase(), "aria-pressed": String(isOn), title };
    const button = html("button", attributes, name);
    button.addEventListener("click", () => {
      button.ariaPressed = String(button.ariaPressed !== "true");
      this.map.redraw();
    });
    return button;
  }

  showsNames() {
    return this.namesButton.ariaPressed === "true";
  }

  showsTrails() {
    return this.trailsButton.ariaPressed === "true";
  }

  noteNeeds() {
    const { floor, entries, areas, areaStates, cars, dots, fixtures } = this.map;
    if (!floor) return;
    for (const ground of floor.grounds) {
      const { closed, way } = floor.stateOf(ground);
      this.needed.add(surfaceOf(ground, closed));
      if (way[0] || way[1]) this.needed.add("way");
    }
    for (const { kind } of floor.landings) this.needed.add(kind === "escalator" ? "stairs" : kind);
    const others = {
      wall: floor.hasWalls,
      entry: entries.length > 0,
      area: areas.length > 0,
      closed: floor.closedStairs.size > 0 || [...areaStates.values()].some(({ open }) => !open),
      line: floor.measures.lines.length > 0,
      shape: floor.measures.shapes.length > 0,
      vehicle: floor.hasWalls && fixtures.some(({ vehicle }) => vehicle !== undefined),
      car: cars.length > 0,
      agent: dots.size > 0,
    };
    for (const [key, isDrawn] of Object.entries(others)) if (isDrawn) this.needed.add(key);
  }

  trailNote() {
    const { trails, dots } = this.map;
    if (dots.size === 0) return "needs agents as dots";
    if (trails.isTooCoarse()) return "needs closer frames";
    return trails.every > 1 ? `1 in ${grouped(trails.every)} agents` : "";
  }

  update() {
    const { markKinds, marks, labels } = this.map;
    this.noteNeeds();
    const keys = /** @type {SignKey[]} */ (Object.keys(legendSigns));
    const needed = keys.filter((key) => this.needed.has(key));
    const trailNote = this.showsTrails() ? this.trailNote() : undefined;
    const counts = marks.map(({ total, every }) => [total, every]);
    const listed = JSON.stringify([needed, trailNote, markKinds, counts]);
    this.namesButton.hidden = labels.groups.every((group) => group.length === 0);
    this.trailsButton.hidden = !this.needed.has("agent");
    if (listed === this.listed) return;
    this.listed = listed;
    const rows = [
      ...markKinds.map((kind, i) => markRow(kind, marks[i])),
      ...needed.map((key) => signRow(key)),
      ...(trailNote === undefined ? [] : [signRow("trail", trailNote)]),
    ];
    patch(this.list, ...rows.map(legendItem));
  }
}
