/** What report.c writes into the page. Times are in seconds. */

interface RunData extends Timeline {
  file: string;
  summary: Summary;
  scene: Scene;
  density: PackedDensity | null;
  replay: { moment: number; picture: { dots: PackedDots; closed: number[]; floor: FloorState } }[];
}
