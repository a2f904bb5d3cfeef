// The list of a run's results.

import { fill, h, makeCurrent } from "../shared/dom.js";
import { levelSearch, matchesQuery } from "../shared/search.js";
import { counted, say, translated } from "../shared/words.js";

/** @type {Record<Status, string>} */
export const TONES = {
  solved: "good",
  valid: "good",
  unsolvable: "bad",
  limit: "warn",
  invalid: "bad",
  rejected: "bad",
  missing: "warn",
};

/** A shorter list is taken in at a glance. */
const MIN_SEARCHED = 12;

/** @param {Result[]} results */
function summaryOf(results) {
  const counts = Object.keys(TONES).map((status) => {
    const count = results.filter((result) => result.status === status).length;
    return count > 0 && `${count} ${say(`status-${status}`)}`;
  });
  return counts.filter(Boolean).join(" · ");
}

/**
 * @param {Result[]} results
 * @param {(index: number) => void} choose
 */
export function levelList(results, choose) {
  const rows = results.map(({ number, title, status, length }, index) =>
    h(
      "button",
      { className: `row ${TONES[status]}`, onclick: () => choose(index) },
      h("span", "number", `${number}`),
      h("span", "name", translated(title)),
      h("span", "aside", length ? counted(...length) : say(`status-${status}`)),
    ),
  );
  const files = results.map(({ file }) => file && translated(file));
  const hasManyFiles = files.some((file) => file !== files[0]);
  const fileNames = files.map(
    (file, index) => hasManyFiles && file !== files[index - 1] && h("h3", "faint", file),
  );
  const list = h("div", "list");
  fill(
    list,
    rows.flatMap((row, index) => [fileNames[index], row]),
  );
  const search = levelSearch((query) => {
    for (const [index, { number, title }] of results.entries()) {
      rows[index].hidden = !matchesQuery(query, number, translated(title));
    }
  });
  search.hidden = results.length < MIN_SEARCHED;
  const properties = { className: "card levels", ariaLabel: say("levels") };
  return {
    element: h("nav", properties, h("h2", {}, summaryOf(results)), search, list),
    /** @param {number} index */
    follow: (index) => makeCurrent(list, rows[index]),
  };
}
