// Says why little happens in a scenario that is open without its host, or that has no agents.

import { html } from "../../scene/web/dom.js";
import { sentence } from "../../scene/web/words.js";

/** @param {MissingHost} missing */
function hostParagraphs({ host, hasNoAgents, warnings }) {
  if (!host && warnings.length === 0) {
    const cure = "Give an entry some agents or a rate in Edit, or start again with --agents.";
    return [
      html("strong", {}, "This scenario brings in no agents"),
      html("p", {}, `${cure} If a program of your own spawns them, attach the viewer to that.`),
    ];
  }
  const what = "A host is a program that runs a scenario through the library, and adds to it.";
  return [
    html("strong", {}, "This scenario is written for a host"),
    html("p", {}, what, hasNoAgents && " By itself this one brings in no agents."),
    host && html("p", {}, "Its host: ", html("bdi", {}, html("code", {}, host))),
    ...warnings.map((warning) => html("p", { class: "note" }, sentence(warning))),
  ];
}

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
      missing ? html("div", {}, close, ...hostParagraphs(missing)) : html("div"),
    );
  }
}
