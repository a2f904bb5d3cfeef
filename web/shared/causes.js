// Translates the commonest of the solver's messages, which come in English.

import { language, say } from "./words.js";

/** @type {[RegExp, string][]} A pattern's named groups are its message's variables. */
const CAUSES = [
  [/^line (?<line>\d+), column (?<column>\d+): /, "cause-at-column"],
  [/^line (?<line>\d+): /, "cause-at-line"],
  [/no player/, "cause-no-player"],
  [/more than one player/, "cause-second-player"],
  [/no boxes/, "cause-no-boxes"],
  [/not enclosed.*/, "cause-not-enclosed"],
  [/out of reach.*box/, "cause-box-out-of-reach"],
  [/out of reach.*goal/, "cause-goal-out-of-reach"],
  [/box and goal counts differ\D*(?<boxes>\d+)\D*(?<goals>\d+)\)/, "cause-counts-differ"],
  [/unknown character (?<character>'.+?').*/, "cause-unknown-character"],
  [/tab in a row.*/, "cause-tab"],
  [/ragged rows\D*(?<found>\d+)\D*(?<expected>\d+)/, "cause-ragged"],
  [/piece (?<label>\S+) is in two parts.*/, "cause-split-piece"],
  [/no empty cell.*/, "cause-no-empty-cell"],
  [/no goal: .*/, "cause-no-goal"],
  [/no (puzzle|level) found.*|not a grid, .*/, "cause-no-puzzle"],
  [/time limit reached/, "note-time-limit"],
  [/memory limit reached/, "note-memory-limit"],
  [/work limit reached/, "note-work-limit"],
  [/the tiles have the wrong parity[^;]*/, "note-wrong-parity"],
  [/it was assumed that (?<assumption>.+), which (?<options>.+) changes/, "note-assumed"],
  [/(?<first>--\w+( first| last)?) or (?<second>--goal)/, "note-or"],
  [/the goal is the tiles in order with the blank last/, "note-blank-last"],
  [/the goal is the tiles in order with the blank first/, "note-blank-first"],
  [/the goal is piece (?<label>\S+) at the (?<side>\w+) edge/, "note-piece-at-edge"],
  [/the exit is at the (?<side>\w+)/, "note-exit"],
  [/the red car is (?<label>[^\s，]+)/, "note-red-car"],
  [/the board is Rush Hour/, "note-rush-hour"],
  [/the numbers are tiles/, "note-tiles"],
  [
    /it could still be solved after move (?<last>\d+), and move (?<lost>\d+) lost it/,
    "note-lost-by",
  ],
  [/it could be solved at the start, and move 1 lost it/, "note-lost-at-once"],
  [/the level has no solution from its start either/, "note-never-solvable"],
];

/**
 * What no pattern matches stays in English.
 * @param {string} message
 */
export function translated(message) {
  if (language === "en") return message;
  /** @type {(text: string, cause: [RegExp, string]) => string} */
  const replace = (text, [pattern, id]) =>
    text.replace(pattern, () => say(id, { ...pattern.exec(text)?.groups }));
  return CAUSES.reduce(replace, message);
}

/**
 * The same, to start a sentence.
 * @param {string} message
 */
export const causeOf = (message) => translated(message).replace(/^./, (it) => it.toUpperCase());
