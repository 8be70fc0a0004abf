// Each tab names the panel that it shows.

import { byId } from "../../scene/web/dom.js";

/** @param {string} panel */
export function showPanel(panel) {
  const chosen = byId(`${panel}-tab`, HTMLElement);
  for (const tab of chosen.parentElement?.children ?? []) {
    tab.ariaSelected = String(tab === chosen);
    byId(tab.getAttribute("aria-controls") ?? "", HTMLElement).hidden = tab !== chosen;
  }
}

/** @param {string} panel */
export function isShowing(panel) {
  return !byId(panel, HTMLElement).hidden;
}
