// Each family's colour, which reads on both themes. families.h has the same numbers.

import { html } from "./dom.js";

export const IDLE = 0;
export const STUCK = 2;
export const FIRST_ACTION_FAMILY = 4;

const colourOfRest = ["#9aa3b2", "#68758a", "#e5283c", "#b0a08c"];
const colourOfActions = [
  "#4a7fe8",
  "#f0a020",
  "#22b08a",
  "#b565e0",
  "#f2724b",
  "#35b8dc",
  "#e85fa8",
  "#8cb82e",
  "#7a6cf0",
  "#b07a4a",
  "#1a8a96",
  "#d4c02a",
];

/** @param {number} family */
export function colourOf(family) {
  if (family < FIRST_ACTION_FAMILY) return colourOfRest[family];
  const index = family - FIRST_ACTION_FAMILY;
  return colourOfActions[index] ?? `hsl(${Math.round(index * 137.5) % 360} 45% 58%)`;
}

/** @param {string} colour */
export function swatch(colour) {
  return html("i", { class: "swatch", style: `background: ${colour}` });
}

/** @param {string[]} names The families' numbers, with those of actions first. */
export function actionsFirst(names) {
  const numbers = [...names.keys()];
  return [...numbers.slice(FIRST_ACTION_FAMILY), ...numbers.slice(0, FIRST_ACTION_FAMILY)];
}
