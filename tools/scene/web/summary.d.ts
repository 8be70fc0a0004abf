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
  tick_ms: { first: number; p50: number; p99: number; max: number; total: number };
  budget: { hz: number; ticks_over: number };
  areas: Rows<[string, AreaResult]>;
  goals: Rows<[string, JourneyResult]>;
  events: Rows<[string, EventResult]>;
  reasons: Rows<{ agents: number; limit: boolean; reason: string }>;
}
