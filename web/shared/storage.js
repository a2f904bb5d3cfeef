// Small values in the browser's web storage. It may refuse, and the pages work without it.

const STORAGE_PREFIX = "solve:";

/** @typedef {"localStorage" | "sessionStorage"} StorageArea */

/**
 * @template T
 * @param {string} key
 * @param {T} otherwise
 * @param {StorageArea} [area]
 * @returns {T}
 */
export function recall(key, otherwise, area = "localStorage") {
  try {
    return JSON.parse(window[area].getItem(STORAGE_PREFIX + key) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/**
 * @param {string} key
 * @param {unknown} value `null` removes it
 * @param {StorageArea} [area]
 */
export function remember(key, value, area = "localStorage") {
  try {
    if (value === null) window[area].removeItem(STORAGE_PREFIX + key);
    else window[area].setItem(STORAGE_PREFIX + key, JSON.stringify(value));
  } catch {
    // It is full, or turned off.
  }
}

/**
 * The keys in local storage that start with `prefix`.
 * @param {string} prefix
 */
export function rememberedKeys(prefix) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(STORAGE_PREFIX + prefix));
    return keys.map((key) => key.slice(STORAGE_PREFIX.length));
  } catch {
    return [];
  }
}
