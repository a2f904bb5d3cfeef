// The collections at hand: those that the solver has, and the person's own.

import { causeOf, hasMessage, levelName, say } from "../shared/words.js";
import { puzzleIn } from "./addresses.js";
import { boardsOf, servedCollections } from "./calls.js";
import { addCollection, ownCollections } from "./store/levels.js";

/** @type {Collection[]} */
let served = [];

export async function loadServed() {
  if (served.length > 0) return;
  served = (await servedCollections()).map((collection) => {
    const { name: id, puzzles } = collection;
    const levels = puzzles.map((level, index) => ({ ...level, id: `${id}/${index}` }));
    return { ...collection, id, added: 0, isOwn: false, puzzles: levels };
  });
}

export const allCollections = () => [...served, ...ownCollections()];

/**
 * The links of release 0.2.0 have a name where later ones have an id.
 * @param {Collection[]} collections
 * @param {string | null} set
 */
export const collectionCalled = (collections, set) =>
  collections.find(({ id }) => id === set) ?? collections.find(({ name }) => name === set);

/** @param {Collection} collection */
export const nameOf = ({ id, name }) =>
  hasMessage(`collection-${id}`) ? say(`collection-${id}`) : name;

/** @param {Home} home */
export const levelAt = ({ collection, level }) => collection.puzzles[level - 1];

/** @param {Home} home */
export function titleOf(home) {
  const builtIn = `title-${home.collection.id}-${home.level}`;
  if (hasMessage(builtIn)) return say(builtIn);
  const { title } = levelAt(home);
  return title && title !== `${home.level}` ? title : levelName(home.level);
}

/**
 * Stores a collection under a name that no other has.
 * @param {ReadCollection} contents
 */
export function keepCollection(contents) {
  const taken = new Set(allCollections().map(nameOf));
  let { name } = contents;
  for (let number = 2; taken.has(name); number++) name = `${contents.name} (${number})`;
  return addCollection({ ...contents, name });
}

/**
 * Where a board stands in a collection, which may have been rearranged since `level` was noted.
 * @param {Collection | undefined} collection
 * @param {number} level
 * @param {string | undefined} text
 * @returns {Home | undefined}
 */
function homeIn(collection, level, text) {
  if (!collection) return undefined;
  const listed = collection.puzzles[level - 1];
  if (listed && (text === undefined || listed.text === text)) return { collection, level };
  const index = text === undefined ? -1 : collection.puzzles.findIndex((it) => it.text === text);
  return index < 0 ? undefined : { collection, level: index + 1 };
}

/**
 * The puzzle that an address spells out or names.
 * @param {Visit} visit
 * @returns {Promise<Opened>}
 */
export async function openPuzzle({ address, signal }) {
  await loadServed();
  const spelt = puzzleIn(address);
  const collection = collectionCalled(allCollections(), address.get("set"));
  const home = homeIn(collection, Number(address.get("level")), spelt?.text);
  const listed = home && levelAt(home);
  const puzzle = spelt ?? (listed?.text && { kind: listed.kind, text: listed.text });
  if (!puzzle) throw new Error(listed?.error ? causeOf(listed.error) : say("no-such-level"));
  const [{ board, error }] = await boardsOf([puzzle], signal);
  if (!board) throw new Error(causeOf(error ?? ""));
  const title = home ? titleOf(home) : address.get("title") || say("untitled");
  return { puzzle, board, title, home };
}
