// The kinds of map: the number that each shows at a place, its colours and its words.

import { densityLimits, levelsOfBands, SERVICE_COLOURS, SERVICE_LETTERS } from "./fruin.js";
import { heatRamp } from "./heat.js";
import { rounded, roundUp, timeSpan } from "./words.js";

const DENSITY_UNIT = "people per m²";
/** The same for every run, so that two reports can be laid side by side. */
const PEAK_LIMITS = [0.5, 1, 1.5, 2, 3, 4, 5];
const STEPPED_LIMITS = 6;

/**
 * @param {number[]} limits Rising.
 * @param {number} value
 */
function limitsPassed(limits, value) {
  let passed = 0;
  while (value > limits[passed]) passed++;
  return passed;
}

/** @param {string[]} limits */
function rangesBetween(limits) {
  const middle = limits.slice(1).map((limit, i) => `${limits[i]} – ${limit}`);
  return [`up to ${limits[0]}`, ...middle, `over ${limits.at(-1)}`];
}

/** @param {string[]} limits They take their colours from the theme's ramp, less its faint end. */
function heatClasses(limits) {
  const ramp = heatRamp();
  return rangesBetween(limits).map((range, i) => {
    const shade = ramp[Math.round((ramp.length - 1) * (0.1 + (0.9 * i) / limits.length))];
    const parts = [0, 8, 16].map((shift) => ((shade >> shift) & 255).toString(16).padStart(2, "0"));
    return { range, colour: `#${parts.join("")}` };
  });
}

/** @param {number} density */
function densityWords(density) {
  return density > 0 && density < 0.005 ? "under 0.01" : density.toFixed(2);
}

/**
 * @param {MapChoice} choice
 * @param {(place: number) => number} value
 * @param {(place: number) => number} [levelAt] Otherwise the value decides it.
 * @returns {MapReading}
 */
function serviceReading({ totals, record, scale }, value, levelAt) {
  const limits = { [scale]: densityLimits(scale), stairs: densityLimits("stairs") };
  /** @param {number} place */
  const classOf = (place) => {
    if (totals.peaks[place] === 0) return -1;
    return levelAt?.(place) ?? limitsPassed(limits[record.scaleAt(place, scale)], value(place));
  };
  const ranges = rangesBetween(limits[scale].map(densityWords));
  return {
    unit: DENSITY_UNIT,
    classes: ranges.map((range, i) => ({
      range,
      colour: SERVICE_COLOURS[i],
      letter: SERVICE_LETTERS[i],
    })),
    blank: "Nobody near",
    value,
    classOf,
    words: (place) =>
      `${densityWords(value(place))} ${DENSITY_UNIT}, ${record.scaleAt(place, scale)} level ${SERVICE_LETTERS[classOf(place)]}`,
  };
}

/** @param {MapChoice} choice The bands decide the level, since peaks are rounded. */
function worstReading(choice) {
  const { totals, record, scale } = choice;
  const { bandLimits } = record.places;
  const levels = {
    [scale]: levelsOfBands(scale, bandLimits),
    stairs: levelsOfBands("stairs", bandLimits),
  };
  return serviceReading(
    choice,
    (place) => totals.peaks[place],
    (place) => levels[record.scaleAt(place, scale)][totals.bands[place]],
  );
}

/**
 * @param {MapChoice} choice
 * @returns {MapReading}
 */
function peakReading(choice) {
  const worst = worstReading(choice);
  return {
    ...worst,
    classes: heatClasses(PEAK_LIMITS.map(String)),
    classOf: (place) =>
      worst.value(place) > 0 ? limitsPassed(PEAK_LIMITS, worst.value(place)) : -1,
  };
}

/**
 * Limits that go 1, 2, 5, 10, and end below the largest value on the floor.
 * @param {MapChoice} choice
 * @param {(place: number) => number} value
 * @param {number} least The first limit is no lower.
 */
