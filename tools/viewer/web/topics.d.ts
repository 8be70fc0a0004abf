/** The page's questions, each sent as a POST to /SECRET/TOPIC, and the server's answers. */

interface Topics {
  scene: { question: object; answer: LiveScene };
  /** `known` has the hash of each group of areas that the page has. */
  areas: { question: { known: string[] }; answer: AreaChanges };
  frame: { question: { viewport?: Viewport }; answer: Frame };
  maps: {
    question: Partial<KnownMaps> & { present: boolean };
    answer: { maps: PackedMaps | null };
  };
  agent: { question: { index: number }; answer: AgentDetails };
  area: { question: { index: number }; answer: AreaDetails };
  family: { question: { index: number }; answer: FamilyDetails };
  source: { question: object; answer: Source };
  /** With `fillsInSettings`, the text differs only by holding the values of --set. */
  edit: { question: { text: string; edition: number; fillsInSettings?: boolean }; answer: object };
  switch: { question: Switch; answer: object };
  /** Says that all edits so far have been downloaded. */
  saved: { question: object; answer: object };
  pace: { question: { paused?: boolean; speed?: number }; answer: object };
  step: { question: object; answer: object };
  restart: { question: object; answer: object };
  /** Pauses, and sets off for a tick of the run so far. Frames say when it has arrived. */
  seek: { question: { ticks: number }; answer: object };
  history: { question: object; answer: RunHistory };
  /** Up to the world's present tick, or with `atEnd` as the run ended. */
  summary: { question: { atEnd?: boolean }; answer: Summary & { timesJourneys: boolean } };
}

interface AreaChanges {
  hash: string;
  bounds: Box | null;
  changed: [group: number, hash: string][];
  /** All the areas of those groups, and the group of each. */
  areas: Area[];
  groups: number[];
}

/** The server's has no `areas`, which the page adds. */
interface LiveScene extends Scene {
  missingHost: MissingHost | null;
  edition: number;
  file: string;
  hasMaps: boolean;
  globals: string[];
  /** The number of each piece of ground that has a name. */
  doors: Record<string, number>;
}

interface Viewport {
  window: Box;
  columns: number;
  rows: number;
  mostDots: number;
}

type Flow = [from: number, to: number, agentsASecond: number];

interface Frame {
  edition: number;
  seconds: number;
  tickSeconds: number;
  speed: number;
  paused: boolean;
  over: boolean;
  past: Past;
  /** What the page may do to the world. */
  can: { pause: boolean; pace: boolean; restart: boolean; edit: boolean };
  agents: number;
  finished: number;
  /** By family. */
  heads: number[];
  flows: Flow[];
  /** Those that are closed or have a queue. */
  areas: [id: number, state: AreaState][];
  areasHash: string;
  globals: (boolean | number)[];
  floor: FloorState;
  /** By kind. */
  marks?: Marks[];
  dots?: PackedDots;
  density?: PackedDensity;
}

/** What was clicked. An agent's index is its number, and an area's is its id. */
interface Subject {
  kind: "agent" | "area" | "family";
  index: number;
}

interface PlanStep {
  action: string;
  family: number;
  until: string | null;
  /** From the innermost task to the goal. */
  reasons: string[];
}

interface Desire {
  decider: string;
  name: string;
  score: number | null;
  margin: number | null;
  state: "holds" | "stands" | "over" | "unwanted";
  chosen: boolean;
  obstacle: string;
}

interface ExplainedMethod {
  number: number;
  /** With "later", what follows its task has no plan. */
  verdict: "taken" | "possible" | "rejected" | "later" | "unknown";
  steps: string[];
  whole: boolean;
  /** The step that has no plan. */
  failed: string | null;
  score: number | null;
  reason: string;
}

interface ExplainedTask {
  name: string;
  depth: number;
  ahead: boolean;
  searched: boolean;
  asked: boolean;
  methods: ExplainedMethod[];
  unlisted: number;
}

interface ExplainedPlan {
  goal: string;
  role: "own" | "ordered" | "chosen";
  tasks: ExplainedTask[];
  steps: PlanStep[];
  whole: boolean;
  obstacle: string;
}

/** It has `area` and `areaName`, or `agent`, or `object`, unless it is not set. */
interface Target {
  name: string;
  area?: number;
  areaName?: string;
  agent?: number;
  object?: number;
}

interface Bar {
  /** Of an action or an area. */
  name: string;
  closed: boolean;
  seconds: number;
}

/** As throng/explain.h describes it. */
interface Explanation {
  desires: Desire[];
  plans: ExplainedPlan[];
  bars: Bar[];
  targets: Target[];
  orders: string[];
}

interface AgentDetails {
  family: number;
  action: string | null;
  goal: string | null;
  area: string | null;
  stage: "travel" | "queue" | "service";
  facts: string[];
  attributes: string[];
  choice: string | null;
  why: Explanation;
}

interface AreaDetails extends Omit<AreaResult, "stock"> {
  name: string;
  stock: { good: string; amount: number; reserved: number }[];
  holders: number;
  /** Null for no limit. */
  holds: number | null;
  members: number[];
}

interface FamilyDetails {
  actions: Record<string, number>;
  reasons: [reason: string, agents: number][];
  members: number[];
}

interface Switch {
  name: string;
  /** Otherwise it is an area or a door. */
  global: boolean;
  on: boolean;
}

interface ThrownSwitch extends Switch {
  seconds: number;
}

interface YamlNode {
  kind: "text" | "alias" | "list" | "map";
  start: number;
  end: number;
  value?: string;
  bracketed?: boolean;
  /** A map's are a key, its value, and so on. */
  children?: YamlNode[];
}

interface Source {
  edition: number;
  bytes: string;
  encoding: string;
  root: YamlNode;
  /** Each NAME=VALUE of --set that the text does not hold yet. */
  settings: string[];
  /** Earliest first. */
  switches: ThrownSwitch[];
  /** There has been an edit or a switch since the last download. */
  unsaved: boolean;
  warnings: { message: string; line: number }[];
}
