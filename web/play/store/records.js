// The one store of games, drawings and collections. It is held in memory, saved in IndexedDB, and
// the same in every tab. Only something that the person does may call `write`.

import { recall, remember, rememberedKeys } from "../../shared/storage.js";
import { createStore, update, values } from "../../vendor/idb-keyval.js";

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
/** @type {Map<string, number>} The time of each change that is so far only in memory. */
const atRisk = new Map();
let isReadable = false;

/**
 * Takes in those that are newer than what is held, and tells the listeners if there are any.
 * @param {StoredRecord[]} incoming
 */
function merge(incoming) {
  let isChanged = false;
  for (const record of incoming) {
    if (record.time <= (records.get(record.key)?.time ?? -1)) continue;
    records.set(record.key, record);
    isChanged = true;
  }
  if (isChanged) events.dispatchEvent(new Event("change"));
}

/** @type {(key: string) => number} */
const journalTime = (key) => recall(JOURNAL + key, { time: -1 }).time;

/** @param {StoredRecord} record */
async function save(record) {
  const { key, time } = record;
  if (journalTime(key) < time) atRisk.set(key, time);
  try {
    // What could not be read must not be overwritten either.
    if (!isReadable) throw new Error("the database could not be read");
    await update(key, (old) => (old?.time > time ? old : record), database);
  } catch {
    if (atRisk.has(key)) events.dispatchEvent(new Event("failure"));
    return;
  }
  if (journalTime(key) <= time) remember(JOURNAL + key, null);
  if ((atRisk.get(key) ?? Infinity) <= time) atRisk.delete(key);
}

async function load() {
  /** @type {StoredRecord[]} */
  const journal = rememberedKeys(JOURNAL).flatMap((key) => recall(key, []));
  const saved = await values(database).catch(() => undefined);
  isReadable = saved !== undefined;
  merge([...(saved ?? []), ...journal]);
  // These are changes that a tab made just before it closed.
  for (const record of journal) save(record);
}

/**
 * Has to be awaited before anything is read.
 * @param {Map<string, unknown>} inherited what an earlier release stored, which any change overrides
 */
export function openStore(inherited) {
  merge([...inherited].map(([key, value]) => ({ key, time: 0, value })));
  otherTabs.onmessage = ({ data }) => merge(data);
  // A page that Back restores from the browser's cache has missed the other tabs' messages.
  addEventListener("pageshow", ({ persisted }) => persisted && load());
  addEventListener("beforeunload", (event) => atRisk.size > 0 && event.preventDefault());
  return load();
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
    const isJournalled = isReadable && JSON.stringify(record).length <= MAX_JOURNAL_LENGTH;
    if (isJournalled) remember(JOURNAL + record.key, record);
    save(record);
  }
  if (isReadable) otherTabs.postMessage(stamped);
  merge(stamped);
}

/**
 * @param {"change" | "failure"} kind a change in any tab, or one of this tab's that was not kept
 * @param {() => void} listener
 * @param {AbortSignal} [signal] ends it
 */
export const onStore = (kind, listener, signal) =>
  events.addEventListener(kind, listener, { signal });
