/** What the C files beside this folder write. Lengths are in metres, and y runs north. */

interface Box {
  west: number;
  south: number;
  east: number;
  north: number;
}

interface Point {
  x: number;
  y: number;
}

/** x, y, x, y, and so on. */
type Ring = number[];

interface Place {
  name: string;
  ring: Ring;
  /** In place of `ring`, for a shape with holes or several polygons. */
  rings?: Ring[];
}

interface Area extends Place {
  id: number;
}

interface Scene {
  title: string;
  families: string[];
  bounds: Box | null;
  areas: Area[];
  entries: Place[];
  levels: { level: number; bounds: Box; rings: Ring[] }[];
  grounds: Ground[];
  /** The ends of stairs, escalators and lifts. */
  landings: Landing[];
  /** Their gates and doors are areas and entries, named after them and numbered. */
  gateLines: string[];
  vehicles: string[];
  /** Each is a counting line, or else a shape. */
  measures: { name: string; line?: Ring; rings: Ring[] }[];
  /** Only in the viewer. */
  markKinds?: MarkKind[];
  /** Otherwise agents travel by the clock, and their places within an area are made up. */
  hasPositions: boolean;
  /** The time of day at tick 0, in seconds since midnight, if the scenario has one. */
  startTime: number | null;
}

interface Landing {
  stairs: number;
  name: string;
  kind: "stairs" | "ramp" | "escalator" | "lift";
  /** The level at the far end. */
  to: number;
  /** From here to there, seen from above. */
  run: [x: number, y: number];
  rings: Ring[];
}

interface GroundState {
  ground: number;
  closed: boolean;
  way: [x: number, y: number];
}

interface Ground extends GroundState {
  name: string;
  use: "footway" | "road" | "crossing";
  cost: number;
  rings: Ring[];
}

interface FloorState {
  doors: GroundState[];
  closedStairs: number[];
  /** Those at their platforms. */
  vehiclesIn: number[];
  /** By measure, if agents walk: a line's counts forward and backward, or a shape's density. */
  readings: number[][];
  /** Their middles, lane by lane. */
  cars: Ring;
  lanes: Lane[];
}

/** What the next `count` of the cars have in common. */
interface Lane {
  lane: number;
  count: number;
  way: [x: number, y: number];
  length: number;
  width: number;
}

interface PackedDots {
  window: Box;
  packed: string;
}

interface PackedDensity {
  window: Box;
  columns: number;
  rows: number;
  cells: string;
}

interface Dot extends Point {
  number: number;
  family: number;
  /** Where it glides from. */
  from: Point | undefined;
}

interface AreaState {
  open: boolean;
  queue: number;
}

interface AreaResult extends AreaState {
  travelling: number;
  in_use: number;
  /** Null for no limit. */
  capacity: number | null;
  served: number;
  unserved: number;
  abandoned: number;
  turned_away: number;
  cut_off: boolean;
  mean_delay: number;
  mean_wait: number;
  longest_wait: number;
  mean_queue: number;
  longest_queue: number;
  use: number | null;
  /** By good, if the scenario has any. */
  stock?: Record<string, number>;
}

interface MarkKind {
  name: string;
  shape:
    | "circle"
    | "square"
    | "triangle"
    | "diamond"
    | "star"
    | "cross"
    | "plus"
    | "house"
    | "flame";
  /** 0xRRGGBB, or 0 for that of the text. */
  colour: number;
  isZone: boolean;
}

/** Those of one kind. */
interface Marks {
  total: number;
  /** One in so many of those in view is listed. */
  every: number;
  /** x, y, radius, and so on. */
  circles: number[];
}

interface LegendRow {
  name: string;
  note?: string;
  /** The parts of a drawing of 20 by 14. */
  sign: Child[];
}

type Attributes = Record<string, string | number | boolean | undefined>;
type Child = Node | string | false | null | undefined;

/** Browsers have had this since 2023, but older releases of TypeScript do not know it. */
interface CanvasPath {
  roundRect(x: number, y: number, width: number, height: number, radii: number | number[]): void;
}

/** What a scenario lacks, when it runs without a host. */
interface MissingHost {
  host: string;
  hasNoAgents: boolean;
  warnings: string[];
}
