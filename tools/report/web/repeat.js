// What the run was made from, and the command that repeats it.

import { commandBox } from "../../scene/web/command_box.js";
import { figureList, html, saveFile } from "../../scene/web/dom.js";
import { bytesOf } from "../../scene/web/dots.js";
import { resultSection } from "../../scene/web/sections.js";
import { resultTable } from "../../scene/web/tables.js";
import { counted, grouped, momentText } from "../../scene/web/words.js";

/** @typedef {InputFile & {role: string}} ListedFile */

/**
 * A file that several versions read is listed again only if it had changed.
 * @param {RunData} data
 * @returns {ListedFile[]}
 */
function listedFiles({ inputs: { versions, names, snapshot }, scene }) {
  const files = versions.flatMap(({ seconds, scenario, files }, i) => {
    const when = versions.length > 1 ? `, from ${momentText(seconds, scene.startTime, 1)}` : "";
    const before = versions[i - 1]?.files ?? [];
    const fresh = files.filter(
      ({ name, sha256 }) => !before.some((old) => old.name === name && old.sha256 === sha256),
    );
    return [
      { ...scenario, name: names[i], role: `Scenario${when}` },
      ...fresh.reverse().map((file) => ({ ...file, role: `Read by it${i > 0 ? when : ""}` })),
    ];
  });
  return snapshot ? [...files, { ...snapshot, role: "Snapshot resumed" }] : files;
}

/** @param {ListedFile} file */
function downloadButton({ name, text }) {
  if (text === undefined) return "";
  const button = html("button", {}, "Download");
  button.addEventListener("click", () => saveFile(name, bytesOf(text)));
  return button;
}

/** @param {ListedFile[]} files */
function fileTable(files) {
  return resultTable(
    ["File", "Is", "Bytes", "SHA-256", ""],
    { rows: files, count: files.length },
    (file) => [
      file.name,
      file.role,
      file.bytes === undefined ? "–" : grouped(file.bytes),
      file.sha256 ? html("code", {}, file.sha256) : "Not known",
      downloadButton(file),
    ],
  );
}

/**
 * @param {Inputs} inputs
 * @param {ListedFile[]} files
 */
function repeatCautions({ versions, edits, command, hasMovedFiles, lacksWarmup }, files) {
  const unlisted = Math.max(...versions.map(({ files, fileCount }) => fileCount - files.length));
  const hashesOf = (/** @type {InputFile[]} */ list) => list.map(({ sha256 }) => sha256);
  const changesFiles = versions.some(({ files: read }, i) =>
    read.some(({ name, sha256 }) => {
      const earlier = versions
        .slice(0, i)
        .flatMap(({ files }) => files.filter((old) => old.name === name));
      return earlier.length > 0 && !hashesOf(earlier).includes(sha256);
    }),
  );
  const edited = `The scenario was edited ${counted(edits, "time")} as it ran`;
  return [
    edits > 0 && command && `${edited}, so there is a command for each version. Download them all.`,
    !command && `${edited}, which is too often to record a command.`,
    changesFiles &&
      "A file that the scenario reads was edited too. Run the commands one at a time, each with that file as it then was.",
    hasMovedFiles &&
      "A value of --set named a folder, which is left out. Put its files beside the scenario.",
    lacksWarmup &&
      "The first command stops within the warm-up, so it has no --warmup. That changes the tables, but not the digest.",
    files.some(({ sha256 }) => !sha256) &&
      "A file has no hash if it was a pipe, or changed just after it was read.",
    files.some(({ namesFolder }) => namesFolder) &&
      "The scenario's text is left out, as it names a file by its whole path.",
    unlisted > 0 && `It read ${counted(unlisted, "more file")}.`,
  ].map((text) => text && html("p", { class: "note" }, text));
}

/** @param {RunData} data */
export function repeatSection(data) {
  const { version, seed, command } = data.inputs;
  const files = listedFiles(data);
  return resultSection(
    "repeat",
    "Repeat this run",
    "Run this in the folder that has the scenario. With the same files it prints the same digest, on any number of threads.",
    command && commandBox(command),
    figureList([
      ["Throng", version],
      ["Seed", seed],
      ["Digest", data.summary.digest],
    ]),
    fileTable(files),
    ...repeatCautions(data.inputs, files),
  );
}
