/** The run so far, as history.c describes it. */

/** Where the world is in its history. */
interface Past {
  ticks: number;
  /** The most ticks that have been run. */
  reached: number;
  /** The tick that a seek is on its way to, or 0. Until it arrives, frames have no crowd. */
  target: number;
  /** In seconds of the scenario. */
  tickLength: number;
  /** Rises whenever the history changes, other than by growing. */
  revision: number;
  canRewind: boolean;
}

/** A switch, or else an edit, that comes once `ticks` have run. */
interface Change {
  ticks: number;
  switch: ThrownSwitch | null;
}

interface Ending {
  ticks: number;
  /** As `stopped` in the summary of --json. It is "time" if the host ended the run. */
  cause: string;
  /** What follows the length of the run, such as ", until nobody was left". */
  clause: string;
}

interface RunHistory extends Timeline {
  changes: Change[];
  ending: Ending | null;
  /** The host did not do the same again after a rewind. */
  hasDiverged: boolean;
  checkpoints: number;
  checkpointBytes: number;
}
