// A scenario's text, and changes to it that touch nothing but the value in hand. Comments, layout,
// anchors and `for` loops all stay as they were written.

import { bytesOf } from "../../scene/web/dots.js";

/** @typedef {{start: number, end: number, text: string}} Splice */
/** @typedef {{key: YamlNode, value: YamlNode}} Pair */

/**
 * @param {YamlNode | undefined} map
 * @returns {Pair[]}
 */
export function pairsOf(map) {
  const nodes = map?.kind === "map" ? (map.children ?? []) : [];
  return nodes.flatMap((key, i) => (i % 2 === 0 ? [{ key, value: nodes[i + 1] }] : []));
}

/** @param {string | undefined} name */
export function folded(name) {
  return name?.normalize().trim().toLowerCase() ?? "";
}

/**
 * @param {YamlNode | undefined} map
 * @param {string} name
 */
export function findPair(map, name) {
  return pairsOf(map).find(({ key }) => folded(key.value) === folded(name));
}

/** @param {YamlNode} node */
function isBlock(node) {
  return node.bracketed === false;
}

/** @param {string} typed */
function isInlineYaml(typed) {
  return /^[[{*]|^"([^"\\]|\\.)*"$/.test(typed);
}

export class Draft {
  /** @param {Source} source */
  constructor(source) {
    this.source = source;
    this.root = source.root;
    this.text = new TextDecoder(source.encoding).decode(bytesOf(source.bytes));
    /** The nodes' places count these, and not a string's UTF-16 units. */
    this.characters = [...this.text];
    this.newline = this.text.includes("\r\n") ? "\r\n" : "\n";
    this.isJson = this.root.bracketed && this.characters[pairsOf(this.root)[0].key.start] === '"';
  }

  /**
   * @param {number} start
   * @param {number} end
   */
  slice(start, end) {
    return this.characters.slice(start, end).join("");
  }

  /** @param {number} place */
  columnOf(place) {
    return place === 0 ? 0 : place - this.characters.lastIndexOf("\n", place - 1) - 1;
  }

  /** @param {number} place */
  endOfLine(place) {
    let end = place;
    while (!"\r\n".includes(this.characters[end] ?? "\n")) end++;
    return end;
  }

