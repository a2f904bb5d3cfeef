// Files to download.

import { h } from "../shared/dom.js";
import { exported } from "./calls.js";
import { nameOf } from "./collections.js";
import { savedGame } from "./store/games.js";

/** A collection is written in batches of about this many characters, well within a request. */
const BATCH_LENGTH = 1 << 19;

/** @type {Record<Kind, string>} */
export const EXTENSIONS = { sokoban: "sok", klotski: "klo" };

/**
 * @param {Blob} blob
 * @param {string} download the file's name
 */
export function saveFile(blob, download) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Level[]} levels */
function batchesOf(levels) {
  /** @type {ExportedLevel[][]} */
  const batches = [];
  let length = Infinity;
  for (const { kind, text, source = "", title, notes } of levels) {
    // Release 0.2.0 did not keep the board of an invalid level.
    if (!text && !source) continue;
    const puzzle = { kind, text: text ?? source };
    const level = { puzzle, title, notes, moves: savedGame(puzzle).solutions[0] };
    if (length > BATCH_LENGTH) {
      batches.push([]);
      length = 0;
    }
    batches[batches.length - 1].push(level);
    length += JSON.stringify(level).length;
  }
  return batches;
}

/**
 * One file for each kind of puzzle that it has, with the player's best solutions.
 * @param {Collection} collection
 */
export async function downloadCollection(collection) {
  const stem = nameOf(collection).replace(/\.(sok|xsb|slc|klo|txt)\b/i, "");
  for (const [kind, extension] of Object.entries(EXTENSIONS)) {
    /** @type {Blob[]} */
    const parts = [];
    for (const levels of batchesOf(collection.puzzles.filter((level) => level.kind === kind))) {
      const notes = parts.length === 0 && kind === "sokoban" ? collection.notes : undefined;
      parts.push(await exported({ format: "collection", levels, notes }));
    }
    const file = new Blob(parts, { type: "application/octet-stream" });
    if (parts.length > 0) saveFile(file, `${stem}.${extension}`);
  }
}
