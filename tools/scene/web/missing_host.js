// Says why little happens in a scenario that runs without its host, or that has no agents.

import { html } from "./dom.js";
import { sentence } from "./words.js";

/**
 * @param {MissingHost} missing
 * @param {string} cure How this page's reader can bring in agents.
 */
export function hostParagraphs({ host, hasNoAgents, warnings }, cure) {
  if (!host && warnings.length === 0) {
    return [html("strong", {}, "This scenario brings in no agents"), html("p", {}, cure)];
  }
  const what = "A host is a program that runs a scenario through the library, and adds to it.";
  return [
    html("strong", {}, "This scenario is written for a host"),
    html("p", {}, what, hasNoAgents && " By itself this one brings in no agents."),
    host && html("p", {}, "Its host: ", html("bdi", {}, html("code", {}, host))),
    ...warnings.map((warning) => html("p", { class: "note" }, sentence(warning))),
  ];
}
