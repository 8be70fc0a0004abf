// Unpacks the record that maps.c keeps, and adds it up over a window of time.

import { bytesOf } from "./dots.js";
import { levelsOfBands } from "./fruin.js";

const PEAK_UNIT = 0.01;
const DELAY_UNIT = 0.01;

/** Reads what packer.h writes. */
class Unpacker {
  at = 0;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.bytes = bytes;
  }

  hasMore() {
    return this.at < this.bytes.length;
  }

  next() {
    let number = 0;
    for (let worth = 1; ; worth *= 128) {
      const byte = this.bytes[this.at++];
      number += (byte & 127) * worth;
      if (!(byte > 127)) return number;
    }
  }
}

/** @typedef {{block: number, squareMetres: number, mask?: [south: number, north: number]}} Tile */
/** @typedef {PackedPeriod & {bytes: Uint8Array}} Period */

/** @param {PackedTiles} tiles */
function unpackTiles({ count, packed }) {
  const numbers = new Unpacker(bytesOf(packed));
  let block = 0;
  return Array.from({ length: count }, () => {
    const head = numbers.next();
    block += Math.floor(head / 2);
    /** @type {Tile} */
    const tile = { block, squareMetres: numbers.next() / 4096 };
    if (head % 2 === 0) tile.mask = [numbers.next(), numbers.next()];
    return tile;
  });
}

/** @param {PackedPeriod} period */
export function unpackPeriod(period) {
  return { ...period, bytes: bytesOf(period.packed) };
}

export class MapRecord {
  /** @type {Period[]} */
  periods = [];

  /** @param {MapPlaces} places */
  constructor(places) {
    this.places = places;
    this.tiles = unpackTiles(places.tiles);
  }

  /** @param {PackedMaps} maps */
  add({ kept, periods }) {
    this.periods = [...this.periods.slice(0, kept), ...periods.map(unpackPeriod)];
  }

  /** @param {number} seconds Counts the periods whose middles come before this time. */
  countBefore(seconds) {
    const { sampleSeconds } = this.places;
    return this.periods.filter(({ first, end }) => ((first + end) / 2) * sampleSeconds < seconds)
      .length;
  }

  /**
   * @param {number} place
   * @returns {Flight | undefined}
   */
  flightAt(place) {
    return place < this.tiles.length ? undefined : this.places.flights[place - this.tiles.length];
  }

  /**
   * Stairs and escalators keep to their own scale, whichever is chosen for the floor.
   * @param {number} place
   * @param {ScaleName} chosen
   */
  scaleAt(place, chosen) {
    return place < this.tiles.length || this.flightAt(place)?.isRamp ? chosen : "stairs";
  }

  /**
   * @param {Period[]} periods
   * @param {ScaleName} scale
   * @param {number} level The one above which samples are counted.
   */
  total(periods, scale, level) {
    const { count, bandLimits, sampleSeconds } = this.places;
    const onFloor = [0, ...bandLimits].map((_, band) =>
      periods.reduce((sum, each) => sum + each.onFloor[band], 0),
    );
    const samples = periods.reduce((sum, each) => sum + each.samples, 0);
    const finished = periods.reduce((sum, each) => sum + each.finishedDelay, 0);
    const isFromStart = periods.at(-1)?.end === samples && this.places.warmupSeconds === 0;
    /** @type {MapTotals} */
    const totals = {
      samples,
      seconds: samples * sampleSeconds,
      densitySums: new Float64Array(count),
      squareSums: new Float64Array(count),
      peaks: new Float32Array(count),
      bands: new Uint8Array(count),
      samplesAbove: new Uint32Array(count),
      delays: new Float64Array(count),
      finishedDelay: isFromStart ? finished : undefined,
      onFloor,
    };
    /** @param {ScaleName} name */
    const firstAbove = (name) => levelsOfBands(name, bandLimits).indexOf(level + 1);
    const [chosen, onStairs] = [firstAbove(scale), firstAbove("stairs")];
    const firstBands = new Uint8Array(count).map((_, place) =>
      this.scaleAt(place, scale) === scale ? chosen : onStairs,
    );
    for (const { bytes } of periods) this.addTallies(totals, new Unpacker(bytes), firstBands);
    return totals;
  }

  /**
   * map_periods.c describes the numbers.
   * @param {MapTotals} totals
   * @param {Unpacker} numbers
   * @param {Uint8Array} firstBands By place: the lowest band that counts as above the level.
   */
  addTallies(totals, numbers, firstBands) {
    const { bandLimits, densityUnit } = this.places;
    const bandCount = bandLimits.length + 1;
    for (let place = 0; numbers.hasMore(); place++) {
      const head = numbers.next();
      const top = head % bandCount;
      place += (head - top) / bandCount;
      const sum = numbers.next() * densityUnit;
      totals.densitySums[place] += sum;
      totals.squareSums[place] += sum * numbers.next() * PEAK_UNIT;
      totals.peaks[place] = Math.max(totals.peaks[place], numbers.next() * PEAK_UNIT);
      totals.bands[place] = Math.max(totals.bands[place], top);
      const delay = numbers.next();
      totals.delays[place] += Math.floor(delay / 2) * (delay % 2 ? -DELAY_UNIT : DELAY_UNIT);
      for (let band = 1; band <= top; band++) {
        const samples = numbers.next();
        if (band >= firstBands[place]) totals.samplesAbove[place] += samples;
      }
    }
  }
}
