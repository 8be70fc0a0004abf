// A host's marks, such as houses and fires, and their rows in the legend.

import { html, svg, themeColour } from "./dom.js";
import { drawDot } from "./dots.js";
import { grouped } from "./words.js";

/** Each reaches about 1 from its middle, with y running down. */
const markOutlines = {
  circle: "M1 0A1 1 0 0 1-1 0A1 1 0 0 1 1 0Z",
  square: "M-.8-.8H.8V.8H-.8Z",
  triangle: "M0-1L1 .8H-1Z",
  diamond: "M0-1L1 0L0 1L-1 0Z",
  star: "M0-1L.26-.36L.95-.31L.42 .14L.59 .81L0 .44L-.59 .81L-.42 .14L-.95-.31L-.26-.36Z",
  cross: "M0-.3L.7-1L1-.7L.3 0L1 .7L.7 1L0 .3L-.7 1L-1 .7L-.3 0L-1-.7L-.7-1Z",
  plus: "M-.25-1H.25V-.25H1V.25H.25V1H-.25V.25H-1V-.25H-.25Z",
  house: "M0-1L1-.05H.72V.85H-.72V-.05H-1Z",
  flame:
    "M.05-1C.2-.5 .7-.2 .7 .35A.7 .65 0 0 1-.7 .35C-.7 0-.55-.2-.4-.45L-.2-.1C-.05-.4-.1-.7 .05-1Z",
};

/** An agent's dot often lies on a mark, and must show against it. These are too thin to hold one. */
const solidShapes = ["star", "cross", "plus", "flame"];
const MARK_TINT = 0.3;
const DEEPEST_ZONE_TINT = 0.33;
const LEAST_MARK_PIXELS = 2;
const ZONE_SIGN_PIXELS = 6;

/** @param {MarkKind} kind */
function colourOfMark({ colour }) {
  return colour ? `#${colour.toString(16).padStart(6, "0")}` : undefined;
}

/** @param {MarkKind} kind */
function tintOfMark({ shape, isZone }) {
  return isZone || solidShapes.includes(shape) ? 1 : MARK_TINT;
}

/**
 * @param {import("./map.js").GroundMap} map
 * @param {number[]} circles
 * @returns {Generator<Point & {radius: number}>} In pixels, for those in view.
 */
function* marksInView({ camera }, circles) {
  for (let i = 0; i < circles.length; i += 3) {
    const { x, y } = camera.toCanvas({ x: circles[i], y: circles[i + 1] });
    const radius = Math.max(circles[i + 2] * camera.scale, LEAST_MARK_PIXELS);
    if (camera.shows({ x, y }, radius)) yield { x, y, radius };
  }
}

/** Zones are gathered here first, so that however many overlap, the tint hides nothing. */
const zoneLayer = html("canvas");

/**
 * @param {import("./map.js").GroundMap} map
 * @param {number[]} circles
 */
function drawZones(map, circles) {
  const { pen, camera } = map;
  const layer = zoneLayer.getContext("2d");
  if (!layer || circles.length === 0) return;
  [zoneLayer.width, zoneLayer.height] = [camera.width, camera.height];
  layer.fillStyle = pen.fillStyle;
  layer.globalAlpha = 0.35;
  for (const { x, y, radius } of marksInView(map, circles)) drawDot(layer, x, y, radius);
  pen.globalAlpha = DEEPEST_ZONE_TINT;
  pen.drawImage(zoneLayer, 0, 0);
  pen.globalAlpha = 1;
}

/**
 * @param {import("./map.js").GroundMap} map
 * @param {MarkKind} kind
 * @param {number[]} circles
 */
function drawSigns(map, kind, circles) {
  const { pen } = map;
  const outline = new Path2D(markOutlines[kind.shape]);
  const tint = tintOfMark(kind);
  const backing = themeColour("floor");
  const unmoved = pen.getTransform();
  for (const { x, y, radius } of marksInView(map, circles)) {
    const size = kind.isZone ? Math.min(0.7 * radius, ZONE_SIGN_PIXELS) : radius;
    if (size <= LEAST_MARK_PIXELS) {
      if (!kind.isZone) drawDot(pen, x, y, size / 2);
      continue;
    }
    pen.transform(size, 0, 0, size, x, y);
    if (tint < 1) {
      pen.fillStyle = backing;
      pen.fill(outline);
      pen.fillStyle = pen.strokeStyle;
    }
    pen.globalAlpha = tint;
    pen.fill(outline);
    pen.globalAlpha = 1;
    pen.lineWidth = 1.25 / size;
    if (tint < 1) pen.stroke(outline);
    pen.setTransform(unmoved);
  }
}

/** @param {import("./map.js").GroundMap} map */
export function drawMarks(map) {
  const { pen, marks, markKinds } = map;
  marks.forEach(({ circles }, i) => {
    const kind = markKinds[i];
    pen.fillStyle = pen.strokeStyle = colourOfMark(kind) ?? themeColour("ink");
    if (kind.isZone) drawZones(map, circles);
    drawSigns(map, kind, circles);
  });
}

/**
 * @param {MarkKind} kind
 * @param {Marks} [marks]
 * @returns {LegendRow}
 */
export function markRow(kind, marks) {
  const colour = colourOfMark(kind) ?? "var(--ink)";
  const style = `fill: ${colour}; stroke: ${colour}; fill-opacity: ${tintOfMark(kind)}`;
  const transform = `translate(10 7) scale(${kind.isZone ? 4.5 : 6})`;
  const sample = marks && marks.every > 1 ? `, 1 in ${grouped(marks.every)} drawn` : "";
  return {
    name: kind.name,
    note: marks && grouped(marks.total) + sample,
    sign: [
      kind.isZone && svg("circle", { cx: 10, cy: 7, r: 7, style: `fill: ${colour}; opacity: 0.2` }),
      svg("path", { d: markOutlines[kind.shape], transform, style, "stroke-width": 0.16 }),
    ],
  };
}
