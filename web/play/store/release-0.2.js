// Reads what release 0.2.0 left in local storage, as records of the store. It is never changed.

import { recall, rememberedKeys } from "../../shared/storage.js";
import { draftIn, fresh, MODES } from "../editor/draft.js";
import { withDraft } from "../editor/drawing.js";
import { gameKey, NO_GAME } from "./games.js";
import { collectionKey, MY_LEVELS, NO_LEVELS } from "./levels.js";

/** @type {Kind[]} */
const KINDS = ["sokoban", "klotski"];

/** @type {(kind: Kind) => [string, SavedGame][]} */
const games = (kind) =>
  rememberedKeys(`${kind}:`).map((key) => {
    const { moves = "", solution } = recall(key, /** @type {Record<string, string>} */ ({}));
    const puzzle = { kind, text: key.slice(kind.length + 1) };
    return [gameKey(puzzle), { ...NO_GAME, moves, solutions: solution ? [solution] : [] }];
  });

/** @returns {[string, Collection][]} */
function collections() {
  const opened = recall("opened", /** @type {(ReadCollection & { kind: Kind })[]} */ ([]));
  return opened.map(({ name, kind, puzzles }, index) => {
    const id = `0.2-${name}`;
    const levels = puzzles.map((level, at) => ({ ...level, kind, id: `${id}/${at}` }));
    return [collectionKey(id), { id, name, added: index + 1, isOwn: true, puzzles: levels }];
  });
}

/**
 * It kept one drawing for each mode, and a blank one for a mode that was only looked at.
 * @returns {Level[]}
 */
const drawings = () =>
  MODES.flatMap((mode) => {
    const draft = draftIn(new URLSearchParams(recall(`draft:${mode}`, "")));
    if (!draft || JSON.stringify(draft) === JSON.stringify(fresh(mode))) return [];
    const drawn = mode === recall("mode", /** @type {string} */ ("")) ? 2 : 1;
    return { ...withDraft({ id: `0.2/${mode}`, title: null }, draft), drawn };
  });

/** @returns {Map<string, unknown>} */
export function inheritedRecords() {
  /** @type {[string, unknown]} */
  const myLevels = [collectionKey(MY_LEVELS), { ...NO_LEVELS, puzzles: drawings() }];
  return new Map([myLevels, ...collections(), ...KINDS.flatMap(games)]);
}
