// Taps, drags and keys on sliding blocks.

import { beside, DIRECTIONS, isSame, keyOf, shifted } from "../../shared/grid.js";
import { onGestures } from "../../shared/pointer.js";
import { slides, stepsTo } from "./paths.js";

/** @typedef {import("./paths.js").Reached} Reached */

/**
 * The steps that slide a numbered tile, and those in front of it, towards the blank.
 * @param {import("../../shared/game.js").Game} game
 * @param {number} tile
 * @param {Direction} direction
 * @returns {Step[] | undefined}
 */
function rowSlide(game, tile, direction) {
  const step = { piece: tile, direction };
  if (game.canSlide(tile, direction)) return [step];
  const next = game.board.numbered ? game.owner(beside(game.place(tile), direction)) : undefined;
  const ahead = next === undefined || next === tile ? undefined : rowSlide(game, next, direction);
  return ahead && [...ahead, step];
}

/**
 * @param {import("../../shared/view.js").BoardView} view
 * @param {import("../../shared/player.js").Player} player
 */
export function blockControls(view, player) {
  const { game } = player;
  const pieces = [...game.board.pieces.keys()];
  /** @type {number | undefined} */
  let held;
  /** @type {{ piece: number, ends: Reached[], now: Reached, hasLeft: boolean } | undefined} */
  let dragged;

  /** @param {number} [piece] */
  function hold(piece) {
    const chosen = game.isSolved() ? undefined : piece;
    held = chosen;
    const cells =
      chosen === undefined ? [] : slides(game, chosen).flatMap(({ at }) => game.cells(chosen, at));
    const free = cells.filter((cell) => game.owner(cell) === undefined);
    view.showChoices(chosen, [...new Map(free.map((cell) => [keyOf(cell), cell])).values()]);
  }

  /** @type {(steps: Step[] | undefined, how?: "jump") => void} */
  function make(steps, how) {
    if (steps && !game.isSolved()) player.make(steps, how);
  }

  /**
   * With nothing held, it moves the one piece that can go that way, or picks one of several.
   * @param {Direction} direction
   */
  function go(direction) {
    const able = (held === undefined ? pieces : [held]).filter((it) =>
      game.canSlide(it, direction),
    );
    if (able.length === 1) make([{ piece: able[0], direction }]);
    else if (held === undefined) hold(able[0]);
  }

  /** @param {KeyboardEvent} event */
  function holdNext({ shiftKey }) {
    const able = pieces.filter(
      (it) => it === held || DIRECTIONS.some((way) => game.canSlide(it, way)),
    );
    if (shiftKey) able.reverse();
    hold(able[(able.indexOf(held ?? -1) + 1) % able.length]);
  }

  /**
   * The one thing that a tap on a piece can mean, if there is just one.
   * @param {number} piece
   */
  function onlyMove(piece) {
    const ends = slides(game, piece).slice(1).map(stepsTo);
    const moves = ends.length > 0 ? ends : DIRECTIONS.map((way) => rowSlide(game, piece, way));
    const [move, another] = moves.filter(Boolean);
    return another ? undefined : move;
  }

  /**
   * The shortest move of the held piece that covers a cell.
   * @param {Cell} cell
   */
  function moveOnto(cell) {
    const piece = held;
    if (piece === undefined) return undefined;
    const covers = (/** @type {Reached} */ { at }) =>
      game.cells(piece, at).some((it) => isSame(it, cell));
    const end = slides(game, piece).find(covers);
    return end && stepsTo(end);
  }

  /** @param {Cell} cell */
  function tap(cell) {
    const piece = game.owner(cell);
    const move = piece === undefined ? moveOnto(cell) : onlyMove(piece);
    hold(move || piece === held ? undefined : piece);
    make(move);
  }

  /**
   * Only the picture moves. It takes the shortest way, so a shaky hand costs no steps.
   * @param {import("../../shared/pointer.js").Gesture} gesture
   */
  function drag({ from, travel, hasMoved }) {
    if (!dragged) {
      const piece = game.owner(from);
      if (!hasMoved || piece === undefined || game.isSolved()) return;
      const ends = slides(game, piece);
      dragged = { piece, ends, now: ends[0], hasLeft: false };
      hold(piece);
    }
    const [x, y] = shifted(dragged.ends[0].at, travel);
    /** @param {Reached} end */
    const gap = ({ at }) => Math.hypot(at[0] - x, at[1] - y);
    dragged.now = dragged.ends.reduce((best, end) => (gap(end) < gap(best) ? end : best));
    dragged.hasLeft ||= dragged.now !== dragged.ends[0];
    view.place(dragged.piece, dragged.now.at);
  }

  function endDrag() {
    const last = dragged;
    dragged = undefined;
    if (last) view.place(last.piece, game.offsets[last.piece]);
    return last;
  }

  onGestures(view, {
    drag,
    end(gesture) {
      const { from, swipe, hasMoved } = gesture;
      if (!hasMoved) return tap(from);
      drag(gesture);
      const last = endDrag();
      if (!last) return swipe && go(swipe);
      hold();
      if (last.hasLeft) make(stepsTo(last.now), "jump");
      // A flick may be over before the piece is half a cell on its way.
      else if (swipe) make(rowSlide(game, last.piece, swipe));
    },
    cancel: endDrag,
  });
  player.onChange(() => {
    // A key or another tab has changed the position, so the ways that were worked out are stale.
    endDrag();
    hold(held);
  });
  return { go, keys: { " ": holdNext, escape: () => hold() } };
}
