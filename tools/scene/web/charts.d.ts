/** What chart.js draws. Times are in seconds since tick 0. */

interface Series {
  name: string;
  colour: string;
  /** One for each time. Null leaves a gap in a line. */
  values: (number | null)[];
}

/** An event's firing or a vehicle's arrival, or `count` of them from `first` to `last`. */
interface EventMark {
  name: string;
  isVehicle: boolean;
  first: number;
  last: number;
  count: number;
}

interface Chart {
  label: string;
  /** In rising order. */
  times: number[];
  series: Series[];
  word: (value: number) => string;
  stacked?: boolean;
  /** Each value holds from the time before to its own, as a mean over that span does. */
  stepped?: boolean;
  /** The values are not counts, so the axis may have steps of less than 1. */
  hasFractions?: boolean;
  /** A level to mark, if the data comes anywhere near it. */
  limit?: { value: number; name: string };
  /** The scene's, for an axis with the time of day. */
  startTime?: number | null;
  marks?: EventMark[];
  /** The ends of the axis: 0 and the last time, unless given. */
  from?: number;
  until?: number;
  /** A moment to draw a line at. */
  now?: number;
  /** In pixels, without the marks. */
  height?: number;
}
