// One thing in the scenario as a card of fields, and a key's things as a group of cards.

import { html, patch } from "../../scene/web/dom.js";
import { findPair, folded, pairsOf } from "./draft.js";
import { Adder, Field, hintFor, Verdict } from "./fields.js";
import { isRequired, KEY_FORMS, keysOf } from "./keys.js";

/** @typedef {import("./draft.js").Draft} Draft */
/** @typedef {import("./fields.js").Submit} Submit */
/** @typedef {import("./spots.js").Spot} Spot */

/** Maps whose keys are the user's own names, with what each name is. */
export const NAMED_VALUES = new Map([
  ["parameters", "a parameter"],
  ["tables", "a table"],
]);
/** The form gives each of their lists a section, in place of a field. */
const WITH_SECTIONS = ["a scenario", "a floor"];
const MOST_TITLE_LETTERS = 60;

/**
 * What a key holds, if that has keys of its own.
 * @param {string} noun
 * @param {string} key
 */
export function heldBy(noun, key) {
  const { lists = {}, maps = {} } = KEY_FORMS[noun];
  if (Object.hasOwn(lists, key)) return { noun: lists[key], isList: true };
  const one = Object.hasOwn(maps, key) ? maps[key] : noun === "a scenario" && NAMED_VALUES.get(key);
  return one ? { noun: one, isList: false } : undefined;
}

/** @param {string} noun The keys that its card has fields for. */
function fieldKeys(noun) {
  const keys = Object.hasOwn(KEY_FORMS, noun) ? keysOf(noun) : [];
  return WITH_SECTIONS.includes(noun) ? keys.filter((key) => !heldBy(noun, key)) : keys;
}

/**
 * An item with no name goes by the start of what is written.
 * @param {Draft} draft
 * @param {YamlNode} node
 */
function itemTitle(draft, node) {
  const name = findPair(node, "name")?.value.value;
  if (name) return name;
  const letters = [
    ...draft
      .shown(node)
      .replace(/^\{|\}$/g, "")
      .replace(/\s+/g, " ")
      .trim(),
  ];
  const isLong = letters.length > MOST_TITLE_LETTERS;
  return letters.slice(0, MOST_TITLE_LETTERS).join("") + (isLong ? "…" : "");
}

/** Its fields are made when it is first opened, since a scenario may have thousands of items. */
export class Card {
  title = "";
  /** @type {Map<string, {field: Field, group?: CardGroup}>} By key. */
  rows = new Map();
  heading = html("summary");
  body = html("div");
  verdict = new Verdict();
  element = html("details", {}, this.heading, this.body);
  /** @type {Draft | undefined} */
  draft;

  /**
   * @param {Spot} spot
   * @param {string} noun
   * @param {Submit} submit
   */
  constructor(spot, noun, submit) {
    this.spot = spot;
    this.noun = noun;
    this.submit = submit;
    this.element.addEventListener("toggle", () => this.fill());
    if (!spot.parent) return;
    const remove = html("button", { class: "remove" }, "Remove");
    remove.addEventListener("click", () =>
      this.verdict.on(submit((draft) => spot.assignment(draft, ""))),
    );
    this.element.append(html("div", { class: "removal" }, remove, this.verdict.element));
  }

  /**
   * @param {Draft} draft
   * @param {string} title
   */
  show(draft, title) {
    const loop = findPair(this.spot.node(draft), "for")?.value;
    this.draft = draft;
    this.title = title;
    this.element.dataset.item = title;
    this.verdict.say("", false);
    patch(this.heading, title, html("span", { class: "note" }, loop && `for ${draft.shown(loop)}`));
    this.fill();
  }

  /**
   * Those that are written come first. An item that is not a map has one field, whose key is "".
   * @param {YamlNode | undefined} node
   */
  keysFor(node) {
    if (node?.kind !== "map" && !this.spot.isFloor()) return [""];
    const written = pairsOf(node).map(({ key }) => key.value ?? "");
    if (!Object.hasOwn(KEY_FORMS, this.noun)) return written;
    const known = keysOf(this.noun);
    const offered = fieldKeys(this.noun);
    const own = written.map(folded).filter((key) => offered.includes(key) || !known.includes(key));
    return [...new Set([...own, ...offered])];
  }

  /** @param {string} key */
  addRow(key) {
    const spot = key ? this.spot.child(key) : this.spot;
    const isKnown = Object.hasOwn(KEY_FORMS, this.noun);
    const hint = isKnown ? hintFor(this.noun, key) : "";
    const field = new Field(spot, key || "text", hint, this.submit);
    const held = isKnown ? heldBy(this.noun, key) : undefined;
    const group = held && new CardGroup(spot, held, this.submit);
    const nested =
      group &&
      html("div", { class: "nested" }, group.cardList, group.adder.button, group.adder.form);
    this.body.append(html("div", {}, field.element, nested));
    this.rows.set(key, { field, group });
  }

