// The keys that the scenario reader takes, by its own name for each sort of thing.
// tests/pages/test_edit_keys.py holds this to the reader's tables.

/**
 * @typedef {object} KeyForm
 * @property {string} keys In the order that the form has them. A "*" marks one that is required.
 * @property {Record<string, string>} [lists] The keys that may hold a list of things, and of what.
 * @property {Record<string, string>} [maps] Those that may hold one thing.
 */

const LINK_KEYS =
  "name from* to* from_level to_level one_way closed capacity every takes cost rise";

/** @type {Record<string, KeyForm>} */
export const KEY_FORMS = {
  "a scenario": {
    keys: "name tick starts cycle host targets throng parameters tables actions entries areas events tasks kinds globals facts measures floor gate_lines vehicles searches attributes rules fields senses deciders import",
    lists: {
      actions: "an action",
      entries: "an entry",
      areas: "an area",
      events: "an event",
      tasks: "a task",
      kinds: "a kind",
      globals: "a global",
      facts: "a fact",
      measures: "a measure",
      gate_lines: "a gate line",
      vehicles: "a vehicle",
      searches: "a search",
      attributes: "an attribute",
      rules: "a rule",
      fields: "a field",
      senses: "a sense",
      deciders: "a decider",
    },
    maps: { floor: "a floor", import: "an import" },
  },
  "an action": {
    keys: "name* needs while gives awaits takes effects do cost choose score patience keeps_progress extras per_member target consumes produces crew for",
    lists: { effects: "an effect" },
    maps: { takes: "a duration by formula" },
  },
  "an effect": { keys: "when* gives* for" },
  "a duration by formula": { keys: "formula* typical" },
  "an entry": {
    keys: "name* goals states rate agents at shape level reachable rates timetable population chances kinds groups speed delay then closed for",
    lists: { rates: "a rate", timetable: "a time" },
  },
  "a rate": { keys: "at* rate* for" },
  "a time": { keys: "at* agents* for" },
  "an area": {
    keys: "name* action* capacity flow closed at shape level reachable line weight counts_groups priority longest_queue batch keeps released_by when_closed holds stock for",
    maps: { batch: "a batch" },
  },
  "a batch": { keys: "least every when" },
  "an event": {
    keys: "name at every when count enters who in stagger share set open close reverse capacity speed_factor goal then delay queue for",
  },
  "a task": {
    keys: "name* methods* choose until reactive patience for",
    lists: { methods: "a method" },
  },
  "a method": { keys: "do* needs weight score for" },
  "a kind": {
    keys: "name* goals states chances speed groups knows radius step_free ignores_crowds for",
  },
  "a global": { keys: "name* starts timer value host for" },
  "a fact": { keys: "name* range starts for" },
  "a measure": { keys: "name* line at shape level window above for" },
  "a floor": {
    keys: "shape at walking radius calibration time_gap parts ground stairs ramps escalators lifts lanes",
    lists: {
      parts: "a part of the floor",
      ground: "ground",
      stairs: "a flight of stairs",
      ramps: "a ramp",
      escalators: "an escalator",
      lifts: "a lift",
      lanes: "a lane",
    },
  },
  "a part of the floor": { keys: "at shape level for" },
  ground: { keys: "name at shape level cost speed_factor way closed when_closed use for" },
  "a flight of stairs": { keys: `${LINK_KEYS} width length up_factor down_factor for` },
  "a ramp": { keys: `${LINK_KEYS} width length up_factor down_factor step_free_only for` },
  "an escalator": { keys: `${LINK_KEYS} width length speed for` },
  "a lift": { keys: `${LINK_KEYS} speed step_free_only doors stops for` },
  "a lane": { keys: "from* to* level speed every for" },
  "a gate line": {
    keys: "name* action* from* to* gates* level width depth spacing way reversed closed for",
  },
  "a vehicle": {
    keys: "name* doors* action from to level door_width flow every first last timetable dwell capacity staying alighting goals kinds speed for",
    lists: { doors: "a door", timetable: "a time" },
  },
  "a door": { keys: "at shape for" },
  "a search": { keys: "name goal search heuristic depth order unpruned for" },
  "an attribute": { keys: "name* starts range for" },
  "a rule": { keys: "do* when for" },
  "a field": { keys: "name* hazards grid cell x y for", lists: { hazards: "a hazard" } },
  "a hazard": { keys: "x* y* strength reach for" },
  "a sense": { keys: "sets* field* measure x y radius chance view facing_x facing_y error for" },
  "a decider": {
    keys: "name* desires margin diagram options when traversal slots for",
    lists: { desires: "a desire", options: "an option" },
  },
  "a desire": { keys: "goal* name when until priority then interrupted for" },
  "an option": { keys: "name* goal then for" },
  "an import": {
    keys: "domain* problem* goal facts globals actions crews",
    lists: { actions: "an imported action" },
  },
  "an imported action": { keys: "name* takes* for" },
};

/** @param {string} noun */
export function keysOf(noun) {
  return KEY_FORMS[noun].keys.replaceAll("*", "").split(" ");
}

/**
 * @param {string} noun
 * @param {string} key
 */
export function isRequired(noun, key) {
  return KEY_FORMS[noun].keys.split(" ").includes(`${key}*`);
}
