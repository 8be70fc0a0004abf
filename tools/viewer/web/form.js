// The scenario as a form, with a field for each key as it is written. An item that `for` repeats
// appears once, and a change to it reaches every repeat.

import { byId, html } from "../../scene/web/dom.js";
import { messageOf } from "./api.js";
import { findPair, folded, pairsOf } from "./draft.js";

/** @typedef {import("./draft.js").Draft} Draft */
/** @typedef {{section: string, index: number, title: string, loop: string, keys: string[]}} Item */
/** @typedef {(change: (draft: Draft) => string) => Promise<void>} Submit */

/**
 * The sections in the form, and the keys that each item is offered even if it lacks them.
 * @type {Record<string, string[]>}
 */
const offeredKeys = {
  actions: ["needs", "while", "gives", "awaits", "takes"],
  entries: ["goals", "states", "rate"],
  globals: ["starts", "timer"],
  areas: ["action", "capacity", "flow", "closed"],
  tasks: ["methods"],
  kinds: [],
  attributes: [],
  deciders: [],
  events: [],
  parameters: [],
};

/**
 * @param {Draft} draft
 * @param {string} section
 */
function mapsIn(draft, section) {
  const written = findPair(draft.root, section)?.value;
  return written?.kind === "map" ? [written] : (written?.children ?? []);
}

/**
 * @param {Draft} draft
 * @param {string} section
 * @returns {Item[]}
 */
function itemsIn(draft, section) {
  const isNamed = section !== "parameters";
  return mapsIn(draft, section).flatMap((map, index) => {
    if (map.kind !== "map") return [];
    const written = pairsOf(map).map(({ key }) => key.value ?? "");
    const own = isNamed ? written.map(folded).filter((key) => key !== "name") : written;
    const name = findPair(map, "name")?.value.value ?? `Item ${index + 1}`;
    const loop = findPair(map, "for")?.value;
    return {
      section,
      index,
      title: isNamed ? name : "All parameters",
      loop: loop ? `for ${draft.shown(loop)}` : "",
      keys: [...new Set([...offeredKeys[section], ...own])],
    };
  });
}

/**
 * Whether an item is, or repeats to make, the thing of this name. Slots match anything.
 * @param {Item} item
 * @param {string} name
 */
function defines({ title }, name) {
  const parts = title.split(/<[^<>]*>/).map((part) => part.replace(/[^\p{L}\p{N}]/gu, "."));
  return new RegExp(`^${parts.join(".+")}$`, "iu").test(name);
}

class Field {
  /**
   * @param {Item} item
   * @param {string} key
   * @param {Submit} submit
   */
  constructor(item, key, submit) {
    this.item = item;
    this.key = key;
    this.applied = "";
    this.input = html("textarea", { rows: 1, spellcheck: "false", name: key });
    this.verdict = html("p", { class: "verdict", role: "status" });
    this.element = html(
      "div",
      { class: "field" },
      html("label", {}, html("span", {}, key), this.input),
      this.verdict,
    );
    this.input.addEventListener("blur", () => this.apply(submit));
    this.input.addEventListener("keydown", (event) => {
      if (event.key === "Escape") this.revert();
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      this.apply(submit);
    });
  }

  /**
   * @param {string} message
   * @param {boolean} isError
   */
  say(message, isError) {
    this.verdict.textContent = message;
    this.verdict.classList.toggle("error", isError);
    this.input.setAttribute("aria-invalid", String(isError));
  }

  revert() {
    this.input.value = this.applied;
    this.say("", false);
  }

  /** @param {Draft} draft What has been typed and not applied is left alone. */
  show(draft) {
    const value = findPair(mapsIn(draft, this.item.section)[this.item.index], this.key)?.value;
    const isUntouched = this.input.value === this.applied;
    this.applied = value ? draft.shown(value) : "";
    this.input.rows = this.applied.split("\n").length;
    if (isUntouched) this.input.value = this.applied;
  }

  /** @param {Submit} submit */
  async apply(submit) {
    const typed = this.input.value.trim();
    if (typed === this.applied) return this.revert();
    try {
      await submit((draft) => {
        const map = mapsIn(draft, this.item.section)[this.item.index];
        return draft.textAfter(draft.assignment(map, this.key, typed));
      });
      if (this.input.value.trim() === typed) this.revert();
      this.say("Applied.", false);
    } catch (failure) {
      this.say(messageOf(failure), true);
    }
  }
}

export class Form {
  /** @type {{item: Item, card: HTMLDetailsElement, fields: Field[]}[]} */
  cards = [];
  layout = "";
  filter = byId("filter", HTMLInputElement);

  /** @param {Submit} submit */
  constructor(submit) {
    this.submit = submit;
    this.filter.addEventListener("input", () => this.applyFilter());
  }

  /** @param {Item} item */
  addCard(item) {
    const old = this.cards.find((other) => other.item.title === item.title);
    const fields = item.keys.map((key) => new Field(item, key, this.submit));
    const card = html(
      "details",
      { "data-item": item.title, open: old?.card.open },
      html("summary", {}, item.title, html("span", { class: "note" }, item.loop)),
      ...fields.map(({ element }) => element),
    );
    return { item, card, fields };
  }

  /** @param {Draft} draft The fields stay, and keep the focus, unless items or keys have changed. */
  show(draft) {
    const sections = Object.keys(offeredKeys);
    const items = sections.flatMap((section) => itemsIn(draft, section));
    const layout = JSON.stringify(items);
    if (layout !== this.layout) {
      this.layout = layout;
      this.cards = items.map((item) => this.addCard(item));
      const parts = sections.flatMap((section) => {
        const cards = this.cards.filter(({ item }) => item.section === section);
        if (cards.length === 0) return [];
        return html("section", {}, html("h2", {}, section), ...cards.map(({ card }) => card));
      });
      byId("form", HTMLElement).replaceChildren(...parts);
      this.applyFilter();
    }
    for (const field of this.cards.flatMap(({ fields }) => fields)) field.show(draft);
  }

  hasUnappliedText() {
    return this.cards.some(({ fields }) =>
      fields.some(({ input, applied }) => input.value !== applied),
    );
  }

  applyFilter() {
    const wanted = folded(this.filter.value);
    for (const { item, card } of this.cards) {
      card.hidden = !folded(item.title).includes(wanted) && !defines(item, wanted);
    }
  }

  /**
   * @param {string} section
   * @param {string} name
   */
  reveal(section, name) {
    this.filter.value = "";
    this.applyFilter();
    const cards = this.cards.filter(({ item }) => item.section === section && defines(item, name));
    const found = cards.find(({ item }) => item.title === name) ?? cards[0];
    if (!found) return;
    found.card.open = true;
    found.card.scrollIntoView({ block: "center" });
    found.fields[0]?.input.focus();
  }
}
