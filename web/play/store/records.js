// The one store of games, drawings and collections. It is held in memory, saved in IndexedDB, and
// the same in every tab. Only something that the person does may call `write`.

import { recall, remember, rememberedKeys } from "../../shared/storage.js";
import { createStore, setMany, values } from "../../vendor/idb-keyval.js";

/**
 * Of two records with one key, the later stands. A deleted one stays, with no value, so that an
 * older copy cannot bring it back.
 * @typedef {{ key: string, time: number, value: unknown }} StoredRecord
 */

/** Local storage is written at once, so it holds each change until IndexedDB has committed it. */
const JOURNAL = "unsaved:";
/** Local storage has a few MB in all, which one collection could fill. */
const MAX_JOURNAL_LENGTH = 1 << 20;

const database = createStore("solve", "records");
const otherTabs = new BroadcastChannel("solve");
const events = new EventTarget();
/** @type {Map<string, StoredRecord>} */
const records = new Map();

/**
 * Takes in those that are newer than what is held, and gives them.
 * @param {StoredRecord[]} incoming
 */
function merge(incoming) {
  const newer = incoming.filter(({ key, time }) => time > (records.get(key)?.time ?? -1));
  for (const record of newer) records.set(record.key, record);
  return newer;
}

/** @param {StoredRecord[]} incoming */
function mergeAndTell(incoming) {
  if (merge(incoming).length > 0) events.dispatchEvent(new Event("change"));
}

/** @returns {Promise<StoredRecord[]>} */
const saved = () => values(database).catch(() => []);

/** @type {(key: string) => StoredRecord | undefined} */
const journalled = (key) => recall(JOURNAL + key, undefined);

/** @param {StoredRecord[]} changes */
async function save(changes) {
  try {
    await setMany(
      changes.map((record) => [record.key, record]),
      database,
    );
  } catch {
    const isLost = changes.some(({ key, time }) => (journalled(key)?.time ?? -1) < time);
    if (isLost) events.dispatchEvent(new Event("failure"));
    return;
  }
  for (const { key, time } of changes) {
    if ((journalled(key)?.time ?? Infinity) <= time) remember(JOURNAL + key, null);
  }
}

/**
 * Has to be awaited before anything is read.
 * @param {Map<string, unknown>} inherited what an earlier release stored, which any change overrides
 */
export async function openStore(inherited) {
  merge([...inherited].map(([key, value]) => ({ key, time: 0, value })));
  otherTabs.onmessage = ({ data }) => mergeAndTell(data);
  // A page that Back restores from the browser's cache has missed the other tabs' messages.
  addEventListener("pageshow", ({ persisted }) => persisted && saved().then(mergeAndTell));
  /** @type {StoredRecord[]} */
  const journal = rememberedKeys(JOURNAL).flatMap((key) => recall(key, []));
  merge(await saved());
  merge(journal);
  // These are changes that a tab made just before it closed.
  if (journal.length > 0) save(journal.flatMap(({ key }) => records.get(key) ?? []));
}

/** @param {string} key */
export const read = (key) => records.get(key)?.value;

/** @param {string} prefix */
export function readAll(prefix) {
  const found = [...records.values()].filter(({ key, value }) => value && key.startsWith(prefix));
  return found.map(({ value }) => value);
}

/** @param {Record<string, unknown>} changes `undefined` deletes */
export function write(changes) {
  const stamped = Object.entries(changes).map(([key, value]) => {
    const time = Math.max(Date.now(), (records.get(key)?.time ?? 0) + 1);
    return { key, time, value };
  });
  for (const record of stamped) {
    if (JSON.stringify(record).length <= MAX_JOURNAL_LENGTH) remember(JOURNAL + record.key, record);
  }
  save(stamped);
  otherTabs.postMessage(stamped);
  mergeAndTell(stamped);
}

/**
 * @param {"change" | "failure"} kind a change in any tab, or one of this tab's that was not kept
 * @param {() => void} listener
 * @param {AbortSignal} [signal] ends it
 */
export const onStore = (kind, listener, signal) =>
  events.addEventListener(kind, listener, { signal });
