// Choosing a map and its window of time, and reading it off under the pointer. Each page lays the
// parts out in its own way.

import { html, patch } from "./dom.js";
import { SERVICE_LETTERS } from "./fruin.js";
import { mapKey } from "./map_key.js";
import { MapOverlay } from "./map_overlay.js";
import { MapWindow } from "./map_window.js";

const SCALE_NAMES = {
  walkway: "Walkway scale",
  stairs: "Stairs scale",
  queueing: "Queueing scale",
};
const READ_OUT_GAP = 14;

/**
 * @param {string} label
 * @param {[value: string, name: string][]} options
 */
export function chooser(label, options) {
  const items = options.map(([value, name]) => html("option", { value }, name));
  return html("select", { "aria-label": label }, ...items);
}

export class MapPanel {
  scaleChooser = chooser("Scale", Object.entries(SCALE_NAMES));
  levelChooser = chooser(
    "Level",
    SERVICE_LETTERS.slice(0, -1).map((letter, i) => [String(i), `Above ${letter}`]),
  );
  window = new MapWindow(() => this.update());
  key = html("div", { class: "map-key" });
  readOut = html("output", { class: "map-read-out", hidden: true });
  /** @type {import("./map_record.js").MapRecord | undefined} */
  record;
  /** @type {import("./map_record.js").Period | undefined} For a kind that uses no window. */
  present;
  /** The time that is shown. Nothing later is mapped. */
  seconds = Infinity;
  /** @type {Scene["startTime"]} */
  startTime = null;
  /** @type {Point | undefined} */
  pointer;

  /**
   * @param {import("./map.js").GroundMap} map
   * @param {Record<string, MapKind>} kinds
   */
  constructor(map, kinds) {
    this.map = map;
    this.kinds = kinds;
    this.kindChooser = chooser(
      "Map",
      Object.entries(kinds).map(([key, { name }]) => [key, name]),
    );
    this.levelChooser.value = String(SERVICE_LETTERS.indexOf("D"));
    const theme = matchMedia("(prefers-color-scheme: dark)");
    for (const each of [this.kindChooser, this.scaleChooser, this.levelChooser, theme]) {
      each.addEventListener("change", () => this.update());
    }
    const { canvas } = map.pen;
    canvas.after(this.readOut);
    canvas.addEventListener("pointermove", ({ offsetX, offsetY }) => {
      this.pointer = { x: offsetX, y: offsetY };
      this.readOff();
    });
    canvas.addEventListener("pointerleave", () => {
      this.pointer = undefined;
      this.readOff();
    });
    map.camera.addEventListener("move", () => this.readOff());
  }

  /** @returns {MapKind | undefined} */
  kind() {
    return this.kinds[this.kindChooser.value];
  }

  update() {
    const [kind, record] = [this.kind(), this.record];
    this.scaleChooser.hidden = !kind?.uses.includes("scale");
    this.levelChooser.hidden = !kind?.uses.includes("level");
    this.window.element.hidden = !kind?.uses.includes("time");
    this.map.overlay = undefined;
    this.map.setShowsPresent(!kind?.uses.includes("time"));
    if (!kind || !record) patch(this.key);
    else if (kind.uses.includes("delays") && !record.places.hasDelays) {
      patch(this.key, "This world keeps no delays, since it does not time journeys.");
    } else this.show(kind, record);
    this.map.redraw();
    this.readOff();
  }

  /**
   * @param {MapKind} kind
   * @param {import("./map_record.js").MapRecord} record
   */
  show(kind, record) {
    const scale = /** @type {ScaleName} */ (this.scaleChooser.value);
    const level = Number(this.levelChooser.value);
    const { seconds, startTime, present } = this;
    const periods = kind.uses.includes("time")
      ? this.window.select(record, { seconds, startTime, scale })
      : [present ?? []].flat();
    const choice = { record, scale, level, totals: record.total(periods, scale, level) };
    const reading = kind.read(choice);
    this.map.overlay = new MapOverlay(record, reading);
    patch(this.key, ...mapKey(kind, choice, reading));
  }

  readOff() {
    const { map, pointer, readOut } = this;
    const place = pointer && map.overlay?.placeAt(map, pointer);
    readOut.hidden = place === undefined;
    if (place === undefined || !pointer || !map.overlay) return;
    const { reading, record } = map.overlay;
    const name = record.flightAt(place)?.name;
    const words = reading.classOf(place) < 0 ? reading.blank : reading.words(place);
    patch(readOut, name && html("b", {}, `${name}: `), words);
    const left = Math.min(pointer.x + READ_OUT_GAP, map.camera.width - readOut.offsetWidth);
    const isLow = pointer.y > map.camera.height / 2;
    const top = pointer.y + (isLow ? -READ_OUT_GAP - readOut.offsetHeight : READ_OUT_GAP);
    readOut.style.translate = `${Math.max(left, 0)}px ${top}px`;
  }
}
