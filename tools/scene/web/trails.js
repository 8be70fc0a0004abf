// Where agents have lately been, kept on the ground so that panning and zooming change nothing.

import { placeOf } from "./dots.js";
import { colourOf } from "./families.js";

const TRAIL_SECONDS = 10;
const CHOSEN_TRAIL_SECONDS = 120;
/** The least time between the points of a trail. */
const TRAIL_STEP_SECONDS = 0.5;
/** A straight line between sightings further apart would say nothing of the way taken. */
const LONGEST_TRAIL_STEP = 30;
const MOST_TRAILS = 1000;
/** With those of agents who have gone out of view. */
const MOST_KEPT_TRAILS = 8 * MOST_TRAILS;

/** @typedef {Point & {seconds: number, isJoined: boolean}} TrailPoint */
/** @typedef {{points: TrailPoint[], family: number, seenAt: number}} Trail */
/** @typedef {{seconds: number, dots: () => Map<number, Dot>}} Sighting */

/** @param {number} number Neighbours arrive together, so a sample goes by a hash. */
function trailRank(number) {
  return Math.imul(number ^ (number >>> 15), 0x9e3779b1) >>> 12;
}

/**
 * A trail ends between two of its points, so that its length does not depend on the frames seen.
 * @param {number} seconds
 * @param {TrailPoint} from
 * @param {TrailPoint} to
 */
function pointAt(seconds, from, to) {
  const share = (seconds - from.seconds) / (to.seconds - from.seconds);
  return { x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) };
}

export class Trails {
  /** @type {Map<number, Trail>} By the agent's number. */
  byAgent = new Map();
  /** One in so many agents has a trail. It is a power of two, so a finer sample has the coarser. */
  every = 1;
  seconds = -Infinity;
  secondsBefore = -Infinity;
  /** @type {Sighting[]} A replay goes in any order, so it sets these and does not record. */
  sightings = [];

  /** @param {(a: Point, b: Point) => boolean} isSameLevel */
  constructor(isSameLevel) {
    this.isSameLevel = isSameLevel;
  }

  clear() {
    this.byAgent.clear();
    this.seconds = this.secondsBefore = -Infinity;
  }

  /** So far apart are the frames that no trail can be drawn. */
  isTooCoarse() {
    return Number.isFinite(this.secondsBefore) && this.step() > LONGEST_TRAIL_STEP;
  }

  step() {
    return this.seconds - this.secondsBefore;
  }

  /**
   * @param {number} seconds If that is earlier than before, the trails start again.
   * @param {Map<number, Dot>} dots
   * @param {number} [chosen]
   */
  record(seconds, dots, chosen) {
    if (seconds < this.seconds) this.clear();
    if (seconds > this.seconds) [this.secondsBefore, this.seconds] = [this.seconds, seconds];
    while (dots.size > MOST_TRAILS * this.every) this.every *= 2;
    while (this.every > 1 && dots.size > 0 && dots.size < 0.4 * MOST_TRAILS * this.every) {
      this.every /= 2;
    }
    for (const dot of dots.values()) {
      if (dot.number === chosen || this.isSampled(dot.number)) this.extend(dot);
    }
    const oldest = seconds - CHOSEN_TRAIL_SECONDS;
    for (const [number, { seenAt }] of this.byAgent) {
      const isSpare = this.byAgent.size > MOST_KEPT_TRAILS && !dots.has(number);
      if (seenAt < oldest || (isSpare && number !== chosen)) this.byAgent.delete(number);
    }
  }

  /** @param {number} number */
  isSampled(number) {
    return (trailRank(number) & (this.every - 1)) === 0;
  }

