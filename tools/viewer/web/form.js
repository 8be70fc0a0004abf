// The scenario as a form, with a section for each list and a field for each key. An item that `for`
// repeats appears once, and a change to it reaches every repeat.

import { byId, html } from "../../scene/web/dom.js";
import { Card, CardGroup, heldBy, NAMED_VALUES } from "./cards.js";
import { folded } from "./draft.js";
import { keysOf } from "./keys.js";
import { Spot } from "./spots.js";

/** @typedef {import("./draft.js").Draft} Draft */
/** @typedef {import("./fields.js").Submit} Submit */
/** @typedef {{key: string, group: CardGroup, element: HTMLElement}} FormSection */

/**
 * Whether an item is, or repeats to make, the thing of this name. Slots match anything.
 * @param {Card} card
 * @param {string} name
 */
function defines({ title }, name) {
  const parts = title.split(/<[^<>]*>/).map((part) => part.replace(/[^\p{L}\p{N}]/gu, "."));
  return new RegExp(`^${parts.join(".+")}$`, "iu").test(name);
}

/**
 * A section for each key that holds things. The floor's own lists follow it.
 * @param {Spot} spot
 * @param {string} noun
 * @param {Submit} submit
 * @returns {FormSection[]}
 */
function formSections(spot, noun, submit) {
  return keysOf(noun).flatMap((key) => {
    const held = heldBy(noun, key);
    if (!held) return [];
    const title = held.isList || NAMED_VALUES.has(key) ? `All ${key}` : `The ${key}`;
    const group = new CardGroup(spot.child(key), held, submit, title);
    const name = (spot.parent ? `${spot.step}: ${key}` : key).replaceAll("_", " ");
    const heading = html("div", { class: "row spread" }, html("h2", {}, name), group.adder.button);
    const element = html(
      "section",
      { "data-section": key },
      heading,
      group.adder.form,
      group.cardList,
    );
    const within = group.spot.isFloor() ? formSections(group.spot, held.noun, submit) : [];
    return [{ key, group, element }, ...within];
  });
}

export class Form {
  filter = byId("filter", HTMLInputElement);
  /** @type {Draft | undefined} */
  draft;

  /** @param {Submit} submit */
  constructor(submit) {
    this.settings = new Card(new Spot(), "a scenario", submit);
    this.sections = formSections(this.settings.spot, "a scenario", submit);
    this.filter.addEventListener("input", () => this.applyFilter());
  }

  /** @param {Draft} draft */
  show(draft) {
    if (!this.draft) {
      const sections = this.sections.map(({ element }) => element);
      byId("form", HTMLElement).append(this.settings.element, ...sections);
    }
    this.draft = draft;
    this.settings.show(draft, "Settings");
    for (const { group } of this.sections) group.show(draft);
    this.applyFilter();
  }

  hasUnappliedText() {
    const parts = [this.settings, ...this.sections.map(({ group }) => group)];
    return parts.some((part) => part.hasUnappliedText());
  }

  /** It finds items by their names, and sections by theirs. What has the focus is never hidden. */
  applyFilter() {
    const wanted = folded(this.filter.value);
    /** @type {(text: string, element: HTMLElement) => boolean} */
    const isFound = (text, element) =>
      folded(text).includes(wanted) || element.contains(document.activeElement);
    this.settings.element.hidden = !isFound(this.settings.title, this.settings.element);
    for (const { key, group, element } of this.sections) {
      const isWanted = isFound(key.replaceAll("_", " "), group.adder.form) || key === wanted;
      for (const card of group.cards) {
        card.element.hidden = !(
          isWanted ||
          isFound(card.title, card.element) ||
          defines(card, wanted)
        );
      }
      const hasHolder = this.draft && group.spot.parent?.node(this.draft);
      element.hidden =
        !hasHolder || !(isWanted || group.cards.some((card) => !card.element.hidden));
    }
  }

  /**
   * @param {string} section
   * @param {string} name
   */
  reveal(section, name) {
    this.filter.value = "";
    this.applyFilter();
    const all = this.sections.find(({ key }) => key === section)?.group.cards ?? [];
    const cards = all.filter((card) => defines(card, name));
    (cards.find(({ title }) => title === name) ?? cards[0])?.reveal();
  }
}
