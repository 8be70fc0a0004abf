// The page's copy of the world's areas, which a host may create, move and destroy at any time.

import { ask } from "./api.js";

/** In milliseconds. A host that builds in every tick would otherwise have each frame redrawn. */
const LEAST_AGE = 300;

export class KnownAreas {
  hash = "";
  fetchedAt = -Infinity;
  /** @type {string[]} By group. */
  hashes = [];
  /** @type {Area[][]} */
  groups = [];

  /** @param {string} hash A frame's. */
  isStale(hash) {
    return hash !== this.hash && performance.now() - this.fetchedAt > LEAST_AGE;
  }

  /** @param {LiveScene} scene It gets the areas as they are now, and the bounds around them. */
  async update(scene) {
    const { hash, bounds, changed, groups, areas } = await ask("areas", { known: this.hashes });
    for (const [group, groupHash] of changed) {
      this.hashes[group] = groupHash;
      this.groups[group] = [];
    }
    for (const [i, area] of areas.entries()) this.groups[groups[i]].push(area);
    this.hash = hash;
    this.fetchedAt = performance.now();
    scene.areas = this.groups.flat().sort((a, b) => a.id - b.id);
    scene.bounds = bounds;
  }
}
