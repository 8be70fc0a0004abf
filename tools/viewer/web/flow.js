// The flow of agents between actions, as a graph whose edges thicken with traffic.

import { patch, svg } from "../../scene/web/dom.js";
import { colourOf, IDLE, STUCK } from "../../scene/web/families.js";
import { grouped, rounded } from "../../scene/web/words.js";
import { layOut } from "./layers.js";

/** flows.h has the same numbers. */
const ARRIVAL = 100;
const FINISH = 101;

const CARD = { width: 168, height: 46, across: 196, down: 96, characters: 20 };
const WIDEST_LAYER = 5;
const MOST_EDGES = 120;

/** @param {import("./layers.js").Slot} slot */
function middleOf({ layer, place }) {
  return { x: Math.round(place * CARD.across), y: layer * CARD.down };
}

/** @param {import("./layers.js").Slot[]} route Edges that run back up keep to one side. */
function curveAlong(route) {
  const [first, last] = [route[0], route[route.length - 1]];
  const way = last.layer > first.layer ? 1 : -1;
  const half = (way * CARD.height) / 2;
  let [path, leftAt] = ["", { x: 0, y: 0 }];
  for (const slot of route) {
    const middle = middleOf(slot);
    const x = middle.x + (way < 0 && slot.node !== undefined ? CARD.width / 4 : 0);
    const bend = (leftAt.y + middle.y - half) / 2;
    path += path ? `C${leftAt.x},${bend} ${x},${bend} ` : "M";
    path += `${x},${middle.y - half} V${middle.y + half}`;
    leftAt = { x, y: middle.y + half };
  }
  return path;
}

/**
 * @param {number} node
 * @param {LiveScene} scene
 * @param {Frame} frame
 * @returns {{name: string, figure: string, agents: number, family?: number}}
 */
function describeNode(node, scene, { heads, flows, finished }) {
  if (node === FINISH) return { name: "Finished", figure: grouped(finished), agents: 0 };
  if (node === ARRIVAL) {
    const rate = flows.reduce((sum, [from, , each]) => sum + (from === ARRIVAL ? each : 0), 0);
    return { name: "Arriving", figure: `${rounded(rate * 60)} a minute`, agents: 0 };
  }
  if (node !== IDLE) {
    const agents = heads[node];
    return { name: scene.families[node], figure: grouped(agents), agents, family: node };
  }
  const resting = heads.slice(IDLE, STUCK + 1);
  const agents = resting.reduce((sum, each) => sum + each);
  const family = heads[STUCK] > 0 ? STUCK : resting.indexOf(Math.max(...resting));
  const stuck = heads[STUCK] > 0 ? `, ${rounded(heads[STUCK])} stuck` : "";
  return { name: "No action", figure: grouped(agents) + stuck, agents, family };
}

/**
 * @param {import("./layers.js").Slot} slot
 * @param {LiveScene} scene
 * @param {Frame} frame
 */
function nodeCard(slot, scene, frame) {
  if (slot.node === undefined) return undefined;
  const { name, figure, agents, family } = describeNode(slot.node, scene, frame);
  const { width, height, characters } = CARD;
  const { x, y } = middleOf(slot);
  const share = agents / Math.max(1, agents, ...frame.heads);
  const isEnd = family === undefined;
  const label = name.length > characters ? `${name.slice(0, characters - 1)}…` : name;
  return svg(
    "g",
    {
      class: isEnd ? "node end" : "node",
      style: isEnd ? undefined : `--colour: ${colourOf(family)}`,
      transform: `translate(${x - width / 2} ${y - height / 2})`,
      "data-family": family,
    },
    svg("title", {}, name),
    svg("rect", { width, height, rx: isEnd ? height / 2 : 8 }),
    svg("rect", { class: "share", width: Math.round(width * share), height, rx: 8 }),
    svg("text", { x: width / 2, y: 19 }, label),
    svg("text", { class: "figure", x: width / 2, y: 36 }, figure),
  );
}

export class FlowChart {
  /**
   * Every edge seen in this edition, so that the picture holds still as traffic comes and goes.
   * @type {Map<string, import("./layers.js").Edge>}
   */
  edges = new Map();
  /** @type {Set<number>} */
  nodes = new Set([ARRIVAL]);
  graph = layOut([ARRIVAL], [], WIDEST_LAYER);

  /**
   * @param {SVGSVGElement} drawing
   * @param {LiveScene} scene
   */
  constructor(drawing, scene) {
    this.drawing = drawing;
    this.scene = scene;
  }

  /** @param {Frame} frame */
  learn({ flows, heads }) {
    const known = this.edges.size + this.nodes.size;
    for (const [from, to] of [...flows].sort((a, b) => b[2] - a[2])) {
      if (from === to || this.edges.size === MOST_EDGES) continue;
      this.edges.set(`${from} ${to}`, [from, to]);
      this.nodes.add(from).add(to);
    }
    heads.forEach((agents, family) => {
      if (agents > 0) this.nodes.add(family <= STUCK ? IDLE : family);
    });
    if (this.edges.size + this.nodes.size === known) return;
    this.graph = layOut([...this.nodes], [...this.edges.values()], WIDEST_LAYER);
  }

  /** @param {Flow[]} flows */
  ribbons(flows) {
    const rates = new Map(flows.map(([from, to, rate]) => [`${from} ${to}`, rate]));
    const most = Math.max(1e-9, ...[...this.edges.keys()].map((key) => rates.get(key) ?? 0));
    return [...this.edges].map(([key, [from, to]], i) => {
      const rate = rates.get(key) ?? 0;
      const d = curveAlong(this.graph.routes[i]);
      const width = (1.5 + 20 * Math.sqrt(rate / most)).toFixed(0);
      const style = `--colour: ${colourOf(from === ARRIVAL ? to % FINISH : from)}`;
      return svg(
        "g",
        { class: "edge", style },
        svg("title", {}, `${rounded(rate * 60)} a minute`),
        svg("path", { d, "stroke-width": width }),
        rate > most / 500 && svg("path", { d, class: "traffic" }),
      );
    });
  }

  /** @param {Frame} frame */
  show(frame) {
    this.learn(frame);
    const slots = this.graph.layers.flat();
    const across = slots.map((slot) => middleOf(slot).x);
    const left = Math.min(...across) - CARD.across / 2;
    const width = Math.max(...across) + CARD.across / 2 - left;
    const height = this.graph.layers.length * CARD.down;
    this.drawing.setAttribute("viewBox", `${left} ${-CARD.down / 2} ${width} ${height}`);
    this.drawing.style.maxHeight = `${1.15 * height}px`;
    this.drawing.style.minHeight = `${0.75 * height}px`;
    this.drawing.classList.toggle("still", frame.paused || frame.over);
    const cards = slots.map((slot) => nodeCard(slot, this.scene, frame));
    patch(this.drawing, svg("g", {}, ...this.ribbons(frame.flows)), svg("g", {}, ...cards));
  }
}
