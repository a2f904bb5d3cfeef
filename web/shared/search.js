// Finds levels by name or number.

import { h } from "./dom.js";
import { say } from "./words.js";

/** @param {(query: string) => void} onQuery */
export function levelSearch(onQuery) {
  const label = say("search-levels");
  const field = h("input", { type: "search", ariaLabel: label, placeholder: label });
  field.oninput = () => onQuery(field.value);
  return field;
}

/**
 * Each word of the query has to be the level's number, or a part of its title.
 * @param {string} query
 * @param {number} number
 * @param {string} title
 */
export function matchesQuery(query, number, title) {
  const words = query.toLowerCase().split(/\s+/);
  return words.every((word) => word === `${number}` || title.toLowerCase().includes(word));
}
