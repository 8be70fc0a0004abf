// Builds a sweep's page from the data at its end.

import { commandBox } from "../../scene/web/command_box.js";
import { byId, figureList, html } from "../../scene/web/dom.js";
import { resultSection } from "../../scene/web/sections.js";
import { counted, grouped } from "../../scene/web/words.js";
import { oneResultSection } from "./result.js";
import { verdictSection } from "./verdicts.js";
import { figureText, isPartial } from "./wording.js";

/** The browser is slow to lay out many more dots than this. */
const DOTS_AT_FIRST = 20000;

/** @param {SweepData} data */
function sweepHeader(data) {
  const { seeds, drawnSeeds, confidence, stopped, planned } = data;
  const runs = Object.values(stopped).reduce((a, b) => a + b, 0);
  const endless =
    runs - ["time", "empty", "rest"].reduce((sum, why) => sum + (stopped[why] ?? 0), 0);
  const drawn = drawnSeeds.length < seeds ? `, for the first ${drawnSeeds.length} seeds` : "";
  const key = `A small dot is one run${drawn}. A large dot is a mean, and its bar is the ${confidence}% confidence interval.`;
  const cautions = [
    !data.isWhole && `The sweep was stopped after ${grouped(runs)} of ${counted(planned, "run")}.`,
    endless > 0 && `${counted(endless, "run")} had no end in sight and had to be stopped.`,
    !data.margins?.met && data.ending,
  ];
  return html(
    "header",
    {},
    html("p", { class: "brand" }, "Throng sweep"),
    html("h1", {}, data.title || data.files),
    html("p", { class: "note" }, `${key} ${data.margins?.met ? data.ending : ""}`),
    ...cautions.map((text) => text && html("p", { class: "caution" }, text)),
    figureList([
      ["Combinations", grouped(data.points.length)],
      ["Seeds", grouped(seeds)],
      ["Runs", grouped(runs)],
    ]),
  );
}

/**
 * The value that the result has in every run, if there is one.
 * @param {SweepData} data
 * @param {string} name
 */
function constantOf({ points, seeds, planned }, name) {
  const { mean } = points[0].measures[name];
  const isConstant = points.every(({ measures }) => {
    const own = measures[name];
    return own.n === seeds && own.cut_off === 0 && own.mean === mean && own.low === own.high;
  });
  return isConstant && planned > 1 ? mean : null;
}

/**
 * @param {SweepData} data
 * @param {string} name
 */
function isSameInEveryPair({ baseline, points }, name) {
  const all = points.flatMap(({ differences }) => differences?.[name] ?? []);
  return baseline && all.every((each) => each.verdict === "the same" && !isPartial(each));
}

/**
 * @param {SweepData} data
 * @param {number[]} indices
 */
function pickerSection(data, indices) {
  if (indices.length === 0 && data.resultsLeftOut === 0) return [];
  const options = indices.map((i) => html("option", { value: i }, data.results[i].name));
  const prompt = html("option", { value: "" }, "Choose a result");
  const picker = html("select", { "aria-label": "Result" }, prompt, ...options);
  const place = html("div", { hidden: true });
  const draw = () => {
    place.hidden = picker.value === "";
    place.replaceChildren(picker.value && oneResultSection(data, Number(picker.value)));
  };
  picker.addEventListener("change", draw);
  addEventListener("hashchange", () => {
    const index = Number(location.hash.replace("#result-", ""));
    if (!indices.includes(index)) return;
    picker.value = String(index);
    draw();
    place.scrollIntoView();
  });
  const note =
    data.resultsLeftOut > 0
      ? `The page has no room for ${counted(data.resultsLeftOut, "more result")}; --show chooses which come first.`
      : "Among many results, a few will seem to differ by chance.";
  return [resultSection("others", "Other results", note, html("figure", {}, picker)), place];
}

/** @param {SweepData} data */
function resultSections(data) {
  const dotsEach = data.points.length * (data.drawnSeeds.length + 10);
  /** @type {[string, string][]} */
  const constants = [];
  /** @type {number[]} */
  const others = [];
  /** @type {Child[]} */
  const sections = [];
  data.results.forEach(({ name, shown }, index) => {
    const constant = shown ? constantOf(data, name) : null;
    const isSame = constant !== null || (shown && isSameInEveryPair(data, name));
    if (isSame)
      constants.push([name, constant === null ? "As the baseline" : figureText(constant)]);
    if (shown && !isSame && sections.length * dotsEach < DOTS_AT_FIRST) {
      sections.push(oneResultSection(data, index));
    } else {
      others.push(index);
    }
  });
  return [
    ...sections,
    constants.length > 0 &&
      resultSection("constants", "Results that do not differ", "", figureList(constants)),
    ...pickerSection(data, others),
  ];
}

/** @param {SweepData} data */
function sweepRecord(data) {
  return resultSection(
    "repeat",
    "Repeat this sweep",
    "Run this in the folder that has the scenario. With the same files it gives the same figures, on any number of threads or machines.",
    commandBox(data.command),
    figureList([
      ["Throng", data.version],
      ["Scenario", data.files],
      ["Seeds", data.seedList],
      ...data.axes.map(
        ({ name, values }) => /** @type {[string, string]} */ ([name, values.join(", ")]),
      ),
    ]),
  );
}

/** @type {SweepData} */
const sweepData = JSON.parse(byId("data", HTMLScriptElement).text);
document.title = `${sweepData.title || sweepData.files} · Throng sweep`;
document.body.append(
  html(
    "main",
    { class: "document" },
    sweepHeader(sweepData),
    verdictSection(sweepData),
    ...resultSections(sweepData),
    sweepRecord(sweepData),
  ),
);
