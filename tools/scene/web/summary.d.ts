/** A run's results, as the tables take them. Times are in seconds. */

/** The first rows of a table that has `count` in all. */
interface Rows<Row> {
  rows: Row[];
  count: number;
}

interface JourneyResult {
  journeys: number;
  mean: number;
  shortest: number;
  p50: number;
  p90: number;
  p99: number;
  longest: number;
  mean_delay: number;
  unfinished: number;
  cut_off: boolean;
}

interface EventResult {
  start: number | null;
  seconds: number | null;
  agents: number;
  unfinished: number;
}

/** Part of what --json prints. */
interface Summary {
  ticks: number;
  seconds: number;
  /** What follows the length of the run, such as ", until nobody was left". */
  ending: string;
  spawned: number;
  finished: number;
  active: number;
  stuck: number;
  digest: string;
  threads: number;
  warmup_seconds: number;
  evacuation_seconds: number | null;
  alarm_seconds: number | null;
  tick_ms: { first: number; p50: number; p99: number; max: number; total: number };
  budget: { hz: number; ticks_over: number };
  areas: Rows<[string, AreaResult]>;
  goals: Rows<[string, JourneyResult]>;
  events: Rows<[string, EventResult]>;
  actions: Rows<[string, { begun: number }]>;
  lines: Rows<[string, LineResult]>;
  shapes: Rows<[string, ShapeResult]>;
  levels: Rows<[string, LevelResult]>;
  kinds: Rows<[string, TripResult]>;
  trips: Rows<[string, TripResult & { from: string; to: string }]>;
  gate_lines: Rows<[string, GateLineResult]>;
  vehicles: Rows<[string, VehicleResult]>;
  stairs: Rows<[string, StairsResult]>;
  stock: Rows<[string, StockResult]>;
  unfinished: Rows<{ agents: number; state: string; action: string | null }>;
  reasons: Rows<{ agents: number; limit: boolean; reason: string }>;
}

interface GateLineResult {
  gates: number;
  open_gates: number;
  served: number;
  queue: number;
  mean_queue: number;
  mean_wait: number;
  longest_wait: number;
  mean_delay: number;
  use: number;
}

interface VehicleResult {
  departures: number;
  boarded: number;
  alighted: number;
  left_behind: number;
  most_left_behind: number;
  waiting: number;
  mean_dwell: number;
  longest_dwell: number;
}

interface StairsResult {
  kind: string;
  open: boolean;
  reversed: boolean;
  /** The most people a second. */
  flow: number;
  riders: number;
  most_aboard: number;
  waiting: number;
  use: number;
  mean_wait: number;
  longest_wait: number;
  mean_ride: number;
}

/** One good, over all the areas. */
interface StockResult {
  total: number;
  areas: number;
  fullest: string | null;
  most: number;
}

interface Moment {
  seconds: number;
  /** Of the ticks since the moment before. */
  meanTick: number;
  slowestTick: number;
  /** By family. */
  heads: number[];
}

/** What timeline.c records. */
interface Timeline {
  /** When its first tick began: after 0 in a resumed run. */
  from: number;
  moments: Moment[];
  /** By the area's name, and then by moment. */
  queues: Record<string, number[]>;
  marks: EventMark[];
  /** Lines count nobody before this. */
  warmup: number;
  measures: MeasureSeries[];
  /** By level, and then by moment. */
  levelHeads: number[][];
}

interface MeasureSeries {
  name: string;
  /** A line's, and 0 for a shape. */
  window: number;
  above: number;
  /**
   * By moment, and null while the scenario did not have it. A line has its totals so far, forward
   * and backward. A shape has its mean density, peak density and mean speed since the moment before.
   */
  readings: ((number | null)[] | null)[];
}

interface LineResult {
  crossings: number;
  forward: number;
  backward: number;
  mean_flow: number | null;
  peak_flow: number;
  window: number;
  first: number | null;
  last: number | null;
}

interface ShapeResult {
  mean_density: number;
  peak_density: number;
  peak_at: number | null;
  mean_speed: number | null;
  seconds_above: number;
  above: number;
  square_metres: number;
}

interface LevelResult {
  clearance_seconds: number | null;
  most_people: number;
  people: number;
  cut_off: boolean;
}

interface TripResult {
  journeys: number;
  mean: number;
  longest: number;
  mean_delay: number;
  total_delay: number;
  cut_off: boolean;
}
