// The maps of levels of service, peaks and delay, kept up with a running world.

import { byId, html } from "../../scene/web/dom.js";
import { MAP_KINDS, PRESENT_KIND } from "../../scene/web/map_kinds.js";
import { chooser, MapPanel } from "../../scene/web/map_panel.js";
import { MapRecord, unpackPeriod } from "../../scene/web/map_record.js";
import { ask } from "./api.js";

/** In milliseconds. A running world is asked for its maps no more often. */
const MAPS_REST = 250;
/** From further off, the dots would cover the map of the present. */
const LEAST_DOTTED_PIXELS_A_METRE = 20;

export class LiveMaps extends MapPanel {
  spanChooser = chooser("Window", [
    ["Infinity", "So far"],
    ["60", "Last minute"],
    ["300", "Last 5 min"],
    ["900", "Last 15 min"],
  ]);
  card = html(
    "div",
    { id: "maps", hidden: true },
    html("div", { class: "map-choosers" }, this.scaleChooser, this.levelChooser, this.spanChooser),
    this.window.element,
    this.key,
  );
  /** @type {Partial<KnownMaps>} */
  known = {};
  /** What the maps were last fetched for, and when. */
  fetched = { state: "", at: -Infinity };

  /**
   * @param {import("../../scene/web/map.js").GroundMap} map
   * @param {() => void} onChange
   */
  constructor(map, onChange) {
    super(map, { present: PRESENT_KIND, ...MAP_KINDS });
    this.kindChooser.id = "map-kind";
    this.kindChooser.prepend(html("option", { value: "", selected: true }, "Crowd"));
    this.kindChooser.value = "";
    this.kindChooser.addEventListener("change", onChange);
    this.spanChooser.append(html("option", { value: "", hidden: true }, "Picked"));
    this.spanChooser.addEventListener("change", () => {
      this.window.follow(Number(this.spanChooser.value));
      this.update();
    });
    byId("density", HTMLElement).before(this.kindChooser);
    byId("ground", HTMLElement).append(this.card);
  }

  /** @param {LiveScene} scene */
  setScene(scene) {
    this.kindChooser.hidden = !scene.hasMaps;
    if (!scene.hasMaps) this.kindChooser.value = "";
    this.startTime = scene.startTime;
    this.known = {};
    this.fetched = { state: "", at: -Infinity };
    this.record = undefined;
    this.update();
  }

  /** @override */
  update() {
    super.update();
    const kind = this.kind();
    this.card.hidden = !kind;
    byId("density", HTMLElement).hidden = Boolean(kind);
    this.spanChooser.hidden = !kind?.uses.includes("time");
    if (this.window.picked.from !== undefined) this.spanChooser.value = "";
  }

  /**
   * Returns the frame without whatever would hide the map.
   * @param {Frame} frame
   * @returns {Promise<Frame>}
   */
  async follow(frame) {
    await this.refresh(frame);
    const kind = this.kind();
    if (!kind) return frame;
    const hasDots = kind === PRESENT_KIND && this.map.camera.scale >= LEAST_DOTTED_PIXELS_A_METRE;
    return { ...frame, density: undefined, dots: hasDots ? frame.dots : undefined };
  }

  /** @param {Frame} frame */
  async refresh(frame) {
    const kind = this.kind();
    const present = kind === PRESENT_KIND;
    const state = JSON.stringify([frame.seconds, frame.edition, frame.past.revision, present]);
    const isRunning = !frame.paused && !frame.over;
    const isTooSoon = isRunning && performance.now() < this.fetched.at + MAPS_REST;
    if (!kind || state === this.fetched.state || isTooSoon) return;
    const { maps } = await ask("maps", { ...this.known, present });
    this.fetched = { state, at: performance.now() };
    this.known = maps ? { edition: maps.edition, changes: maps.changes, closed: maps.closed } : {};
    if (!maps || maps.places) this.record = maps?.places && new MapRecord(maps.places);
    if (maps) this.record?.add(maps);
    this.present = maps?.present && unpackPeriod(maps.present);
    this.seconds = frame.seconds;
    this.update();
  }
}
