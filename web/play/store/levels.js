// The person's own collections: My levels, and those that they have opened or copied.
//
// A level that is edited gets a record of its own, which overrides its entry in the collection. So
// a stroke in the editor does not rewrite a collection of megabytes.

import { read, readAll, write } from "./records.js";

export const MY_LEVELS = "my-levels";

/** @typedef {() => void} Undo */

/** @param {string} id */
export const collectionKey = (id) => `collection:${id}`;
/** @param {string} id */
const levelKey = (id) => `level:${id}`;

/** `crypto.randomUUID` is missing over plain HTTP, which is how a phone reaches `solve play`. */
export const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/** @type {Collection} */
export const NO_LEVELS = { id: MY_LEVELS, name: MY_LEVELS, added: 0, isOwn: true, puzzles: [] };

/** @param {string} id */
function stored(id) {
  const collection = /** @type {Collection | undefined} */ (read(collectionKey(id)));
  return collection ?? (id === MY_LEVELS ? NO_LEVELS : undefined);
}

/** @param {Level} level */
const edited = (level) => /** @type {Level} */ (read(levelKey(level.id)) ?? level);

/** @type {(collection: Collection) => Collection} */
const withEdits = (collection) => ({ ...collection, puzzles: collection.puzzles.map(edited) });

export const myLevels = () => withEdits(stored(MY_LEVELS) ?? NO_LEVELS);

/** My levels, and then the others from the oldest. */
export function ownCollections() {
  const all = /** @type {Collection[]} */ (readAll(collectionKey("")));
  const others = all.filter(({ id }) => id !== MY_LEVELS).sort((a, b) => a.added - b.added);
  return [myLevels(), ...others.map(withEdits)];
}

/**
 * @param {ReadCollection} contents
 * @returns {Collection}
 */
export function addCollection({ name, notes, puzzles }) {
  const id = newId();
  const levels = puzzles.map((level, index) => ({ ...level, id: `${id}-${index}` }));
  const collection = { id, name, notes, added: Date.now(), isOwn: true, puzzles: levels };
  write({ [collectionKey(id)]: collection });
  return collection;
}

/**
 * The changes that delete the records of those `levels` that were edited.
 * @param {Level[]} levels
 */
function withoutEdits(levels) {
  const keys = levels.map(({ id }) => levelKey(id)).filter(read);
  return Object.fromEntries(keys.map((key) => [key, undefined]));
}

/**
 * @param {string} id
 * @returns {Undo}
 */
export function removeCollection(id) {
  const removed = withEdits(stored(id) ?? NO_LEVELS);
  write({ [collectionKey(id)]: undefined, ...withoutEdits(removed.puzzles) });
  return () => {
    // My levels may have new ones by now.
    const puzzles = [...removed.puzzles, ...(stored(id)?.puzzles ?? [])];
    write({ [collectionKey(id)]: { ...removed, puzzles } });
  };
}

/**
 * Puts a level at `index`, whether or not the collection has it yet.
 * @param {string} id of the collection
 * @param {Level} level
 * @returns {Undo}
 */
export function placeLevel(id, level, index = Infinity) {
  const collection = stored(id);
  if (!collection) return placeLevel(MY_LEVELS, level);
  const before = collection.puzzles.findIndex((it) => it.id === level.id);
  const others = collection.puzzles.filter((it) => it.id !== level.id);
  write({ [collectionKey(id)]: { ...collection, puzzles: others.toSpliced(index, 0, level) } });
  return () => void (before < 0 ? removeLevel(id, level) : placeLevel(id, edited(level), before));
}

/**
 * @param {string} id of the collection
 * @param {Level} level
 * @returns {Undo}
 */
export function removeLevel(id, level) {
  const [collection, removed] = [stored(id), edited(level)];
  const index = collection?.puzzles.findIndex((it) => it.id === level.id) ?? -1;
  if (!collection || index < 0) return () => {};
  const puzzles = collection.puzzles.toSpliced(index, 1);
  write({ [collectionKey(id)]: { ...collection, puzzles }, ...withoutEdits([level]) });
  return () => void placeLevel(id, removed, index);
}

/** @type {(level: Level, changes: Partial<Level>) => void} */
export const changeLevel = (level, changes) => saveLevel({ ...edited(level), ...changes });

/**
 * Replaces the level that has the same id.
 * @param {Level} level
 */
export const saveLevel = (level) => write({ [levelKey(level.id)]: level });
