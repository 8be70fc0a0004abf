// The card that tells of the agent, area or family that was clicked.

import { figureList, html } from "../../scene/web/dom.js";
import { counted, grouped, markedTime, timeSpan } from "../../scene/web/words.js";
import { ask, Refusal } from "./api.js";
import { switchButton } from "./census.js";
import { editLink, explanationParts } from "./explanation.js";

const stageWords = { travel: "on the way to", queue: "queueing at", service: "at" };

/**
 * @param {string} heading
 * @param {Child[]} chips
 */
function chipRow(heading, chips) {
  if (chips.length === 0) return [];
  return [html("h3", {}, heading), html("div", { class: "chips" }, ...chips)];
}

/** @param {string} text */
function textChip(text) {
  return html("span", { class: "chip" }, text);
}

/** @param {number} number */
function agentChip(number) {
  return html("button", { class: "chip", "data-agent": number }, String(number));
}

/**
 * @param {AgentDetails} agent
 * @param {LiveScene} scene
 */
function agentParts({ family, action, goal, area, stage, facts, attributes, choice, why }, scene) {
  const where = area ? `, ${stageWords[stage]} ${area}` : "";
  return [
    html("p", {}, (action ?? scene.families[family]) + where),
    ...chipRow("Goal", goal ? [html("span", { class: "chip goal" }, goal)] : []),
    ...chipRow("Last choice", choice ? [textChip(choice)] : []),
    ...chipRow("Facts", facts.map(textChip)),
    ...chipRow("Attributes", attributes.map(textChip)),
    ...explanationParts(why),
  ];
}

/** @param {number | null} limit */
function outOf(limit) {
  return limit === null ? "" : ` of ${grouped(limit)}`;
}

/** @param {AreaDetails["stock"][number]} stock */
function stockChip({ good, amount, reserved }) {
  const note = reserved > 0 ? ` (${grouped(reserved)} reserved)` : "";
  return textChip(`${good}: ${grouped(amount)}${note}`);
}

/** @param {AreaDetails} area */
function areaParts(area) {
  const { name } = area;
  return [
    html(
      "div",
      { class: "row" },
      switchButton({ name, global: false, on: area.open }),
      html("span", { class: "name" }, area.open ? "Open" : "Closed"),
      html("span", { class: "edit-area" }, editLink("areas", name, "Edit")),
    ),
    figureList([
      ["In the queue", grouped(area.queue)],
      ["Places in use", grouped(area.in_use) + outOf(area.capacity)],
      ["On the way", grouped(area.travelling)],
      ["Served", grouped(area.served)],
      ["Mean wait", markedTime(area.mean_wait, area.cut_off)],
      ["Longest wait", timeSpan(area.longest_wait)],
      ["Mean delay", markedTime(area.mean_delay, area.cut_off)],
      ["Gave up", grouped(area.abandoned)],
      ["Turned away", grouped(area.turned_away)],
    ]),
    area.cut_off && html("p", { class: "note" }, "* Leaves out those not yet served."),
    ...chipRow("Stock", area.stock.map(stockChip)),
    (area.holders > 0 || area.holds !== null) &&
      html("p", {}, `Held by ${grouped(area.holders)}${outOf(area.holds)}`),
    ...chipRow("Among those queueing", area.members.map(agentChip)),
  ];
}

/** @param {FamilyDetails} family */
function familyParts({ actions, reasons, members }) {
  const rows = Object.entries(actions)
    .sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true }))
    .map(([name, agents]) =>
      html("div", { class: "row spread" }, editLink("actions", name, name), grouped(agents)),
    );
  return [
    members.length === 0 && html("p", { class: "note" }, "Nobody, just now."),
    ...chipRow("Some of its agents", members.map(agentChip)),
    ...reasons.map(([reason, agents]) =>
      html("p", { class: "warning" }, `${counted(agents, "agent")}: ${reason}.`),
    ),
    rows.length > 0 && html("h3", {}, "Agents at each action"),
    ...rows,
  ];
}

/**
 * @param {Subject} subject
 * @param {LiveScene} scene
 * @returns {Promise<Child[]>}
 */
async function partsAbout({ kind, index }, scene) {
  try {
    if (kind === "agent") return agentParts(await ask(kind, { index }), scene);
    if (kind === "area") return areaParts(await ask(kind, { index }));
    return familyParts(await ask(kind, { index }));
  } catch (failure) {
    if (failure instanceof Refusal) return [html("p", { class: "note" }, failure.message)];
    throw failure;
  }
}

/**
 * @param {Subject} subject
 * @param {LiveScene} scene
 */
export async function detailsCard(subject, scene) {
  const { kind, index } = subject;
  const titles = {
    agent: `Agent ${index}`,
    area: scene.areas.find(({ id }) => id === index)?.name ?? "Area",
    family: scene.families[index],
  };
  const close = html("button", { class: "link", "data-close": true, "aria-label": "Close" }, "✕");
  return html(
    "section",
    { class: "card" },
    html("div", { class: "row spread" }, html("strong", {}, titles[kind]), close),
    ...(await partsAbout(subject, scene)),
  );
}
