// The note over the map of a scenario that is open without its host, or that has no agents.

import { html } from "../../scene/web/dom.js";
import { hostParagraphs } from "../../scene/web/missing_host.js";

const NO_AGENTS_CURE =
  "Give an entry some agents or a rate in Edit, or start again with --agents. If a program of your own spawns them, attach the viewer to that.";

export class HostNote {
  element = html("div", { id: "host-note", role: "status", hidden: true });
  /** What it last said, so that a note that was closed stays closed. */
  said = "null";

  constructor() {
    document.querySelector("main")?.append(this.element);
  }

  /** @param {MissingHost | null} missing */
  show(missing) {
    if (JSON.stringify(missing) === this.said) return;
    this.said = JSON.stringify(missing);
    this.element.hidden = !missing;
    const close = html("button", {}, "Close");
    close.addEventListener("click", () => {
      this.element.hidden = true;
    });
    this.element.replaceChildren(
      missing ? html("div", {}, close, ...hostParagraphs(missing, NO_AGENTS_CURE)) : html("div"),
    );
  }
}
