/** What report.c writes into the page. Times are in seconds. */

interface Moment {
  seconds: number;
  /** Of the ticks since the moment before. */
  meanTick: number;
  slowestTick: number;
  /** By family. */
  heads: number[];
}

interface RunData {
  file: string;
  summary: Summary;
  scene: Scene;
  moments: Moment[];
  /** By the area's name, and then by moment. */
  queues: Record<string, number[]>;
  density: PackedDensity | null;
  replay: { moment: number; picture: { dots: PackedDots; closed: number[]; floor: FloorState } }[];
}
