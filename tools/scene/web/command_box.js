// A command line, with a button that copies it.

import { html } from "./dom.js";

/** @param {string} command */
export function commandBox(command) {
  const text = html("pre", {}, command);
  const button = html("button", {}, "Copy");
  button.addEventListener("click", async () => {
    getSelection()?.selectAllChildren(text);
    try {
      await navigator.clipboard.writeText(command);
      button.textContent = "Copied";
    } catch {
      button.textContent = "Press Ctrl+C";
    }
  });
  return html("div", { class: "command" }, text, button);
}
