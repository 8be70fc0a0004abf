/** What maps.c writes. Densities are in people a square metre. */

interface PackedTiles {
  /** Of the grid of blocks. */
  west: number;
  south: number;
  side: number;
  columns: number;
  rows: number;
  count: number;
  packed: string;
}

/** Stairs, a ramp, an escalator or a lift. */
interface Flight {
  name: string;
  isLift: boolean;
  isRamp: boolean;
  /** The middles of its two landings. */
  ends: Ring;
}

/** The places are the tiles, then the flights, and last one for delay that has no other place. */
interface MapPlaces {
  tiles: PackedTiles;
  /** The first 2,000. */
  flights: Flight[];
  count: number;
  /** Between the bands of density, in square feet a person. */
  bandLimits: number[];
  cellSide: number;
  sampleSeconds: number;
  warmupSeconds: number;
  densityUnit: number;
  hasDelays: boolean;
}

interface PackedPeriod {
  /** Samples are numbered from the start of the run. */
  first: number;
  end: number;
  samples: number;
  /** The whole delay of the journeys that were finished in it. */
  finishedDelay: number;
  /** People, added up over the samples, by band. */
  onFloor: number[];
  packed: string;
}

interface KnownMaps {
  edition: number;
  changes: number;
  /** How many periods will not grow. */
  closed: number;
}

interface PackedMaps extends KnownMaps {
  /** Left out if the page has them already. */
  places?: MapPlaces;
  /** How many of the periods that the page has come before these. */
  kept: number;
  periods: PackedPeriod[];
  present?: PackedPeriod;
}

/** Of some periods. The typed arrays are by place. */
interface MapTotals {
  samples: number;
  seconds: number;
  densitySums: Float64Array;
  squareSums: Float64Array;
  peaks: Float32Array;
  /** The highest band that each reached. */
  bands: Uint8Array;
  samplesAbove: Uint32Array;
  delays: Float64Array;
  /** The part of the delays that the summary counts, if the periods cover the run so far. */
  finishedDelay: number | undefined;
  onFloor: number[];
}

type ScaleName = "walkway" | "stairs" | "queueing";

/** One row of a map's legend. */
interface MapClass {
  colour: string;
  letter?: string;
  range: string;
}

/** A map's numbers, and how they are shown. */
interface MapReading {
  unit: string;
  classes: MapClass[];
  /** What it means for a place to have no colour. */
  blank: string;
  value: (place: number) => number;
  /** An index into `classes`, or -1 for no colour. */
  classOf: (place: number) => number;
  words: (place: number) => string;
}

interface MapChoice {
  totals: MapTotals;
  record: import("./map_record.js").MapRecord;
  scale: ScaleName;
  /** From 0 for A. */
  level: number;
}

interface MapKind {
  name: string;
  about: string;
  uses: ("scale" | "level" | "time" | "delays")[];
  read: (choice: MapChoice) => MapReading;
}
