// Taps, drags and keys on a Sokoban board.

import { PLAYER } from "../../shared/game.js";
import { beside, isSame, shifted } from "../../shared/grid.js";
import { onGestures } from "../../shared/pointer.js";
import { deliveries, stepsTo, walkTo } from "./paths.js";

/** A finger easily misses a smaller square, so a tap that would push has to be confirmed. */
const MIN_SURE_PIXELS = 22;

/**
 * @typedef {import("./paths.js").Reached} Reached
 * @typedef {import("../../shared/pointer.js").Gesture} Gesture
 */

/**
 * @param {import("../../shared/view.js").BoardView} view
 * @param {import("../../shared/player.js").Player} player
 * @param {import("./help.js").Help} help
 */
export function sokobanControls(view, player, help) {
  const { game } = player;
  /** @type {{ box: number, ends: Reached[], proposed?: Reached } | undefined} */
  let held;

  /** @param {number} [box] */
  function hold(box) {
    held = box === undefined ? undefined : { box, ends: deliveries(game, box).slice(1) };
    view.showChoices(
      box,
      held?.ends.map(({ at }) => at),
    );
    view.showCursor(undefined);
    help.withdrawProposal();
  }

  /** @param {Step[] | undefined} steps */
  function make(steps) {
    hold();
    if (steps && !game.isSolved()) player.make(steps);
  }

  /** @param {Direction} direction */
  function go(direction) {
    const step = game.step(PLAYER, direction);
    make(step && [step]);
  }

  /** @param {Cell} cell */
  const boxOn = (cell) =>
    game.owner(cell) === PLAYER || game.isSolved() ? undefined : game.owner(cell);
  /** @param {Cell} cell */
  const endAt = (cell) => held?.ends.find(({ at }) => isSame(at, cell));

  /** @param {Gesture} gesture */
  function tap({ from: cell, isTouch }) {
    const [box, end] = [boxOn(cell), endAt(cell)];
    const isDoubtful = isTouch && view.camera.squarePixels() < MIN_SURE_PIXELS;
    if (held && end && isDoubtful && end !== held.proposed) {
      held.proposed = end;
      help.propose(stepsTo(end));
    } else if (end) make(stepsTo(end));
    else if (box === undefined) make(walkTo(game, cell));
    else hold(box === held?.box ? undefined : box);
  }

  /**
   * Holds the box that is dragged, and gives where it would end. It goes as far as the pointer has,
   * whichever part of it was grasped.
   * @param {number} box
   * @param {Gesture} gesture
   */
  function dragBox(box, { from, travel, swipe }) {
    if (box !== held?.box) hold(box);
    const to = shifted(from, [Math.round(travel[0]), Math.round(travel[1])]);
    return endAt(swipe && isSame(to, from) ? beside(from, swipe) : to);
  }

  onGestures(view, {
    drag(gesture) {
      const box = boxOn(gesture.from);
      if (gesture.hasMoved && box !== undefined) view.showCursor(dragBox(box, gesture)?.at);
    },
    end(gesture) {
      const box = boxOn(gesture.from);
      if (!gesture.hasMoved) return tap(gesture);
      if (box === undefined) return gesture.swipe && go(gesture.swipe);
      const end = dragBox(box, gesture);
      if (end) make(stepsTo(end));
      else view.showCursor(undefined);
    },
    cancel: () => view.showCursor(undefined),
  });
  player.onChange(() => hold());
  return { go, keys: { escape: () => hold() } };
}
