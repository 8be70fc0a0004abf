// A section of results, and the notes that several of them have.

import { html } from "./dom.js";
import { timeSpan } from "./words.js";

/**
 * @param {string} id
 * @param {string} heading
 * @param {string} note
 * @param {Child[]} parts
 */
export function resultSection(id, heading, note, ...parts) {
  const opening = [html("h2", {}, heading), html("p", { class: "note" }, note)];
  return html("section", { id }, ...opening, ...parts);
}

/** @param {Summary} summary */
export function warmupNote({ warmup_seconds }) {
  return warmup_seconds > 0 ? ` The table leaves out the first ${timeSpan(warmup_seconds)}.` : "";
}

/**
 * @param {Rows<[string, {cut_off: boolean}]>} results
 * @param {string} who
 */
export function cutOffNote({ rows }, who) {
  return rows.some(([, { cut_off }]) => cut_off) ? ` A figure with * leaves out ${who}.` : "";
}
