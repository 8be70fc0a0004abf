// Fruin's levels of service.

const SQUARE_FOOT = 0.3048 ** 2;

export const SERVICE_LETTERS = ["A", "B", "C", "D", "E", "F"];
export const SERVICE_COLOURS = ["#2f62e0", "#27c4e6", "#2fb84b", "#f5e027", "#f79120", "#e02424"];

/** The least square feet a person at each of levels A to E. */
export const SERVICE_SCALES = {
  walkway: [35, 25, 15, 10, 5],
  stairs: [20, 15, 10, 7, 4],
  queueing: [13, 10, 7, 3, 2],
};

/** @param {ScaleName} scale The most people a square metre at each of levels A to E. */
export function densityLimits(scale) {
  return SERVICE_SCALES[scale].map((squareFeet) => 1 / (squareFeet * SQUARE_FOOT));
}

/**
 * The level of each of the record's bands of density, from 0 for A.
 * @param {ScaleName} scale
 * @param {number[]} bandLimits In square feet a person.
 */
export function levelsOfBands(scale, bandLimits) {
  const levels = bandLimits.map((most) => SERVICE_SCALES[scale].filter((least) => least >= most));
  return [0, ...levels.map((passed) => passed.length)];
}
