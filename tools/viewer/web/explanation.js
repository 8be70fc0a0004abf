// Why an agent does what it does: its desires, its plans, and the methods that it passed over.

import { html } from "../../scene/web/dom.js";
import { colourOf, swatch } from "../../scene/web/families.js";
import { grouped, sentence, timeSpan } from "../../scene/web/words.js";

/** A longer list would hide the rest of the card. What the agent chose is always shown. */
const MOST_ALTERNATIVES = 12;

const desireWords = {
  holds: "holds",
  stands: "stands from earlier",
  over: "is over",
  unwanted: "does not hold",
};
const verdictWords = {
  taken: "taken",
  possible: "possible now",
  rejected: "rejected",
  later: "fails afterwards",
  unknown: "not known",
};
const roleWords = { own: "its own goal", ordered: "an ordered detour", chosen: "a chosen detour" };

/**
 * @param {string} section
 * @param {string} name
 * @param {string} label
 */
export function editLink(section, name, label) {
  const attributes = { class: "link", title: "Edit", "data-edit": name, "data-section": section };
  return html("button", attributes, label);
}

/** @param {number | null} score */
function scoreText(score) {
  return score === null ? "" : String(Number(score.toPrecision(4)));
}

/**
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => boolean} isKept
 * @param {(item: Item) => HTMLElement} row
 * @param {number} unlisted
 */
function shortList(items, isKept, row, unlisted = 0) {
  const shown = items.filter((item, i) => i < MOST_ALTERNATIVES || isKept(item));
  const more = items.length - shown.length + unlisted;
  return html(
    "ul",
    { class: "alternatives" },
    ...shown.map(row),
    more > 0 && html("li", { class: "note" }, `And ${grouped(more)} more.`),
  );
}

/**
 * @param {string} look
 * @param {string} name
 * @param {string} verdict
 * @param {string} reason
 */
function alternative(look, name, verdict, reason) {
  return html(
    "li",
    { class: look },
    html(
      "div",
      {},
      html("span", { class: "what" }, name),
      html("span", { class: "note" }, verdict),
    ),
    reason && html("p", { class: "note" }, sentence(reason)),
  );
}

/** @param {Desire} desire */
function desireItem({ name, score, margin, state, chosen, obstacle }) {
  const stands = state === "holds" || state === "stands";
  const look = chosen ? "taken" : obstacle ? "rejected" : stands ? "possible" : "unknown";
  const figure = scoreText(score) + (margin ? ` + ${scoreText(margin)}` : "");
  const words = [figure, desireWords[state], chosen && "chosen"].filter(Boolean).join(", ");
  return alternative(look, name, words, obstacle && `no plan: ${obstacle}`);
}

/** @param {Desire[]} desires */
function desireParts(desires) {
  return [...new Set(desires.map(({ decider }) => decider))].flatMap((decider) => [
    html("h3", {}, `Desires: ${decider}`),
    shortList(
      desires.filter((desire) => desire.decider === decider),
      ({ chosen }) => chosen,
      desireItem,
    ),
  ]);
}

/** @param {ExplainedMethod} method */
function methodItem({ number, verdict, steps, whole, failed, score, reason }) {
  const name = `${number + 1}. ${steps.join(", ") || "Nothing"}${whole ? "" : ", …"}`;
  const words = [scoreText(score), verdictWords[verdict]].filter(Boolean).join(", ");
  const why =
    reason && failed && !reason.startsWith(`${failed} `) ? `at ${failed}: ${reason}` : reason;
  return alternative(verdict, name, words, why);
}

/** @param {ExplainedTask} task */
function taskPart({ name, depth, ahead, searched, asked, methods, unlisted }) {
  const note =
    (ahead && " has no plan") ||
    (asked && ", which the host is to decide") ||
    (searched && ", by a plan that search found");
  return html(
    "div",
    { class: "task", style: `--depth: ${Math.min(depth, 6)}` },
    html("p", {}, html("strong", {}, name), note),
    shortList(methods, ({ verdict }) => verdict === "taken", methodItem, unlisted),
  );
}

/** @param {PlanStep} step */
function stepItem({ action, family, until, reasons }) {
  return html(
    "li",
    {},
    swatch(colourOf(family)),
    editLink("actions", action, action),
    until && ` until ${until}`,
    reasons.length > 0 && html("p", { class: "note" }, `for ${reasons.join(" → ")}`),
  );
}

/** @param {ExplainedPlan} plan */
function remainingParts({ steps, whole, obstacle }) {
  return [
    html("ol", { class: "plan" }, ...steps.map(stepItem)),
    obstacle && html("p", { class: "warning" }, sentence(obstacle)),
    !obstacle && !whole && html("p", { class: "note" }, "And so on."),
  ];
}

/** @param {ExplainedPlan} plan */
function waitingPart(plan) {
  return html(
    "div",
    { class: "waiting" },
    html("h3", {}, `Waiting: ${plan.goal}, ${roleWords[plan.role]}`),
    ...remainingParts(plan),
  );
}

/** @param {Bar} bar */
function barItem({ name, closed, seconds }) {
  const words = closed ? "closed to all" : `for ${timeSpan(seconds)} more`;
  return alternative("rejected", name, words, "");
}

/** @param {Target} target */
function targetRow({ name, area, areaName, agent, object }) {
  const named =
    (area !== undefined && html("button", { class: "link", "data-area": area }, areaName)) ||
    (agent !== undefined &&
      html("button", { class: "link", "data-agent": agent }, `Agent ${agent}`)) ||
    html("span", { class: "note" }, object === undefined ? "not set" : `Object ${object}`);
  return html("div", { class: "row spread target" }, name, named);
}

/**
 * @param {Explanation} explanation
 * @returns {Child[]}
 */
export function explanationParts({ desires, plans, bars, targets, orders }) {
  const [plan, ...waiting] = plans;
  const tasks = plan?.tasks ?? [];
  const caveat = "Scores and reasons go by the facts as they are now, not as they were then.";
  return [
    targets.length > 0 && html("h3", {}, "Targets"),
    ...targets.map(targetRow),
    ...desireParts(desires),
    tasks.length > 0 && html("h3", {}, "Methods"),
    ...tasks.map(taskPart),
    desires.length + tasks.length > 0 && html("p", { class: "note" }, caveat),
    bars.length > 0 && html("h3", {}, "Barred"),
    bars.length > 0 && shortList(bars, ({ closed }) => !closed, barItem),
    plan?.steps.length > 0 && html("h3", {}, "Remaining plan, and why"),
    ...(plan ? remainingParts(plan) : []),
    ...waiting.map(waitingPart),
    orders.length > 0 && html("h3", {}, "Queued orders"),
    orders.length > 0 && html("p", {}, orders.join(", then ")),
  ];
}
