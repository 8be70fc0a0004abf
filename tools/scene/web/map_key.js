// The key to a map's colours, with the share of the floor, and of people's time, that each has.

import { html } from "./dom.js";
import { levelsOfBands } from "./fruin.js";
import { percentage } from "./map_kinds.js";
import { counted, grouped, timeSpan } from "./words.js";

const MOST_LISTED_FLIGHTS = 6;

/** @param {MapClass | undefined} shown */
function classChip(shown) {
  const style = shown && `background: ${shown.colour}`;
  return html("i", { class: "map-chip", "data-letter": shown?.letter, style }, shown?.letter);
}

/** @param {number[]} amounts */
function sharesOf(amounts) {
  const whole = amounts.reduce((sum, amount) => sum + amount, 0);
  return amounts.map((amount) => percentage(amount / whole));
}

/**
 * @param {MapChoice} choice
 * @param {MapReading} reading
 */
function classTable({ record, totals, scale }, { classes, classOf, unit, blank }) {
  const areas = new Array(classes.length + 1).fill(0);
  record.tiles.forEach(({ squareMetres }, place) => {
    areas[classOf(place) + 1] += squareMetres;
  });
  const [unused, ...floor] = sharesOf(areas);
  const levels = levelsOfBands(scale, record.places.bandLimits);
  const times = sharesOf(
    classes.map((_, level) =>
      totals.onFloor.reduce((sum, people, band) => sum + (levels[band] === level ? people : 0), 0),
    ),
  );
  const hasLevels = Boolean(classes[0].letter);
  /** @param {"td" | "th"} tag @param {Child[]} first @param {string} area @param {string} time */
  const row = (tag, first, area, time) =>
    html("tr", {}, html(tag, {}, ...first), html(tag, {}, area), hasLevels && html(tag, {}, time));
  return html(
    "table",
    { class: "map-classes" },
    row("th", [unit], "Floor", "People's time"),
    ...classes.map((each, i) => row("td", [classChip(each), each.range], floor[i], times[i])),
    row("td", [classChip(undefined), blank], unused, ""),
  );
}

/**
 * @param {MapChoice} choice
 * @param {MapReading} reading
 */
function flightList({ record }, { classes, classOf, value, words }) {
  const used = record.places.flights
    .map(({ name }, i) => ({ name, place: record.tiles.length + i }))
    .filter(({ place }) => classOf(place) >= 0)
    .sort((a, b) => value(b.place) - value(a.place));
  const items = used.slice(0, MOST_LISTED_FLIGHTS).map(({ name, place }) => {
    const text = html("span", {}, html("b", {}, name), " ", words(place));
    return html("li", {}, classChip(classes[classOf(place)]), text);
  });
  const more = used.length - items.length;
  if (more > 0) items.push(html("li", {}, `and ${counted(more, "other")}`));
  return items.length > 0 && html("ul", { class: "map-flights" }, ...items);
}

/** @param {MapTotals} totals */
function delayTotal({ delays, finishedDelay }) {
  const lost = Math.max(
    delays.reduce((sum, seconds) => sum + seconds, 0),
    0,
  );
  const unplaced = delays[delays.length - 1];
  const isMoreThanSummary = finishedDelay !== undefined && lost > finishedDelay + 1;
  return html(
    "p",
    { class: "map-total" },
    html("b", {}, `${grouped(lost)} s lost in all${lost >= 60 ? ` (${timeSpan(lost)})` : ""}.`),
    isMoreThanSummary &&
      ` The summary counts finished journeys, which lost ${grouped(finishedDelay)} s. The rest were cut short by a new goal, or are still under way.`,
    unplaced >= 1 && ` ${grouped(unplaced)} s has no place on the map.`,
  );
}

/**
 * @param {MapKind} kind
 * @param {MapChoice} choice
 * @param {MapReading} reading
 */
export function mapKey(kind, choice, reading) {
  return [
    html("p", { class: "note" }, kind.about),
    classTable(choice, reading),
    kind.uses.includes("delays") && delayTotal(choice.totals),
    flightList(choice, reading),
  ];
}
