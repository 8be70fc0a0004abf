// The data that page.c puts in the page. Names with underscores are those of `sweep --json`.

interface Estimate {
  n: number;
  cut_off: number;
  mean: number | null;
  low: number | null;
  high: number | null;
}

interface Difference extends Estimate {
  percent: number | null;
  percent_low: number | null;
  percent_high: number | null;
  only_here: number;
  only_in_baseline: number;
  verdict: string;
  judgement: "better" | "worse" | null;
}

/** One value of each parameter. */
interface SweepPoint {
  set: Record<string, string>;
  /** By the result's name. */
  measures: Record<string, Estimate>;
  differences?: Record<string, Difference>;
  /** An index into the points. */
  baseline?: number;
  /** By drawn seed, and then in the order of the results. A run that was not done has none. */
  runs: (number | null)[][];
}

interface SweepResult {
  name: string;
  shown: boolean;
  /** -1 if lower is better, 1 if higher is, and 0 if that depends. */
  better: number;
  /** Empty for a count or a share. */
  unit: string;
}

interface SweepAxis {
  name: string;
  values: string[];
}

interface SweepData {
  version: string;
  title: string;
  /** These two are quoted for a shell. */
  files: string;
  command: string;
  isWhole: boolean;
  planned: number;
  /** Runs, by why they stopped. */
  stopped: Record<string, number>;
  confidence: number;
  seeds: number;
  seedList: string;
  drawnSeeds: string[];
  /** How the adding of seeds ended, or empty. */
  ending: string;
  margins?: { met: boolean };
  baseline?: Record<string, string>;
  comparisons?: number;
  axes: SweepAxis[];
  results: SweepResult[];
  resultsLeftOut: number;
  points: SweepPoint[];
}

/** A row of a plot of intervals. */
interface IntervalRow {
  estimate: Estimate;
  /** By drawn seed. */
  dots: (number | null)[];
  /** A class, which gives the colour. */
  tone: string;
  before: Child;
  after: Child[];
}

interface CurveLine {
  name: string;
  colour: string;
  steps: { x: number; estimate: Estimate; dots: (number | null)[] }[];
}
