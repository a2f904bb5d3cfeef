// Moves and their counts, in a player's words.

import { lengthOf, metricsOf } from "./moves.js";
import { counted, joinedBy, PIECE_NAMES, say } from "./words.js";

/** @typedef {import("./game.js").Game} Game */

/**
 * Such as "down 2, then left".
 * @param {Step[]} steps
 */
function pathName(steps) {
  const letters = steps.map((step) => step.direction).join("");
  const slides = (letters.match(/(.)\1*/g) ?? []).map((run) =>
    say("path-slide", { direction: say(`direction-${run[0]}`), count: run.length }),
  );
  return joinedBy("path-then", slides);
}

/**
 * The message for `line` as it is played from `game`, and its variables.
 * @param {Game} game
 * @param {Step[]} line
 * @returns {[string, Record<string, string | number>]}
 */
function moveMessage(game, line) {
  if (!game.board.sokoban) {
    const [{ label = "", name }, path] = [game.board.pieces[line[0].piece], pathName(line)];
    if (!name) return ["move-block", { piece: label, path }];
    const called = say(PIECE_NAMES[name] ?? (name === "卒" ? "piece-soldier" : "piece-general"));
    if (name.startsWith(label)) return ["move-block", { piece: called, path }];
    return ["move-named-block", { name: called, label, path }];
  }
  const pushes = line.filter((step) => step.pushed !== undefined);
  const box = pushes[0]?.pushed;
  if (box === undefined) return ["move-walk", { path: pathName(line) }];
  const [x, y] = game.place(box);
  const square = say("square", { row: y + 1, column: x + 1 });
  const direction = say(`direction-${pushes[0].direction}`);
  return ["move-push", { square, direction, count: pushes.length, path: pathName(pushes) }];
}

/**
 * What to do, where `line` is played from `game`.
 * @type {(game: Game, line: Step[]) => string}
 */
export const captionOf = (game, line) => say(...moveMessage(game, line));

/**
 * The same, for a row of a list.
 * @param {Game} game
 * @param {Step[]} line
 */
export function briefCaptionOf(game, line) {
  const [id, variables] = moveMessage(game, line);
  return say(`${id}.brief`, variables);
}

/**
 * Such as "4 pushes, 7 moves".
 * @param {Board} board
 * @param {Step[]} steps
 */
export function lengthName(board, steps) {
  const counts = metricsOf(board).map((it) => counted(lengthOf(board, steps, it), it));
  return joinedBy("pair", counts);
}
