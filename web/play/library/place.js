// Where a tab stands in each collection's list, so that it comes back to the same cards.

import { numberIn } from "../../shared/address.js";
import { matchesQuery } from "../../shared/search.js";
import { recall, remember } from "../../shared/storage.js";
import { titleOf } from "../collections.js";

export const PAGE_SIZE = 60;

/** @typedef {{ set: string, query: string, page: number, isArranging: boolean }} Place */

/** @param {Place} place */
export const placeFields = ({ set, query, page, isArranging }) => ({
  set,
  search: query || null,
  page: page > 1 ? page : null,
  arrange: isArranging ? "" : null,
});

/** @type {(set: string) => Place & { scroll: number }} */
const lastPlace = (set) =>
  recall(
    `place:${set}`,
    { set, query: "", page: 1, isArranging: false, scroll: 0 },
    "sessionStorage",
  );

/** @param {Place} place */
export const notePlace = (place) =>
  remember(`place:${place.set}`, { ...place, scroll: scrollY }, "sessionStorage");

/**
 * How far the same cards were scrolled when they were left.
 * @param {Place} place
 */
export function scrollOf({ set, query, page }) {
  const last = lastPlace(set);
  return last.query === query && last.page === page ? last.scroll : 0;
}

/**
 * The levels that a search finds.
 * @param {Collection} collection
 * @param {string} query
 * @returns {Home[]}
 */
export function matching(collection, query) {
  const homes = collection.puzzles.map((_, index) => ({ collection, level: index + 1 }));
  return query ? homes.filter((home) => matchesQuery(query, home.level, titleOf(home))) : homes;
}

/**
 * An address with `at` comes from a level. It asks for the list as it was left, with that level in it.
 * @param {URLSearchParams} address
 * @param {Collection} collection
 * @returns {Place}
 */
export function placeIn(address, collection) {
  const { id: set } = collection;
  if (!address.has("at")) {
    const [query, page] = [address.get("search") ?? "", numberIn(address.get("page"), 1, Infinity)];
    return { set, query, page, isArranging: address.has("arrange") };
  }
  const [{ query, isArranging }, level] = [lastPlace(set), Number(address.get("at")) || 1];
  const found = matching(collection, query).findIndex((home) => home.level === level);
  const page = Math.ceil((found < 0 ? level : found + 1) / PAGE_SIZE);
  return { set, query: found < 0 ? "" : query, page, isArranging };
}
