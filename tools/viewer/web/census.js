// The lists beside the picture: agents by action, the areas, the doors and the globals.

import { html } from "../../scene/web/dom.js";
import { actionsFirst, colourOf, FIRST_ACTION_FAMILY, swatch } from "../../scene/web/families.js";
import { grouped } from "../../scene/web/words.js";

/** A longer list would slow every frame. The search box finds the rest. */
const MOST_ROWS = 60;

/** @param {Switch} state */
export function switchButton({ name, global, on }) {
  return html("button", {
    class: "switch",
    role: "switch",
    "aria-checked": String(on),
    "aria-label": name,
    "data-switch": name,
    "data-global": global,
  });
}

/** @param {Switch} state */
function switchRow(state) {
  return html(
    "label",
    { class: "row" },
    switchButton(state),
    html("span", { class: "name" }, state.name),
  );
}

/**
 * @param {string} name
 * @param {boolean | number} value
 */
function globalRow(name, value) {
  if (typeof value === "boolean") return switchRow({ name, global: true, on: value });
  const figure = String(Number(value.toPrecision(6)));
  return html("div", { class: "row" }, html("span", { class: "name" }, name), figure);
}

/**
 * @param {string} heading
 * @param {[name: string, row: () => HTMLElement][]} rows
 * @param {string} wanted
 */
function searchedList(heading, rows, wanted) {
  const found = rows.filter(([name]) => name.toLowerCase().includes(wanted));
  const more = `${grouped(found.length - MOST_ROWS)} more: search by name.`;
  return html(
    "section",
    { hidden: found.length === 0 },
    html("h2", {}, heading),
    ...found.slice(0, MOST_ROWS).map(([, row]) => row()),
    found.length > MOST_ROWS && html("p", { class: "note" }, more),
  );
}

/**
 * @param {LiveScene} scene
 * @param {Frame} frame
 * @param {string} wanted In lower case.
 */
export function censusLists(scene, frame, wanted) {
  const most = Math.max(1, ...frame.heads);
  /** @param {number} family */
  const familyRow = (family) => {
    const share = ((100 * frame.heads[family]) / most).toFixed(1);
    const style = `--colour: ${colourOf(family)}; --share: ${share}%`;
    return html(
      "button",
      { class: "row bar", style, "data-family": family },
      swatch(colourOf(family)),
      html("span", { class: "name" }, scene.families[family]),
      grouped(frame.heads[family]),
    );
  };
  const areaStates = new Map(frame.areas);
  /** @param {Area} area */
  const areaRow = ({ name, id }) => {
    const { open, queue } = areaStates.get(id) ?? { open: true, queue: 0 };
    return html(
      "div",
      { class: "row" },
      switchButton({ name, global: false, on: open }),
      html("button", { class: "name plain", "data-area": id }, name),
      html("span", { class: "note" }, open ? queue > 0 && `${grouped(queue)} queueing` : "closed"),
    );
  };
  const closed = new Map(frame.floor.doors.map((door) => [door.ground, door.closed]));
  const doors = Object.entries(scene.doors).filter(([, ground]) => closed.has(ground));
  const families = actionsFirst(scene.families).filter(
    (family) => family >= FIRST_ACTION_FAMILY || frame.heads[family] > 0,
  );
  return [
    searchedList(
      "Agents by action",
      families.map((family) => [scene.families[family], () => familyRow(family)]),
      wanted,
    ),
    searchedList(
      "Areas",
      scene.areas.map((area) => [area.name, () => areaRow(area)]),
      wanted,
    ),
    searchedList(
      "Doors and ground",
      doors.map(([name, ground]) => [
        name,
        () => switchRow({ name, global: false, on: !closed.get(ground) }),
      ]),
      wanted,
    ),
    searchedList(
      "Globals",
      scene.globals.map((name, i) => [name, () => globalRow(name, frame.globals[i])]),
      wanted,
    ),
  ];
}
