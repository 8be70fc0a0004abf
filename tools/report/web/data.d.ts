/** What report.c writes into the page. Times are in seconds. */

interface RunData extends Timeline {
  file: string;
  inputs: Inputs;
  summary: Summary;
  scene: Scene;
  missingHost: MissingHost | null;
  density: PackedDensity | null;
  maps: PackedMaps | null;
  replay: { moment: number; picture: { dots: PackedDots; closed: number[]; floor: FloorState } }[];
}

interface InputFile {
  name: string;
  /** These two are missing if the file could not be read again as it was. */
  bytes?: number;
  sha256?: string;
  /** In base 64, for a scenario that is small and does not name a folder. */
  text?: string;
  namesFolder?: boolean;
}

/** What inputs.c writes. */
interface Inputs {
  version: string;
  seed: string;
  /** Each --set, as NAME=VALUE. */
  settings: string[];
  /** The scenario as the run began, and after each of the first edits. */
  versions: { seconds: number; scenario: InputFile; files: InputFile[]; fileCount: number }[];
  /** What the command calls each version. */
  names: string[];
  edits: number;
  snapshot: InputFile | null;
  command: string | null;
  hasMovedFiles: boolean;
  lacksWarmup: boolean;
}
