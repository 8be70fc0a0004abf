// A density map as an image, and the key to its colours.

import { html, themeColour } from "./dom.js";
import { bytesOf } from "./dots.js";
import { rounded, roundUp } from "./words.js";

const SHADES = 256;

/** The theme's ramp, as one pixel for each shade. */
export function heatRamp() {
  const pen = html("canvas", { width: SHADES, height: 1 }).getContext("2d");
  if (!pen) return new Uint32Array(SHADES);
  const gradient = pen.createLinearGradient(0, 0, SHADES, 0);
  themeColour("heat")
    .split(",")
    .forEach((colour, i, all) => {
      gradient.addColorStop(i / (all.length - 1), colour.trim());
    });
  pen.fillStyle = gradient;
  pen.fillRect(0, 0, SHADES, 1);
  return new Uint32Array(pen.getImageData(0, 0, SHADES, 1).data.buffer);
}

/**
 * The top of the scale leaves out the very fullest cells, or one queue would wash out the rest.
 * @param {Float32Array} cells
 */
function nearlyFullest(cells) {
  const occupied = cells.filter((agents) => agents > 0).sort();
  return occupied[Math.floor(occupied.length * 0.99)] ?? 1;
}

export class Heat {
  /**
   * @param {PackedDensity} density
   * @param {number} earlierTop It is kept while it serves, so that the colours do not flicker.
   */
  constructor({ window, columns, rows, cells }, earlierTop = 0) {
    const area = ((window.east - window.west) * (window.north - window.south)) / (columns * rows);
    this.window = window;
    this.cells = new Float32Array(bytesOf(cells).buffer).map((agents) => agents / area);
    const fullest = nearlyFullest(this.cells);
    const serves = fullest < earlierTop * 1.2 && fullest > earlierTop / 3;
    /** Agents a square metre. */
    this.top = serves ? earlierTop : roundUp(fullest);
    this.image = html("canvas", { width: columns, height: rows });
    this.paint();
  }

  /** The image's first row is the southernmost. */
  paint() {
    const ramp = heatRamp();
    const pixels = new ImageData(this.image.width, this.image.height);
    const colours = new Uint32Array(pixels.data.buffer);
    this.cells.forEach((density, i) => {
      if (density > 0) colours[i] = ramp[Math.ceil(Math.min(density / this.top, 1) * (SHADES - 1))];
    });
    this.image.getContext("2d")?.putImageData(pixels, 0, 0);
  }

  key() {
    const top = `${rounded(this.top)}+ agents per m²`;
    return html("span", { class: "heat-key" }, "0", html("i"), top);
  }
}
