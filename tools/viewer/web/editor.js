// Editing: the form, the whole text, and the download. Each change goes to the server as a new text.

import { byId, html, patch, saveFile } from "../../scene/web/dom.js";
import { sentence } from "../../scene/web/words.js";
import { ask, messageOf, Refusal } from "./api.js";
import { Draft } from "./draft.js";
import { Form } from "./form.js";

export class Editor {
  /** @type {Draft | undefined} */
  draft;
  /** Each job starts once the last is over, so that no change is made to a stale text. */
  lastJob = Promise.resolve();
  form = new Form((change) => this.submit((draft) => draft.textAfter(change(draft))));
  textArea = byId("text", HTMLTextAreaElement);
  verdict = byId("text-verdict", HTMLElement);
  /** What the text area held before anyone typed in it. */
  pristine = "";

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
    byId("apply-text", HTMLElement).addEventListener("click", () => this.applyText());
    byId("revert-text", HTMLElement).addEventListener("click", () => this.revertText());
    this.textArea.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
      if (key === "Enter" && (ctrlKey || metaKey)) this.applyText();
    });
    addEventListener("beforeunload", (event) => {
      if (this.hasUnsavedEdits()) event.preventDefault();
    });
  }

  /** Whether anything has been typed and not applied, or applied and not downloaded. */
  hasUnsavedEdits() {
    const isTyping = this.textArea.value !== this.pristine || this.form.hasUnappliedText();
    return isTyping || this.draft?.source.unsaved;
  }

  /** @param {() => Promise<void>} job */
  inTurn(job) {
    const done = this.lastJob.then(job);
    this.lastJob = done.catch(() => {});
    return done;
  }

  /** @returns {Promise<Draft>} */
  async fetchDraft() {
    const draft = new Draft(await ask("source", {}));
    const { settings, edition, warnings } = draft.source;
    if (settings.length > 0) {
      await ask("edit", { text: draft.textWithSettings(), edition, fillsInSettings: true });
      if (!draft.source.unsaved) await ask("saved", {});
      return this.fetchDraft();
    }
    this.draft = draft;
    this.form.show(draft);
    if (this.textArea.value === this.pristine && !this.isBasedOn(draft)) this.revertText();
    const notes = warnings.map(({ line, message }) =>
      html("p", { class: "warning" }, `Line ${line}: ${sentence(message)}`),
    );
    patch(byId("warnings", HTMLElement), ...notes);
    return draft;
  }

  /** Catches up with a new edition. */
  async refresh() {
    try {
      await this.inTurn(async () => void (await this.fetchDraft()));
    } catch (failure) {
      patch(byId("warnings", HTMLElement), html("p", { class: "warning" }, messageOf(failure)));
    }
  }

  /** @param {(draft: Draft) => string} change */
  submit(change) {
    return this.inTurn(async () => {
      const draft = this.draft ?? (await this.fetchDraft());
      await ask("edit", { text: change(draft), edition: draft.source.edition });
      await this.fetchDraft();
      this.onChange();
    });
  }

  /** @param {Draft} draft Whether typing in the text area began from this text. */
  isBasedOn(draft) {
    return draft.text.replaceAll("\r\n", "\n") === this.pristine;
  }

  revertText() {
    this.textArea.value = this.draft?.text ?? "";
    this.pristine = this.textArea.value;
    this.verdict.textContent = "";
  }

  async applyText() {
    const typed = this.textArea.value;
    try {
      await this.submit((draft) => {
        if (!this.isBasedOn(draft)) {
          throw new Error("The scenario has changed since you began typing. Revert to see it.");
        }
        return typed.replaceAll("\n", draft.newline);
      });
      this.pristine = typed;
      this.verdict.className = "verdict";
      this.verdict.textContent = "Applied.";
    } catch (failure) {
      const line = failure instanceof Refusal ? failure.line : 0;
      this.verdict.className = "verdict error";
      this.verdict.textContent = (line > 0 ? `Line ${line}: ` : "") + messageOf(failure);
      if (line > 0) this.selectLine(line);
    }
  }

  /** @param {number} line */
  selectLine(line) {
    const lines = this.textArea.value.split("\n").slice(0, line);
    const end = lines.join("\n").length;
    const lineHeight = Number.parseFloat(getComputedStyle(this.textArea).lineHeight);
    this.textArea.focus();
    this.textArea.setSelectionRange(end - (lines.at(-1)?.length ?? 0), end);
    this.textArea.scrollTop = line * lineHeight - this.textArea.clientHeight / 2;
  }

  /** @param {string} file Once the viewer has stopped, the last text that it gave is saved. */
  download(file) {
    return this.inTurn(async () => {
      const draft = await this.fetchDraft().catch((failure) => {
        if (!this.draft) throw failure;
        return this.draft;
      });
      saveFile(file.replace(/(-edited)?(\.\w+)?$/, "-edited$2"), draft.textWithSwitches());
      draft.source.unsaved = false;
      await ask("saved", {});
    });
  }
}
