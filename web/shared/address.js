// Keeps a page's state after the # of its address.

/** Older Safari allows 100 changes in 30 s. This lets through a burst, and then two a second. */
const BURST = 30;
const REFILL_MS = 500;

let nextFreeTime = 0;
let lateWrite = 0;

/** @typedef {Record<string, string | number | null | undefined>} Fields */

export const readAddress = () => new URLSearchParams(location.hash.slice(1));

/** @param {Fields} fields */
export function addressOf(fields) {
  const given = Object.entries(fields).filter(([, value]) => value !== undefined && value !== null);
  return `#${new URLSearchParams(given.map(([key, value]) => [key, `${value}`]))}`;
}

/**
 * Makes no new entry in the history.
 * @param {Fields} fields
 */
export function keepInAddress(fields) {
  const before = location.hash;
  const write = () => {
    // The reader may have gone elsewhere during the wait.
    if (location.hash !== before) return;
    nextFreeTime = Math.max(nextFreeTime, performance.now()) + REFILL_MS;
    try {
      history.replaceState(history.state, "", addressOf(fields));
    } catch {
      // Changes of screen count towards Safari's limit too.
      lateWrite = window.setTimeout(write, REFILL_MS);
    }
  };
  const wait = nextFreeTime - BURST * REFILL_MS - performance.now();
  clearTimeout(lateWrite);
  if (wait > 0) lateWrite = window.setTimeout(write, wait);
  else write();
}

/**
 * A field as a whole number from `least` to `most`.
 * @param {string | null} field
 * @param {number} least
 * @param {number} most
 */
export const numberIn = (field, least, most) =>
  Math.max(least, Math.min(Math.trunc(Number(field)) || 0, most));
