// The maps of levels of service, peaks and delay.

import { html } from "../../scene/web/dom.js";
import { MAP_KINDS } from "../../scene/web/map_kinds.js";
import { MapPanel } from "../../scene/web/map_panel.js";
import { MapRecord } from "../../scene/web/map_record.js";
import { resultSection } from "../../scene/web/sections.js";
import { rounded } from "../../scene/web/words.js";
import { densityFigure, framedMap } from "./replay.js";

/** @param {MapPlaces} places */
function mapsNote({ tiles, cellSide, sampleSeconds }) {
  const coarse = tiles.side > cellSide ? `, drawn in tiles of ${tiles.side} m` : "";
  return `People are counted every ${rounded(sampleSeconds)} s in cells of ${cellSide} m${coarse}. Drag the ends of the strip to pick a window of time, and point at the map to read it off.`;
}

/**
 * @param {Scene} scene
 * @param {MapPlaces} places
 * @param {PackedMaps} maps
 */
function mapsFigure(scene, places, maps) {
  const { map, frame } = framedMap(scene, "The chosen map");
  const panel = new MapPanel(map, MAP_KINDS);
  panel.record = new MapRecord(places);
  panel.record.add(maps);
  panel.startTime = scene.startTime;
  panel.update();
  const choosers = [panel.kindChooser, panel.scaleChooser, panel.levelChooser];
  return html(
    "figure",
    { class: "maps" },
    html("div", { class: "map-choosers" }, ...choosers),
    html("div", {}, frame, panel.window.element),
    panel.key,
  );
}

/** @param {RunData} data */
export function densitySection({ scene, maps, density }) {
  if (maps?.places) {
    return resultSection(
      "maps",
      "Maps",
      mapsNote(maps.places),
      mapsFigure(scene, maps.places, maps),
    );
  }
  const note =
    "The mean over the whole run. Nobody walked, so agents are spread evenly over their areas, and there are no levels of service.";
  return density
    ? resultSection("density", "Density", note, densityFigure(scene, density))
    : undefined;
}