function steppedLimits({ record }, value, least) {
  const largest = record.tiles.reduce((most, _, place) => Math.max(most, value(place)), 0);
  const limits = [roundUp(least)];
  for (;;) {
    const next = roundUp(limits[limits.length - 1] * 1.5);
    if (limits.length >= STEPPED_LIMITS && next >= largest) return limits.slice(-STEPPED_LIMITS);
    limits.push(next);
  }
}

/**
 * @param {MapChoice} choice
 * @returns {MapReading}
 */
function timeAboveReading(choice) {
  const { totals, record, scale, level } = choice;
  /** @param {number} place */
  const value = (place) => totals.samplesAbove[place] * record.places.sampleSeconds;
  const limits = steppedLimits(choice, value, 1);
  const letter = SERVICE_LETTERS[level];
  return {
    unit: `seconds above ${letter}`,
    classes: heatClasses(limits.map(rounded)),
    blank: `Never above ${letter}`,
    value,
    classOf: (place) => (value(place) > 0 ? limitsPassed(limits, value(place)) : -1),
    words: (place) =>
      `${timeSpan(value(place))} above ${record.scaleAt(place, scale)} level ${letter}, ${percentage(value(place) / totals.seconds)} of the time`,
  };
}

/**
 * @param {MapChoice} choice
 * @returns {MapReading}
 */
function delayReading(choice) {
  const { totals, record } = choice;
  const side = record.places.tiles.side;
  // A flight counts as a square metre, and a sliver of a tile as a quarter of one.
  /** @param {number} place */
  const area = (place) =>
    place < record.tiles.length ? Math.max(record.tiles[place].squareMetres, side ** 2 / 4) : 1;
  /** @param {number} place */
  const value = (place) => totals.delays[place] / area(place);
  const limits = steppedLimits(choice, value, 0.1);
  return {
    unit: "seconds lost per m²",
    classes: heatClasses(limits.map(rounded)),
    blank: "No delay",
    value,
    classOf: (place) => (value(place) > 0 ? limitsPassed(limits, value(place)) : -1),
    words: (place) =>
      place < record.tiles.length
        ? `${rounded(value(place))} s lost per m²`
        : `${timeSpan(value(place))} lost aboard`,
  };
}

/** @param {number} share */
export function percentage(share) {
  if (!(share > 0)) return "0%";
  return share < 0.0005 ? "<0.1%" : `${(100 * share).toFixed(share < 0.0995 ? 1 : 0)}%`;
}

/** @type {Record<string, MapKind>} */
export const MAP_KINDS = {
  experienced: {
    name: "Level of service, experienced",
    about: "The mean density that people met at each place. Empty moments do not count.",
    uses: ["scale", "time"],
    read: (choice) => {
      const { squareSums, densitySums, peaks } = choice.totals;
      return serviceReading(choice, (at) => squareSums[at] / densitySums[at] || peaks[at]);
    },
  },
  mean: {
    name: "Level of service, mean",
    about: "The mean density at each place, empty moments included.",
    uses: ["scale", "time"],
    read: (choice) =>
      serviceReading(choice, (at) => choice.totals.densitySums[at] / choice.totals.samples),
  },
  worst: {
    name: "Level of service, worst",
    about: "The worst level that each place reached.",
    uses: ["scale", "time"],
    read: worstReading,
  },
  peak: {
    name: "Peak density",
    about: "The highest density that each place reached.",
    uses: ["scale", "time"],
    read: peakReading,
  },
  above: {
    name: "Time above a level",
    about: "How long each place was denser than the chosen level allows.",
    uses: ["scale", "level", "time"],
    read: timeAboveReading,
  },
  delay: {
    name: "Delay",
    about: "Where people lost time, in queues and on their way.",
    uses: ["time", "delays"],
    read: delayReading,
  },
};

/** @type {MapKind} For a period of one sample. */
export const PRESENT_KIND = {
  name: "Level of service, now",
  about: "The density at the time that is shown.",
  uses: ["scale"],
  read: (choice) => serviceReading(choice, (at) => choice.totals.densitySums[at]),
};
