// Lays a graph out in layers, so that most of its edges run downwards.

/** @typedef {[from: number, to: number]} Edge */

/**
 * Each node comes after all that lead to it, but for the edges that close a loop.
 * @param {number[]} nodes
 * @param {Edge[]} edges
 */
function inFlowOrder(nodes, edges) {
  const seen = new Set();
  /** @type {number[]} */
  const order = [];
  /** @param {number} node */
  const visit = (node) => {
    if (seen.has(node)) return;
    seen.add(node);
    for (const [from, to] of edges) if (from === node) visit(to);
    order.unshift(node);
  };
  nodes.forEach(visit);
  return order;
}

/**
 * An edge that skips layers has a slot of its own in each, so that it passes between the nodes.
 * @typedef {{node?: number, above: Slot[], layer: number, place: number}} Slot
 */

/**
 * @param {number[]} nodes Sources first.
 * @param {Edge[]} edges
 * @param {number} widest The most nodes in a layer.
 * @returns {{layers: Slot[][], routes: Slot[][]}} A route has the slots that its edge passes.
 */
export function layOut(nodes, edges, widest) {
  /** @type {Slot[][]} */
  const layers = [];
  /** @type {Map<number, Slot>} */
  const slots = new Map();
  /** @param {Slot} slot */
  const add = (slot) => {
    layers[slot.layer] ??= [];
    layers[slot.layer].push(slot);
    return slot;
  };
  for (const node of inFlowOrder(nodes, edges)) {
    const sources = edges.flatMap(([from, to]) => (to === node && slots.get(from)) || []);
    let layer = Math.max(-1, ...sources.map((source) => source.layer)) + 1;
    while (layers[layer]?.length >= widest) layer++;
    slots.set(node, add({ node, above: [], layer, place: 0 }));
  }
  const routes = edges.map((edge) => {
    const [from, to] = edge.map((node) => /** @type {Slot} */ (slots.get(node)));
    const [top, bottom] = from.layer < to.layer ? [from, to] : [to, from];
    const route = [top];
    for (let layer = top.layer + 1; layer < bottom.layer; layer++) {
      route.push(add({ above: route.slice(-1), layer, place: 0 }));
    }
    if (top.layer < bottom.layer) bottom.above.push(...route.slice(-1));
    route.push(bottom);
    return top === from ? route : route.reverse();
  });
  layers.forEach(untangle);
  return { layers, routes };
}

/** @param {Slot[]} layer Puts each slot near those that lead to it. Places are in nodes' widths. */
function untangle(layer) {
  /** @param {Slot} slot */
  const pull = ({ above }) => above.reduce((sum, { place }) => sum + place / above.length, 0);
  /** @param {Slot} slot */
  const width = ({ node }) => (node === undefined ? 0.18 : 1);
  layer.sort((a, b) => pull(a) - pull(b));
  let edge = -Infinity;
  for (const slot of layer) {
    slot.place = Math.max(pull(slot), edge + width(slot) / 2);
    edge = slot.place + width(slot) / 2;
  }
  const drift = layer.reduce((sum, slot) => sum + slot.place - pull(slot), 0) / layer.length;
  for (const slot of layer) slot.place -= drift;
}