  /** Rows stay where they are, and keep the focus, as keys are written and removed. */
  fill() {
    const { draft } = this;
    if (!draft || !(this.element.open || this.rows.size > 0)) return;
    const keys = new Set(this.keysFor(this.spot.node(draft)));
    for (const [key, { field }] of this.rows) {
      if (keys.has(key)) continue;
      this.rows.delete(key);
      field.element.parentElement?.remove();
    }
    for (const key of keys) if (!this.rows.has(key)) this.addRow(key);
    for (const { field, group } of this.rows.values()) {
      field.show(draft);
      group?.show(draft);
    }
  }

  /** @returns {boolean} */
  hasUnappliedText() {
    return [...this.rows.values()].some(
      ({ field, group }) => field.hasUnappliedText() || group?.hasUnappliedText(),
    );
  }

  reveal() {
    this.element.open = true;
    this.fill();
    this.element.scrollIntoView({ block: "start" });
    [...this.rows].find(([key]) => key !== "name" && key !== "for")?.[1].field.input.focus();
  }
}

/**
 * @param {Spot} spot
 * @param {{noun: string, isList: boolean}} held
 * @param {Submit} submit
 */
function adderFor(spot, { noun, isList }, submit) {
  if (!Object.hasOwn(KEY_FORMS, noun)) {
    return new Adder(
      noun,
      [
        ["name", "required"],
        ["value", "required"],
      ],
      (pairs) =>
        submit((draft) => {
          if (pairs.length < 2) throw new Error("Give it a name and a value.");
          return spot.keyAddition(draft, pairs[0][1], pairs[1][1]);
        }),
    );
  }
  const keys = fieldKeys(noun).sort(
    (a, b) => Number(isRequired(noun, b)) - Number(isRequired(noun, a)),
  );
  return new Adder(
    noun,
    keys.map((key) => [key, hintFor(noun, key)]),
    (pairs) =>
      submit((draft) =>
        isList ? spot.itemAddition(draft, pairs) : spot.mapAssignment(draft, pairs),
      ),
  );
}

/** The cards of a list, or the one card of a map, and the button that adds to it. */
export class CardGroup {
  /** @type {Card[]} */
  cards = [];
  cardList = html("div");

  /**
   * @param {Spot} spot
   * @param {{noun: string, isList: boolean}} held
   * @param {Submit} submit
   * @param {string} [title] For a section of the form: what to call a card that is all of its key.
   */
  constructor(spot, held, submit, title) {
    this.spot = spot;
    this.held = held;
    this.submit = submit;
    this.title = title;
    this.adder = adderFor(spot, held, submit);
  }

  /** @param {Draft} draft */
  show(draft) {
    const node = this.spot.node(draft);
    const isListed = this.held.isList && node?.kind === "list";
    // Within a card, the key's own field shows a value that is written in some other way.
    const isWhole = node && (this.title || (!this.held.isList && node.kind === "map"));
    const titles = isListed ? (node.children ?? []).map((item) => itemTitle(draft, item)) : [];
    if (!isListed && isWhole) titles.push(this.title ?? String(this.spot.step));
    this.matchCards(titles, isListed);
    for (const [i, card] of this.cards.entries()) card.show(draft, titles[i]);
    this.adder.button.hidden = !this.canAddTo(node);
  }

  /** @param {YamlNode | undefined} node Adding must not replace what is written in another way. */
  canAddTo(node) {
    if (!node || node.value === "") return true;
    if (this.held.isList)
      return node.kind === "list" || (this.spot.step === "facts" && node.kind === "text");
    if (!Object.hasOwn(KEY_FORMS, this.held.noun)) return node.kind === "map";
    return this.spot.step === "takes" && node.kind === "text";
  }

  /**
   * A card stays with the item of its title. Failing that, an item that has only been renamed keeps
   * the card at its place.
   * @param {string[]} titles
   * @param {boolean} isListed
   */
  matchCards(titles, isListed) {
    const usable = this.cards.filter(({ spot }) => (spot !== this.spot) === isListed);
    /** @type {Map<string, Card[]>} */
    const byTitle = new Map(usable.map(({ title }) => [title, []]));
    for (const card of usable) byTitle.get(card.title)?.push(card);
    const isSameLength = usable.length === titles.length;
    const staying = titles.map((title, i) => isSameLength && usable[i].title === title);
    const isRenaming = isSameLength && staying.filter((stays) => !stays).length <= 1;
    const cards = titles.map(
      (title, i) =>
        (isRenaming ? usable[i] : byTitle.get(title)?.shift()) ??
        new Card(isListed ? this.spot.child(i) : this.spot, this.held.noun, this.submit),
    );
    const kept = new Set(cards);
    for (const card of this.cards.filter((old) => !kept.has(old))) {
      if (card.spot !== this.spot) card.spot.step = -1;
      card.element.remove();
    }
    // Moving an element takes the focus from it, so only those out of place are moved.
    let next = this.cardList.firstElementChild;
    for (const [i, card] of cards.entries()) {
      if (isListed) card.spot.step = i;
      if (card.element === next) next = next.nextElementSibling;
      else this.cardList.insertBefore(card.element, next);
    }
    this.cards = cards;
  }

  hasUnappliedText() {
    return this.adder.hasUnappliedText() || this.cards.some((card) => card.hasUnappliedText());
  }
}