  /** @param {YamlNode} node Its anchor, with the space and comments that follow. */
  anchorOf(node) {
    if (this.characters[node.start] !== "&") return "";
    return /^&[\w-]+(\s|#.*)*/.exec(this.slice(node.start, node.end))?.[0] ?? "";
  }

  /** @param {YamlNode} node */
  startOf(node) {
    return node.start + [...this.anchorOf(node)].length;
  }

  /**
   * The parser has a block run on over the blank lines and comments after it.
   * @param {YamlNode} node
   * @returns {number}
   */
  endOf(node) {
    const last = isBlock(node) && node.children?.at(-1);
    if (last) return this.endOf(last);
    let end = node.end;
    while (end > node.start && /\s/.test(this.characters[end - 1])) end--;
    return end;
  }

  /** @param {YamlNode} node As a field shows it: text as it reads, and the rest as YAML. */
  shown(node) {
    if (node.value !== undefined) return node.value.trim();
    const start = this.startOf(node);
    const indent = new RegExp(`\\r?\\n {0,${this.columnOf(start)}}`, "g");
    return this.slice(start, this.endOf(node)).replace(indent, "\n");
  }

  /**
   * Quotes text that YAML would otherwise read as something else.
   * @param {string} text
   * @param {boolean | undefined} bracketed
   */
  spell(text, bracketed) {
    const isPlain =
      !this.isJson &&
      /^-?[\p{L}\p{N}<_.(]/u.test(text) &&
      !/:(\s|$)|\s#|[\p{C}\p{Zl}\p{Zp}]/u.test(text) &&
      !(bracketed && /[,:?[\]{}]/.test(text));
    return isPlain ? text : JSON.stringify(text);
  }

  /**
   * @param {string} typed Text, or YAML if it starts like a list, a map, an alias or a quotation.
   * @param {boolean | undefined} bracketed
   */
  spellValue(typed, bracketed) {
    return isInlineYaml(typed) ? typed : this.spell(typed, bracketed);
  }

  /**
   * A node on one line, as it could stand within brackets.
   * @param {YamlNode} node
   * @returns {string}
   */
  inline(node) {
    if (node.value !== undefined) return this.spell(node.value.trim(), true);
    if (node.kind === "alias") return this.slice(node.start, node.end);
    const parts =
      node.kind === "list"
        ? (node.children ?? []).map((item) => this.inline(item))
        : pairsOf(node).map(({ key, value }) => `${this.inline(key)}: ${this.inline(value)}`);
    return node.kind === "list" ? `[${parts.join(", ")}]` : `{${parts.join(", ")}}`;
  }

  /**
   * @param {[key: string, typed: string][]} pairs
   * @param {boolean} isBlock
   */
  mapOf(pairs, isBlock) {
    const parts = pairs.map(([key, typed]) => {
      const value =
        isBlock && typed.startsWith("- ") ? `\n${typed}` : ` ${this.spellValue(typed, !isBlock)}`;
      return `${this.spell(key, !isBlock)}:${value.replaceAll("\n", "\n  ")}`;
    });
    return isBlock ? parts.join("\n") : `{${parts.join(", ")}}`;
  }

  /**
   * @param {string} yaml
   * @param {number} column
   */
  indent(yaml, column) {
    return yaml.replaceAll("\n", this.newline + " ".repeat(column));
  }

  /**
   * @param {YamlNode} map
   * @param {Pair} pair
   * @returns {Splice}
   */
  removal(map, { key, value }) {
    const nodes = map.children ?? [];
    const at = nodes.indexOf(key);
    const end = this.endOf(value);
    if (map.bracketed) {
      if (at > 0) return { start: this.endOf(nodes[at - 1]), end, text: "" };
      return { start: key.start, end: nodes[2]?.start ?? end, text: "" };
    }
    const [lineStart, lineEnd] = [key.start - this.columnOf(key.start), this.endOfLine(end)];
    const rest = this.slice(end, lineEnd).trim();
    if (rest || this.slice(lineStart, key.start).trim()) {
      return { start: key.start, end: lineEnd, text: rest };
    }
    return this.lineRemoval(lineStart, lineEnd);
  }

  /**
   * @param {number} start Of the first line.
   * @param {number} end Of the last, before its line break.
   * @returns {Splice}
   */
  lineRemoval(start, end) {
    if (start === 0) return { start, end: end + (this.characters[end] === "\r" ? 2 : 1), text: "" };
    return { start: start - (this.characters[start - 2] === "\r" ? 2 : 1), end, text: "" };
  }

  /**
   * Gives an item of a list the value that was typed, or with none removes it.
   * @param {YamlNode} list It has some other item, if this one is to go.
   * @param {number} index
   * @param {string} typed
   * @returns {Splice}
   */
  itemChange(list, index, typed) {
    const items = list.children ?? [];
    const [item, end] = [items[index], this.endOf(items[index])];
    if (typed)
      return { start: this.startOf(item), end, text: this.spellValue(typed, list.bracketed) };
    if (list.bracketed) {
      const after = /^[ \t]*,/.exec(this.slice(end, this.endOfLine(end)))?.[0];
      const lineStart = item.start - this.columnOf(item.start);
      const isAlone = !this.slice(lineStart, item.start).trim();
      // An item on lines of its own goes with its comment, and leaves those of its neighbours.
      if (
        after &&
        isAlone &&
        /^\s*(#|$)/.test(this.slice(end + after.length, this.endOfLine(end)))
      ) {
        return this.lineRemoval(lineStart, this.endOfLine(end));
      }
      if (index === 0) return { start: item.start, end: items[1].start, text: "" };
      return { start: this.endOf(items[index - 1]), end, text: "" };
    }
    const indent = " ".repeat(this.columnOf(this.startOf(list)));
    let start = item.start - this.columnOf(item.start);
    while (start > 0 && this.slice(start, start + indent.length + 1) !== `${indent}-`) {
      start -= 1 + this.columnOf(start - 1);
    }
    return this.lineRemoval(start, this.endOfLine(end));
  }

  /**
   * Adds to the end of a list or a map.
   * @param {YamlNode} parent
   * @param {string} yaml
   * @returns {Splice}
   */
  addition(parent, yaml) {
    const last = parent.children?.at(-1);
    if (parent.bracketed) {
      const end = last ? this.endOf(last) : parent.end - 1;
      return { start: end, end, text: last ? `, ${yaml}` : yaml };
    }
    const end = this.endOfLine(this.endOf(parent));
    return { start: end, end, text: this.indent(`\n${yaml}`, this.columnOf(this.startOf(parent))) };
  }

  /**
   * Adds to the start of a list.
   * @param {YamlNode} list
   * @param {string} yaml
   * @returns {Splice}
   */
  prefix(list, yaml) {
    const first = list.children?.[0];
    if (!first) return this.addition(list, yaml);
    if (list.bracketed) return { start: first.start, end: first.start, text: `${yaml}, ` };
    const start = this.startOf(list);
    return { start, end: start, text: this.indent(`${yaml}\n`, this.columnOf(start)) };
  }

  /**
   * Gives a key the value that was typed, or with none removes it.
   * @param {YamlNode} map
   * @param {string} name
   * @param {string} typed Text, or YAML if it starts like a list, a map, an alias or a quotation.
   * @param {boolean} [isMap] What was typed is a map on lines of its own.
   * @returns {Splice[]}
   */
  assignment(map, name, typed, isMap = false) {
    const pair = findPair(map, name);
    if (!typed) return pair ? [this.removal(map, pair)] : [];
    const wasBlock = pair !== undefined && isBlock(pair.value);
    const staysMap = wasBlock && pair.value.kind === "map" && /:(\s|$)/.test(typed);
    const block = isMap || (!isInlineYaml(typed) && (typed.startsWith("- ") || staysMap));
    const yaml = block ? typed : this.spellValue(typed, map.bracketed);
    const value = `${block ? "\n" : " "}${yaml}`.replaceAll("\n", "\n  ");
    if (!pair) return [this.addition(map, `${this.spell(name, map.bracketed)}:${value}`)];

    const [start, end] = [this.startOf(pair.value), this.endOf(pair.value)];
    if (block === wasBlock && start < end) {
      return [{ start, end, text: this.indent(yaml, this.columnOf(start)) }];
    }
    const anchor = /^\S+/.exec(this.anchorOf(pair.value))?.[0];
    const text = this.indent(
      `:${anchor ? ` ${anchor}` : ""}${value}`,
      this.columnOf(pair.key.start),
    );
    return [{ start: pair.key.end, end, text }];
  }

  /** @param {Splice[]} splices */
  textAfter(splices) {
    let [text, at] = ["", 0];
    for (const splice of [...splices].sort((a, b) => a.start - b.start)) {
      text += this.slice(at, splice.start) + splice.text;
      at = splice.end;
    }
    return text + this.slice(at, this.characters.length);
  }

  /** The text, with its parameters as --set has them. */
  textWithSettings() {
    const parameters = findPair(this.root, "parameters")?.value;
    if (!parameters) return this.text;
    /** @type {Map<string, Splice[]>} */
    const byName = new Map();
    for (const setting of this.source.settings) {
      const [name, ...value] = setting.split("=");
      byName.set(folded(name), this.assignment(parameters, name, value.join("=").trim()));
    }
    return this.textAfter([...byName.values()].flat());
  }

  /** @param {ThrownSwitch[]} switches All of one time. */
  eventFor(switches) {
    const areas = switches.filter(({ global }) => !global);
    const lists = {
      set: switches.filter(({ global }) => global).map(({ name, on }) => (on ? name : `-${name}`)),
      open: areas.filter(({ on }) => on).map(({ name }) => name),
      close: areas.filter(({ on }) => !on).map(({ name }) => name),
    };
    /** @param {string} text */
    const spelt = (text) => this.spell(text, true);
    const keys = Object.entries(lists)
      .filter(([, names]) => names.length > 0)
      .map(([key, names]) => `${spelt(key)}: [${names.map(spelt).join(", ")}]`);
    return `{${spelt("at")}: ${spelt(`${switches[0].seconds} s`)}, ${keys.join(", ")}}`;
  }

  /**
   * The text, with events that throw the same switches at the same times. Unlike a key of an area
   * or a global, an event can single out one repeat of a loop. They come first in the list, since
   * a switch is thrown before its tick's own events.
   */
  textWithSwitches() {
    const { switches } = this.source;
    if (switches.length === 0) return this.text;
    const added = [...new Set(switches.map(({ seconds }) => seconds))].map((time) =>
      this.eventFor(switches.filter(({ seconds }) => seconds === time)),
    );
    const inline = added.join(", ");
    const items = added.map((event) => `- ${event} # Switched by hand in the viewer.`).join("\n");
    const events = findPair(this.root, "events")?.value;
    return this.textAfter(
      events
        ? [this.prefix(events, events.bracketed ? inline : items)]
        : this.assignment(this.root, "events", this.root.bracketed ? `[${inline}]` : items),
    );
  }
}
