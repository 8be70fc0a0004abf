// The bar along the top: the clock and its controls, and the headline figures.

import { byId, figureList, patch } from "../../scene/web/dom.js";
import { STUCK } from "../../scene/web/families.js";
import { clockTime, grouped, momentText, timeSpan } from "../../scene/web/words.js";
import { ask } from "./api.js";

/**
 * Whether the element with the focus has its own use for a key.
 * @param {EventTarget | null} target
 * @param {string} key
 */
function takesKey(target, key) {
  if (!(target instanceof Element) || target.id === "slider") return false;
  if (key === " ") return target !== document.body && !(target instanceof HTMLCanvasElement);
  const scrolls = (key === "Home" || key === "End") && target.closest("aside, #summary") !== null;
  return scrolls || target.matches("input, textarea, select");
}

export class Toolbar {
  play = byId("play", HTMLButtonElement);
  step = byId("step", HTMLButtonElement);
  speed = byId("speed", HTMLSelectElement);
  paused = false;

  /**
   * @param {(request: Promise<unknown>) => void} follow
   * @param {{press: (key: string) => boolean}} slider
   */
  constructor(follow, slider) {
    this.play.addEventListener("click", () => follow(ask("pace", { paused: !this.paused })));
    this.step.addEventListener("click", () => follow(ask("step", {})));
    byId("restart", HTMLElement).addEventListener("click", () => follow(ask("restart", {})));
    this.speed.addEventListener("change", () =>
      follow(ask("pace", { speed: Number(this.speed.value) })),
    );
    addEventListener("keydown", (event) => {
      const { key, target, ctrlKey, metaKey, altKey } = event;
      // AltGr, which types brackets on many keyboards, may count as Ctrl and Alt together.
      if (this.play.hidden || metaKey || ctrlKey !== altKey || takesKey(target, key)) return;
      if (key === " ") this.play.click();
      else if (key === ".") this.step.click();
      else if (!slider.press(key)) return;
      event.preventDefault();
    });
  }

  /** @param {number} speed One from the command line may not be on the menu. */
  showSpeed(speed) {
    if (document.activeElement === this.speed) return;
    const options = [...this.speed.options];
    if (!options.some(({ value }) => Number(value) === speed)) {
      const faster = options.find(({ value }) => Number(value) > speed);
      this.speed.add(new Option(`${speed}×`, String(speed)), faster);
    }
    this.speed.value = String(speed);
  }

  /**
   * @param {Frame} frame
   * @param {Scene} scene
   */
  show({ paused, over, speed, seconds, agents, finished, heads, tickSeconds, can }, { startTime }) {
    this.play.hidden = this.step.hidden = !can.pause;
    this.speed.hidden = !can.pace;
    byId("restart", HTMLElement).hidden = !can.restart;
    for (const id of ["download", "edit-tab", "source-tab"]) {
      byId(id, HTMLElement).hidden = !can.edit;
    }
    document.body.classList.toggle("watch-only", !can.edit);
    this.paused = paused;
    this.play.disabled = this.step.disabled = over;
    patch(this.play, over ? "Over" : paused ? "Play" : "Pause");
    this.showSpeed(speed);
    const clock = byId("clock", HTMLElement);
    patch(clock, momentText(seconds, startTime, 1));
    clock.title = `${clockTime(seconds, 1)} since the start`;
    /** @type {[string, string][]} */
    const figures = [
      ["Agents", grouped(agents)],
      ["Finished", grouped(finished)],
      ["Stuck", grouped(heads[STUCK])],
    ];
    if (can.pace) figures.push(["A tick takes", timeSpan(tickSeconds)]);
    patch(byId("totals", HTMLElement), figureList(figures));
  }
}
