// The ways to bring in text: a box to paste it into, files, and a paste or a drop on the page.

import { addressOf } from "../../shared/address.js";
import { h } from "../../shared/dom.js";
import { takesText } from "../../shared/keys.js";
import { causeOf, say } from "../../shared/words.js";
import { editorAddress, go, homeAddress, levelAddress } from "../addresses.js";
import { read, readText } from "../calls.js";
import { keepCollection, levelAt } from "../collections.js";
import { draftOfSource } from "../editor/convert.js";
import { MY_LEVELS, myLevels, newId, ownCollections, placeLevel } from "../store/levels.js";
import { ask, boardField } from "./dialog.js";

const EXAMPLES =
  "######     BAAC     1 2 3\n#@ $.#     BAAC     4 0 6\n######     DEEF     7 5 8\n           DGHF\n           I..J";

/** @type {(one: ReadLevel, other: ReadLevel) => boolean} */
const isSameLevel = (one, other) =>
  one.text === other.text &&
  one.source === other.source &&
  one.title === other.title &&
  (one.notes ?? "") === (other.notes ?? "");

/**
 * Stores what was read, unless it is there already, and tells where its first level is. A single
 * level goes to My levels.
 * @param {ReadCollection} contents
 * @param {string} [fileName]
 * @returns {Home}
 */
export function keep({ notes = "", puzzles }, fileName) {
  if (puzzles.length === 1) {
    const title = puzzles[0].title ?? fileName ?? null;
    const level = { ...puzzles[0], id: newId(), title, notes: (puzzles[0].notes ?? "") + notes };
    const index = () => myLevels().puzzles.findIndex((it) => isSameLevel(it, level));
    if (index() < 0) placeLevel(MY_LEVELS, level);
    return { collection: myLevels(), level: index() + 1 };
  }
  const name = fileName ?? say("pasted");
  /** @param {Collection} own */
  const isSame = (own) =>
    own.name.startsWith(name) &&
    own.puzzles.length === puzzles.length &&
    own.puzzles.every((level, index) => isSameLevel(level, puzzles[index]));
  const collection = ownCollections().find(isSame) ?? keepCollection({ name, notes, puzzles });
  return { collection, level: 1 };
}

/**
 * A collection opens as a list, and a single level to be played, or mended if it is invalid.
 * @param {Home} home
 */
export function addressOfKept(home) {
  const level = levelAt(home);
  if (home.collection.id !== MY_LEVELS) return addressOf({ set: home.collection.id });
  if (level.text) return levelAddress(home);
  return draftOfSource(level) ? editorAddress(level) : homeAddress(home);
}

/**
 * What to say of a text that has no valid puzzle.
 * @param {ReadCollection} contents
 * @param {string} [fileName]
 * @returns {Notice | undefined}
 */
function complaintOf(contents, fileName) {
  if (contents.puzzles.some((level) => level.text)) return undefined;
  return {
    tone: "bad",
    text: fileName ?? say("cannot-open"),
    detail: causeOf(contents.puzzles[0].error ?? ""),
    action: { label: say("open-anyway"), act: () => go(addressOfKept(keep(contents, fileName))) },
  };
}

/**
 * A file that cannot be read costs none of the others.
 * @param {File[]} files
 * @param {import("../status.js").Status} status
 */
async function importFiles(files, status) {
  /** @type {Notice[]} */
  const complaints = [];
  let last;
  for (const file of files) {
    try {
      const contents = await read(file);
      const complaint = complaintOf(contents, file.name);
      if (complaint) complaints.push(complaint);
      else last = keep(contents, file.name);
    } catch (error) {
      complaints.push({
        tone: "bad",
        text: file.name,
        detail: /** @type {Error} */ (error).message,
      });
    }
  }
  const detail = complaints.map((it) => `${it.text}: ${it.detail}`).join("\n");
  if (complaints.length > 1) status.show({ tone: "bad", text: say("cannot-open"), detail });
  else if (complaints.length === 1) status.show(complaints[0]);
  else if (last) go(files.length > 1 ? homeAddress(last) : addressOfKept(last));
}

/**
 * Calls `take` with a text that is pasted anywhere but in a field.
 * @param {(text: string) => void} take
 * @param {AbortSignal} signal ends it
 */
export function onPaste(take, signal) {
  /** @param {ClipboardEvent} event */
  const listen = (event) => {
    if (takesText(event.target)) return;
    event.preventDefault();
    take(event.clipboardData?.getData("text") ?? "");
  };
  document.addEventListener("paste", listen, { signal });
}

/**
 * @param {import("../status.js").Status} status where a file is complained of
 * @param {AbortSignal} signal ends it
 */
export function importer(status, signal) {
  const askForText = (text = "") => {
    const field = Object.assign(boardField(say("paste"), text), { placeholder: EXAMPLES });
    /** @param {import("../status.js").Status} status */
    const submit = async (status) => {
      const contents = await readText(field.value);
      const complaint = complaintOf(contents);
      if (complaint) status.show(complaint);
      else go(addressOfKept(keep(contents)));
    };
    const fields = [h("p", "faint", say("paste-guide")), field];
    return ask({ title: say("paste"), fields, verb: say("open"), submit }, signal);
  };
  const chooser = h("input", { type: "file", multiple: true, hidden: true });
  chooser.onchange = () => {
    importFiles([...(chooser.files ?? [])], status);
    chooser.value = "";
  };

  /** @param {DragEvent} event */
  const onDrag = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (event.type === "drop") importFiles([...event.dataTransfer.files], status);
  };
  onPaste((text) => askForText(text).send(), signal);
  document.addEventListener("dragover", onDrag, { signal });
  document.addEventListener("drop", onDrag, { signal });
  return { chooser, askForText };
}
