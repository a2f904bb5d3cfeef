// A picture of the goal of sliding blocks, which the pieces may cover on the board itself.

import { h } from "./dom.js";
import { BoardView } from "./view.js";
import { say } from "./words.js";

/**
 * A board with an exit needs none, since the exit shows its goal.
 * @param {Board} board
 */
export function goalCard(board) {
  if (board.sokoban || board.exit) return undefined;
  const pieces = board.goals.map(({ cells, pieces: [piece, ...others] }) => ({
    label: others.length === 0 ? board.pieces[piece].label : "",
    cells,
  }));
  const goals = pieces.map(({ cells }, index) => ({ cells, pieces: [index] }));
  const view = new BoardView();
  view.show({ ...board, pieces, goals });
  return h("section", "card goal-card", h("h2", {}, say("goal")), view.stage);
}
