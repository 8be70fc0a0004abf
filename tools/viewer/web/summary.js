// The summary of the run, as it ended or up to the time that is shown.

import { byId, figureList, html, patch } from "../../scene/web/dom.js";
import { crowdFigures, summarySections } from "../../scene/web/summary_sections.js";
import { timeSpan } from "../../scene/web/words.js";
import { ask } from "./api.js";

/** In milliseconds, between summaries of a run that is playing. */
const SUMMARY_REST = 2000;

/**
 * A scenario that cannot end has a summary too, from where `throng run` would stop it.
 * @param {Ending} ending
 */
export function stopsRun({ cause }) {
  return ["empty", "rest", "time"].includes(cause);
}

/**
 * @param {Ending} ending
 * @param {number} tickLength
 */
export function endingText(ending, tickLength) {
  const length = timeSpan(ending.ticks * tickLength);
  const clause = ending.cause === "time" ? ", until the program ended it" : ending.clause;
  if (stopsRun(ending)) return `Ran for ${length}${clause}.`;
  return `The summary is taken at ${length}${clause.replace("; stopped,", ",")}.`;
}

export class SummaryPanel {
  choice = byId("summary-time", HTMLSelectElement);
  /** Which summary is shown, and when it was asked for. */
  shown = { key: "", at: Number.NEGATIVE_INFINITY };

  /**
   * @param {LiveScene} scene
   * @param {Frame} frame
   * @param {Ending | null} ending
   */
  async refresh(scene, { past, paused, over }, ending) {
    const atEnd = ending !== null && (this.choice.value === "end" || ending.ticks === past.ticks);
    this.choice.hidden = ending === null || ending.ticks === past.ticks;
    const key = `${past.revision} ${atEnd ? "end" : past.ticks}`;
    const isResting = performance.now() < this.shown.at + SUMMARY_REST;
    if (key === this.shown.key || (!atEnd && !paused && !over && isResting)) return;
    const summary = await ask("summary", { atEnd });
    this.shown = { key, at: performance.now() };
    const length = atEnd
      ? endingText(ending, past.tickLength)
      : `The first ${timeSpan(summary.seconds)} of the run.`;
    patch(
      byId("summary-head", HTMLElement),
      html("p", {}, length, html("span", { class: "note" }, ` Digest ${summary.digest}.`)),
      figureList(crowdFigures(summary)),
    );
    const sections = summarySections(summary, scene).flatMap((part) =>
      part instanceof Element ? [part] : [],
    );
    const given = sections.filter(({ id }) => id !== "journeys" || summary.timesJourneys);
    // The report links to its sections by id, but here those could clash with the page's own.
    for (const section of given) {
      section.classList.add(section.id);
      section.removeAttribute("id");
    }
    byId("summary-tables", HTMLElement).replaceChildren(...given);
  }
}