  /** @param {Dot} dot */
  extend(dot) {
    const { seconds } = this;
    const trail = this.byAgent.get(dot.number) ?? { points: [], family: 0, seenAt: -Infinity };
    if (trail.seenAt === seconds) return;
    const { points } = trail;
    const [beforeLast, last] = [points.at(-2), points.at(-1)];
    const isJoined =
      last !== undefined &&
      trail.seenAt === this.secondsBefore &&
      !this.isTooCoarse() &&
      this.isSameLevel(last, dot);
    // The last point moves with the agent until it is a whole step from the one before.
    const isShort =
      last?.isJoined && last.seconds - (beforeLast?.seconds ?? 0) < TRAIL_STEP_SECONDS;
    if (isJoined && isShort) points.pop();
    points.push({ x: dot.x, y: dot.y, seconds, isJoined });
    while (points[0].seconds < seconds - CHOSEN_TRAIL_SECONDS) points.shift();
    trail.family = dot.family;
    trail.seenAt = seconds;
    this.byAgent.set(dot.number, trail);
  }

  /** How far back the trails go. They take in three frames, however far apart those are. */
  length() {
    return Math.max(TRAIL_SECONDS, Math.min(3 * this.step(), CHOSEN_TRAIL_SECONDS));
  }

  /** Makes the trails anew from any sightings that have been set since the last time. */
  rebuild() {
    const sightings = this.sightings.splice(0);
    if (sightings.length === 0) return;
    const picked = sightings.slice(-1);
    for (const earlier of sightings.slice(0, -1).reverse()) {
      const age = picked[0].seconds - earlier.seconds;
      if (age > TRAIL_SECONDS && picked.length > 3) break;
      const next = picked[picked.length - 1];
      if (picked.length < 2 || next.seconds - earlier.seconds >= TRAIL_STEP_SECONDS) {
        picked.push(earlier);
      }
    }
    this.clear();
    for (const { seconds, dots } of picked.reverse()) this.record(seconds, dots());
  }

  /**
   * Adds a trail to the pen's path, from the agent backwards.
   * @param {import("./map.js").GroundMap} map
   * @param {number} number
   * @param {Trail} trail
   * @param {number} length In seconds.
   */
  trace({ pen, camera, dots, progress }, number, { points, seenAt }, length) {
    const dot = seenAt === this.seconds ? dots.get(number) : undefined;
    const oldest = this.seconds - length;
    let drawn = { x: Infinity, y: Infinity };
    for (let i = points.length - 1; i >= 0 && (points[i + 1] ?? points[i]).seconds > oldest; i--) {
      const isHead = i === points.length - 1;
      const point =
        points[i].seconds < oldest ? pointAt(oldest, points[i], points[i + 1]) : points[i];
      const at = camera.toCanvas(isHead && dot ? placeOf(dot, progress) : point);
      if (isHead || !points[i + 1].isJoined) pen.moveTo(at.x, at.y);
      else if (Math.abs(at.x - drawn.x) + Math.abs(at.y - drawn.y) > 4) pen.lineTo(at.x, at.y);
      else continue;
      drawn = at;
    }
  }

  /** @param {import("./map.js").GroundMap} map */
  drawAll(map) {
    const { pen, chosen } = map;
    this.rebuild();
    const length = this.length();
    // A line of one pixel is many times as quick as any wider.
    pen.lineWidth = 1 / devicePixelRatio;
    for (const [number, trail] of this.byAgent) {
      if (trail.seenAt < this.seconds - length || !this.isSampled(number)) continue;
      pen.globalAlpha = (chosen.family ?? trail.family) === trail.family ? 0.6 : 0.12;
      pen.strokeStyle = colourOf(trail.family);
      pen.beginPath();
      this.trace(map, number, trail, length);
      pen.stroke();
    }
    pen.globalAlpha = 1;
  }

  /**
   * @param {import("./map.js").GroundMap} map
   * @param {string} colour
   */
  drawChosen(map, colour) {
    const { pen } = map;
    const number = map.chosen.agent ?? -1;
    const trail = this.byAgent.get(number);
    if (!trail) return;
    pen.lineWidth = 2;
    pen.lineJoin = "round";
    pen.strokeStyle = colour;
    pen.beginPath();
    this.trace(map, number, trail, CHOSEN_TRAIL_SECONDS);
    pen.stroke();
  }
}
