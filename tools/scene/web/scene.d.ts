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
  landings: { to: number; rings: Ring[] }[];
  /** Otherwise agents travel by the clock, and their places within an area are made up. */
  hasPositions: boolean;
  /** The time of day at tick 0, in seconds since midnight, if the scenario has one. */
  startTime: number | null;
}

interface GroundState {
  ground: number;
  closed: boolean;
  way: [x: number, y: number];
}

interface Ground extends GroundState {
  use: "footway" | "road" | "crossing";
  cost: number;
  rings: Ring[];
}

interface FloorState {
  doors: GroundState[];
  cars: Ring;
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

interface Mark extends Point {
  radius: number;
  danger: boolean;
}

type Attributes = Record<string, string | number | boolean | undefined>;
type Child = Node | string | false | null | undefined;
