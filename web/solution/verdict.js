// What the solution page says of a result.

import { captionOf } from "../shared/captions.js";
import { causeOf, translated } from "../shared/causes.js";
import { Game } from "../shared/game.js";
import { lengthOf, metricsOf } from "../shared/moves.js";
import { counted, joinedBy, language, levelName, say, withProof } from "../shared/words.js";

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

/**
 * A title that only gives the level's number is said in the reader's language.
 * @param {Result} result
 */
export const titleOf = ({ title, number }) =>
  [`${number}`, `Level ${number}`].includes(title) ? levelName(number) : title;

/**
 * Every count of a solution, with the slides of sliding blocks.
 * @param {Board} board
 * @param {Step[]} steps
 */
function countsOf(board, steps) {
  /** @param {Metric} metric */
  const count = (metric) => counted(lengthOf(board, steps, metric), metric);
  if (board.sokoban) return joinedBy("pair", metricsOf(board).map(count));
  const slides = steps.filter(
    ({ piece, direction }, at) =>
      piece !== steps[at - 1]?.piece || direction !== steps[at - 1].direction,
  );
  return joinedBy("pair", [count("moves"), counted(slides.length, "slides"), count("steps")]);
}

/**
 * The verdict as it can be told from the parts of a result.
 * @param {Result} result
 * @param {Step[]} steps
 */
function translatedVerdict(result, steps) {
  const { status, board, length, optimal, loss, message, lowerBound } = result;
  // The steps of a hint are one move, so their count is not the solution's.
  if (result.isHint && board) {
    if (steps.length === 0) return say("verdict-nothing-left");
    return say("verdict-hint", { move: captionOf(new Game(board), steps) });
  }
  const counts = board && { length: countsOf(board, steps) };
  const solved = counts && length ? say("verdict-solved", counts) : say("verdict-solvable");
  const best = counts && steps.length > 0 ? say("verdict-best-found", counts) : undefined;
  // A loss comes first in the message, where it is in English.
  const note = loss ? message?.split("; ").slice(1).join("; ") : message;
  const parts = [
    status === "solved" ? withProof(solved, optimal) : say(`status-${status}`),
    note && causeOf(note),
    status === "limit" && (best ?? say("verdict-still-open")),
    lowerBound && say("verdict-lower-bound", { length: counted(...lowerBound) }),
    loss && say(`loss-${loss.kind}`),
  ];
  return joinedBy("verdict-then", /** @type {string[]} */ (parts.filter(Boolean)));
}

/**
 * The verdict, and a line for each thing that it depends on.
 * @param {Result} result
 * @param {Step[]} steps
 */
export function verdictLines(result, steps) {
  return [
    language === "en" ? result.verdict : translatedVerdict(result, steps),
    ...result.assumed.map((it) => say("verdict-assumed", { assumption: translated(it) })),
    ...(result.isRest ? [say("verdict-rest")] : []),
  ];
}
