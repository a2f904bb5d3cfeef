// The player's counts, beside the best that are known and their own best.

import { fill, h } from "../../shared/dom.js";
import { lengthOf, metricsOf, readMoves } from "../../shared/moves.js";
import { language, say } from "../../shared/words.js";

/**
 * @param {import("../../shared/player.js").Player} player
 * @param {import("./solutions.js").Solutions} solutions
 * @param {import("./progress.js").Progress} progress
 */
export function counts(player, solutions, progress) {
  const { board } = player;
  const element = h("div", "counts");
  /** @type {(metric: Metric, own: Step[][]) => Child} */
  const count = (metric, own) => {
    const best = solutions.best.get(metric);
    const known = best && say(best.isProved ? "best-proved" : "best-known", { count: best.length });
    const record = Math.min(...own.map((steps) => lengthOf(board, steps, metric)));
    return h(
      "p",
      `count ${metric}`,
      h("b", {}, lengthOf(board, player.played(), metric).toLocaleString(language)),
      h("span", {}, say(`metric-${metric}`)),
      h("small", "known", known),
      h("small", "own", own.length > 0 && say("best-own", { count: record })),
    );
  };
  const update = () => {
    const own = progress.saved.solutions.map((moves) => readMoves(solutions.start, moves));
    fill(
      element,
      metricsOf(board).map((metric) => count(metric, own)),
    );
  };
  return { element, update };
}
