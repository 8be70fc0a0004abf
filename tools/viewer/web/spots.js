// Where something is in a scenario, in a way that outlasts an edit, and the changes made there.

import { findPair, pairsOf } from "./draft.js";

/** @typedef {import("./draft.js").Draft} Draft */
/** @typedef {import("./draft.js").Splice} Splice */
/** @typedef {[key: string, typed: string][]} TypedPairs */

/** A key of a map, or an index into a list. It need not be written yet. */
export class Spot {
  /**
   * @param {Spot} [parent] The whole scenario has none.
   * @param {string | number} [step] An item's index follows it as others come and go.
   */
  constructor(parent, step = "") {
    this.parent = parent;
    this.step = step;
  }

  /** @param {string | number} step */
  child(step) {
    return new Spot(this, step);
  }

  /** A floor may be written as its shape alone. */
  isFloor() {
    return this.step === "floor" && !this.parent?.parent;
  }

  /**
   * @param {Draft} draft
   * @returns {YamlNode | undefined}
   */
  node(draft) {
    if (!this.parent) return draft.root;
    const holder = this.parent.node(draft);
    if (typeof this.step === "number") {
      return holder?.kind === "list" ? holder.children?.[this.step] : undefined;
    }
    if (holder?.kind === "map") return findPair(holder, this.step)?.value;
    return this.parent.isFloor() && this.step === "shape" ? holder : undefined;
  }

  /**
   * The spot and the node that hold this one.
   * @param {Draft} draft
   */
  holder(draft) {
    const node = this.parent?.node(draft);
    if (!this.parent || !node || (typeof this.step === "number" && !this.node(draft))) {
      throw new Error("This is no longer in the scenario.");
    }
    return { spot: this.parent, node };
  }

  /**
   * Gives it what was typed. With nothing, removes it, and a list or a map that this leaves empty.
   * @param {Draft} draft
   * @param {string} typed
   * @param {boolean} [isBlock] What was typed is a map on lines of its own.
   * @returns {Splice[]}
   */
  assignment(draft, typed, isBlock = false) {
    const { spot, node } = this.holder(draft);
    const isAll = (node.kind === "map" ? pairsOf(node) : node.children)?.length === 1;
    if (!typed && isAll && this.node(draft) && spot.parent) return spot.assignment(draft, "");
    if (typeof this.step === "number") return [draft.itemChange(node, this.step, typed)];
    if (node.kind === "map") return draft.assignment(node, this.step, typed, isBlock);
    if (this.step === "shape") return spot.assignment(draft, typed);
    const pairs = /** @type {TypedPairs} */ ([
      ["shape", draft.inline(node)],
      [this.step, typed],
    ]);
    return spot.mapAssignment(draft, pairs);
  }

  /**
   * Makes it a map of these.
   * @param {Draft} draft
   * @param {TypedPairs} pairs
   * @returns {Splice[]}
   */
  mapAssignment(draft, pairs) {
    const isBlock = !this.holder(draft).node.bracketed;
    return this.assignment(draft, draft.mapOf(pairs, isBlock), isBlock);
  }

  /**
   * Adds a key to the map that is here, or makes the map.
   * @param {Draft} draft
   * @param {string} key
   * @param {string} typed
   */
  keyAddition(draft, key, typed) {
    if (this.child(key).node(draft)) throw new Error(`There is already one called ${key}.`);
    return this.node(draft)?.kind === "map"
      ? this.child(key).assignment(draft, typed)
      : this.mapAssignment(draft, [[key, typed]]);
  }

  /**
   * Adds an item to the list that is here, or makes the list.
   * @param {Draft} draft
   * @param {TypedPairs} pairs
   * @returns {Splice[]}
   */
  itemAddition(draft, pairs) {
    const old = this.node(draft);
    const { spot, node } = this.holder(draft);
    const holder = node.kind === "map" ? node : spot.holder(draft).node;
    const isBlock = !(old?.kind === "list" ? old : holder).bracketed;
    const needsLines = isBlock && pairs.some(([, typed]) => typed.startsWith("- "));
    const added = draft.mapOf(pairs, needsLines).replaceAll("\n", "\n  ");
    if (old?.kind === "list") return [draft.addition(old, isBlock ? `- ${added}` : added)];
    // `facts` may be one piece of text, which a list of facts can hold as an item.
    const items = old && old.value !== "" ? [draft.inline(old), added] : [added];
    const list = isBlock ? items.map((item) => `- ${item}`).join("\n") : `[${items.join(", ")}]`;
    return this.assignment(draft, list);
  }
}
