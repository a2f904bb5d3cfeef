// A solution to step through: its board, controls, keys and text, and its place in the address.

import { keepInAddress, numberIn } from "./address.js";
import { onKeys } from "./keys.js";
import { moveList } from "./move-list.js";
import { endsOf, lengthOf, readMoves } from "./moves.js";
import { playback } from "./playback.js";
import { Player } from "./player.js";
import { onGestures } from "./pointer.js";

/**
 * It begins with `goToMove`, once its parts are on the page.
 * @param {import("./view.js").BoardView} view
 * @param {object} shown
 * @param {Board} shown.board
 * @param {string} shown.moves
 * @param {string} shown.heading
 * @param {import("./address.js").Fields} shown.fields the rest of the address
 * @param {AbortSignal} shown.signal ends it
 */
export function viewer(view, { board, moves, heading, fields, signal }) {
  const player = new Player(view, board);
  player.load(readMoves(player.game, moves), 0);
  const [controls, written] = [playback(player), moveList(player, heading)];
  player.onChange(() => {
    controls.update();
    written.update();
    view.showLine(player.game, player.nextLine());
    keepInAddress({ ...fields, move: lengthOf(board, player.played(), "moves") || null });
  });
  onKeys(player.steps.length > 0 ? controls.keys : {}, signal);
  onGestures(view, {
    end({ swipe, hasMoved }) {
      if (!hasMoved || swipe === "l") player.forwards("moves");
      else if (swipe === "r") player.backwards("moves");
    },
  });
  signal.addEventListener("abort", () => player.close());
  return { player, controls: controls.element, written: written.element };
}

/**
 * @param {Player} player
 * @param {string | null} move as the address has it
 */
export function goToMove(player, move) {
  const ends = [0, ...endsOf(player.board, player.steps, "moves")];
  player.goTo(ends[numberIn(move, 0, ends.length - 1)], "jump");
}
