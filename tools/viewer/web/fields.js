// The inputs of the form: one that edits a key in place, and a set of them for a new item.

import { html } from "../../scene/web/dom.js";
import { messageOf } from "./api.js";
import { isRequired, KEY_FORMS } from "./keys.js";

/** @typedef {import("./draft.js").Draft} Draft */
/** @typedef {import("./draft.js").Splice} Splice */
/** @typedef {import("./spots.js").Spot} Spot */
/** @typedef {(change: (draft: Draft) => Splice[]) => Promise<void>} Submit */

/**
 * A key that holds a list shows how to write one.
 * @param {string} noun
 * @param {string} key
 */
export function hintFor(noun, key) {
  const held = KEY_FORMS[noun].lists?.[key];
  if (!held) return isRequired(noun, key) ? "required" : "";
  const example = `[{${KEY_FORMS[held].keys.split(/[* ]/)[0]}: …}]`;
  return isRequired(noun, key) ? `required: ${key === "doors" ? "a number" : example}` : "";
}

/**
 * @param {string} key
 * @param {string} placeholder
 * @param {{enter: () => void, escape: () => void}} on
 */
function labelledInput(key, placeholder, on) {
  const input = html("textarea", { rows: 1, spellcheck: "false", name: key, placeholder });
  input.addEventListener("keydown", (event) => {
    if (event.key === "Escape") on.escape();
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    on.enter();
  });
  const label = html("label", {}, html("span", {}, key), input);
  return { input, element: html("div", { class: "field" }, label) };
}

/** What became of a change. */
export class Verdict {
  element = html("p", { class: "verdict", role: "status" });

  /**
   * @param {string} message
   * @param {boolean} isError
   */
  say(message, isError) {
    this.element.textContent = message;
    this.element.classList.toggle("error", isError);
  }

  /** @param {Promise<void>} change Gives whether it was applied, and says why if it was not. */
  async on(change) {
    try {
      await change;
      return true;
    } catch (failure) {
      this.say(messageOf(failure), true);
      return false;
    }
  }
}

export class Field {
  applied = "";
  verdict = new Verdict();
  /** @type {string | undefined} What is on its way to the server. */
  sent;

  /**
   * @param {Spot} spot
   * @param {string} label
   * @param {string} hint
   * @param {Submit} submit
   */
  constructor(spot, label, hint, submit) {
    this.spot = spot;
    this.submit = submit;
    const keys = { enter: () => this.apply(), escape: () => this.revert() };
    const { input, element } = labelledInput(label, hint, keys);
    this.input = input;
    this.element = element;
    element.append(this.verdict.element);
    input.addEventListener("blur", () => this.apply());
  }

  revert() {
    this.input.value = this.applied;
    this.input.setAttribute("aria-invalid", "false");
    this.verdict.say("", false);
  }

  hasUnappliedText() {
    return this.input.value !== this.applied;
  }

  /** @param {Draft} draft What has been typed and not applied is left alone. */
  show(draft) {
    const value = this.spot.node(draft);
    const isUntouched = !this.hasUnappliedText();
    this.applied = value ? draft.shown(value) : "";
    this.input.rows = this.applied.split("\n").length;
    if (isUntouched) this.input.value = this.applied;
  }

  async apply() {
    const typed = this.input.value.trim();
    if (typed === this.applied) return this.revert();
    if (typed === this.sent) return;
    this.sent = typed;
    const isApplied = await this.verdict.on(
      this.submit((draft) => this.spot.assignment(draft, typed)),
    );
    this.sent = undefined;
    if (isApplied && this.input.value.trim() === typed) this.revert();
    if (isApplied) this.verdict.say("Applied.", false);
    this.input.setAttribute("aria-invalid", String(!isApplied));
  }
}

/** A button that opens the keys of something new. They are applied together, as some need others. */
export class Adder {
  /** @type {HTMLTextAreaElement[]} */
  inputs = [];
  verdict = new Verdict();
  isSending = false;
  form = html("div", { class: "new-item", hidden: true });

  /**
   * @param {string} noun
   * @param {[key: string, hint: string][]} keys
   * @param {(pairs: import("./spots.js").TypedPairs) => Promise<void>} add
   */
  constructor(noun, keys, add) {
    this.keys = keys;
    this.add = add;
    this.button = html("button", { class: "add", "data-add": noun }, `Add ${noun}`);
    this.button.addEventListener("click", () => this.open());
  }

  open() {
    const on = { enter: () => this.apply(), escape: () => this.close() };
    const fields = this.keys.map(([key, hint]) => labelledInput(key, hint, on));
    const [add, cancel] = [
      html("button", { class: "primary" }, "Add"),
      html("button", {}, "Cancel"),
    ];
    add.addEventListener("click", on.enter);
    cancel.addEventListener("click", on.escape);
    this.inputs = fields.map(({ input }) => input);
    this.verdict.say("", false);
    const buttons = html("div", { class: "row" }, add, cancel);
    this.form.replaceChildren(
      ...fields.map(({ element }) => element),
      this.verdict.element,
      buttons,
    );
    this.form.hidden = false;
    this.button.disabled = true;
    this.inputs[0].focus();
  }

  close() {
    this.inputs = [];
    this.form.replaceChildren();
    this.form.hidden = true;
    this.button.disabled = false;
    this.button.focus({ preventScroll: true });
  }

  hasUnappliedText() {
    return this.inputs.some(({ value }) => value.trim());
  }

  async apply() {
    if (this.isSending) return;
    if (!this.hasUnappliedText()) return this.verdict.say("Fill in a key first.", true);
    const filled = this.inputs.filter(({ value }) => value.trim());
    this.isSending = true;
    const isAdded = await this.verdict.on(
      this.add(filled.map(({ name, value }) => [name, value.trim()])),
    );
    this.isSending = false;
    if (isAdded) this.close();
    else this.verdict.element.scrollIntoView({ block: "nearest" });
  }
}
