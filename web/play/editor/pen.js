// Turns drags, taps and keys into strokes: runs of cells, each beside the last.

import { beside, isSame } from "../../shared/grid.js";
import { ARROWS, dropFocus, onKeys } from "../../shared/keys.js";
import { onGestures } from "../../shared/pointer.js";

/**
 * @typedef {object} Canvas
 * @property {() => Cell} size
 * @property {(cells: Cell[]) => void} preview is given the whole stroke so far
 * @property {(cells: Cell[]) => void} finish is given no cells if the stroke was cancelled
 */

/**
 * @param {import("../../shared/view.js").BoardView} view
 * @param {Canvas} canvas
 * @param {AbortSignal} signal ends it
 */
export function handlePen(view, { size, preview, finish }, signal) {
  /** @type {Cell[]} */
  let stroke = [];
  /** @type {Cell | undefined} Only the keyboard has one. */
  let cursor;

  /** @type {(cell: Cell) => Cell} */
  const clamped = ([x, y]) => [
    Math.max(0, Math.min(x, size()[0] - 1)),
    Math.max(0, Math.min(y, size()[1] - 1)),
  ];

  /** @param {Cell} cell */
  function begin(cell) {
    stroke = [cell];
    preview(stroke);
  }

  function lift(cells = stroke) {
    if (stroke.length === 0) return;
    stroke = [];
    finish(cells);
  }

  /**
   * A quick pointer skips cells, so this fills them in.
   * @param {Cell} end
   */
  function extend(end) {
    const before = stroke.length;
    for (let last = stroke.at(-1); last && !isSame(last, end); last = stroke.at(-1)) {
      const [dx, dy] = [end[0] - last[0], end[1] - last[1]];
      stroke.push(
        Math.abs(dx) > Math.abs(dy)
          ? [last[0] + Math.sign(dx), last[1]]
          : [last[0], last[1] + Math.sign(dy)],
      );
    }
    if (stroke.length > before) preview(stroke);
  }

  /** @type {(direction: Direction, isDrag: boolean) => void} */
  function steer(direction, isDrag) {
    const from = clamped(cursor ?? [0, 0]);
    cursor = cursor ? clamped(beside(from, direction)) : from;
    if (!isDrag) lift();
    else if (stroke.length === 0) begin(from);
    extend(cursor);
    view.camera.follow(cursor);
    view.showCursor(cursor);
  }

  function tap() {
    cursor = clamped(cursor ?? [0, 0]);
    begin(cursor);
    lift();
  }

  onGestures(view, {
    begin({ from }) {
      dropFocus();
      lift();
      cursor = undefined;
      if (isSame(from, clamped(from))) begin(from);
    },
    // A tap that slips over the edge of its cell is still a tap.
    drag: ({ to, hasMoved }) => hasMoved && extend(clamped(to)),
    end({ to, hasMoved }) {
      if (hasMoved) extend(clamped(to));
      lift();
    },
    cancel: () => lift([]),
  });
  const arrows = Object.entries(ARROWS).map(([key, direction]) => [
    key,
    /** @param {KeyboardEvent} event */
    ({ shiftKey }) => {
      dropFocus();
      steer(direction, shiftKey);
    },
  ]);
  onKeys({ ...Object.fromEntries(arrows), " ": tap }, signal);
  addEventListener("keyup", ({ key }) => key === "Shift" && cursor && lift(), { signal });
  return { showCursor: () => view.showCursor(cursor && clamped(cursor)) };
}
