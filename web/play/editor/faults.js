// What keeps a draft from being a puzzle, with the cells to point at.

import { Game } from "../../shared/game.js";
import { cellsWith, keyOf, symbolAt } from "../../shared/grid.js";
import { floodFrom, holeIn } from "./hole.js";

/** @typedef {{ id: string, variables?: Record<string, number>, cells?: Cell[] }} Fault `id` is a message's */

/**
 * @param {Draft} draft
 * @returns {Fault | undefined}
 */
function faultOfLevel({ ground, pieces }) {
  const players = cellsWith(pieces, "@");
  if (players.length === 0) return { id: "fault-no-player" };
  if (players.length > 1) return { id: "fault-second-player", cells: players };
  const inside = floodFrom(ground, players[0]);
  const hole = holeIn(ground, inside);
  if (hole) return { id: "fault-not-enclosed", cells: [hole] };
  const [boxes, goals] = [cellsWith(pieces, "$"), cellsWith(ground, ".")];
  // A box on a goal outside the walls is decoration.
  const isDone = (/** @type {Cell} */ cell) =>
    symbolAt(pieces, cell) === "$" && symbolAt(ground, cell) === ".";
  const cells = [...boxes, ...goals].filter((cell) => !inside.has(keyOf(cell)) && !isDone(cell));
  if (cells.length > 0) return { id: "fault-out-of-reach", cells };
  if (boxes.length === 0) return { id: "fault-no-boxes" };
  const variables = { boxes: boxes.length, goals: goals.length };
  return boxes.length === goals.length ? undefined : { id: "fault-counts-differ", variables };
}

/**
 * @param {Mode} mode
 * @param {Board} board
 * @returns {Fault | undefined}
 */
function faultOfLayout(mode, { ground, pieces, goals }) {
  if (mode === "blocks" && pieces.length === 0) return { id: "fault-no-pieces" };
  if (goals.length === 0) return { id: `fault-no-goal-${mode}` };
  const cells = goals
    .flatMap((goal) => goal.cells)
    .filter((cell) => symbolAt(ground, cell) === "#");
  if (cells.length > 0) return { id: "fault-goal-on-wall", cells };
  const covered = pieces.flatMap((piece) => piece.cells).length;
  return covered < cellsWith(ground, "_-").length ? undefined : { id: "fault-no-room" };
}

/**
 * @param {Draft} draft
 * @param {Board} board that of `draft`
 * @returns {Fault | undefined}
 */
export function faultOf(draft, board) {
  const fault = board.sokoban ? faultOfLevel(draft) : faultOfLayout(draft.mode, board);
  return fault ?? (new Game(board).isSolved() ? { id: "fault-starts-solved" } : undefined);
}
