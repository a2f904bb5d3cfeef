// Taps, swipes, drags and pinches on a board, by mouse or by touch.

import { shifted } from "./grid.js";

/** A pointer has tapped if it stays within this much of a square, and this many pixels. */
const TAP_SQUARES = 0.55;
const TAP_PIXELS = 18;
/** A pointer that ends within this share of its farthest distance has turned back. */
const TURNED_BACK = 0.75;
const WHEEL_PIXELS_PER_DOUBLING = 140;

/**
 * @typedef {object} Gesture
 * @property {Cell} from the cell at which it began
 * @property {Cell} to the cell that it has come to
 * @property {Cell} travel in cells and parts of a cell
 * @property {Direction | undefined} swipe its main direction, unless it is a tap or has turned back
 * @property {boolean} hasMoved whether it was ever more than a tap
 * @property {boolean} isTouch
 *
 * @typedef {(gesture: Gesture) => void} GestureHandler
 */

/** @type {(event: MouseEvent) => Cell} */
const pointOf = ({ clientX, clientY }) => [clientX, clientY];

/**
 * Gives a function that tells what the gesture has become, at each later event of its pointer.
 * @param {import("./camera.js").Camera} camera
 * @param {PointerEvent} down
 */
function trackGesture(camera, down) {
  /** @type {(event: PointerEvent) => Cell} */
  const cellOf = (event) => /** @type {Cell} */ (camera.placeAt(pointOf(event)).map(Math.floor));
  const [from, side] = [cellOf(down), camera.squarePixels()];
  const tapLimit = Math.min(TAP_SQUARES * side, TAP_PIXELS);
  let farthest = 0;
  /** @type {(event: PointerEvent) => Gesture} */
  return (event) => {
    const [dx, dy] = shifted(pointOf(event), pointOf(down), -1);
    const distance = Math.hypot(dx, dy);
    farthest = Math.max(farthest, distance);
    const [across, upright] = /** @type {Direction[]} */ ([dx < 0 ? "l" : "r", dy < 0 ? "u" : "d"]);
    const direction = Math.abs(dx) > Math.abs(dy) ? across : upright;
    return {
      from,
      to: cellOf(event),
      travel: [dx / side, dy / side],
      swipe: distance >= Math.max(tapLimit, TURNED_BACK * farthest) ? direction : undefined,
      hasMoved: farthest >= tapLimit,
      isTouch: down.pointerType === "touch",
    };
  };
}

/**
 * The point between two fingers, and how far apart they are.
 * @param {Cell[]} points
 */
function spanOf([one, other]) {
  const across = shifted(other, one, -1);
  return { middle: shifted(one, across, 0.5), length: Math.hypot(...across) || 1 };
}

/**
 * A second finger makes a pinch, which moves the camera and cancels the gesture. So nothing may be
 * moved or drawn for good before `end`.
 * @param {import("./view.js").BoardView} view
 * @param {{ begin?: GestureHandler, drag?: GestureHandler, end: GestureHandler, cancel?: () => void }} handlers
 */
export function onGestures({ stage, camera }, { begin, drag, end, cancel }) {
  /** @type {Map<number, Cell>} */
  const pointers = new Map();
  /** @type {ReturnType<typeof trackGesture> | undefined} */
  let gestureAt;
  const abandon = () => {
    if (gestureAt) cancel?.();
    gestureAt = undefined;
  };
  stage.onpointerdown = (event) => {
    if (event.button !== 0) return;
    if (event.isPrimary) pointers.clear();
    pointers.set(event.pointerId, pointOf(event));
    stage.setPointerCapture(event.pointerId);
    abandon();
    if (!event.isPrimary) return;
    gestureAt = trackGesture(camera, event);
    begin?.(gestureAt(event));
  };
  stage.onpointermove = (event) => {
    if (!pointers.has(event.pointerId)) return;
    const before = [...pointers.values()];
    pointers.set(event.pointerId, pointOf(event));
    const gesture = gestureAt?.(event);
    if (gesture) drag?.(gesture);
    if (pointers.size !== 2) return;
    const [from, to] = [spanOf(before), spanOf([...pointers.values()])];
    camera.pinch(from.middle, to.middle, to.length / from.length);
  };
  stage.onpointerup = (event) => {
    const gesture = pointers.delete(event.pointerId) && gestureAt?.(event);
    if (!gesture) return;
    gestureAt = undefined;
    end(gesture);
  };
  stage.onpointercancel = (event) => {
    pointers.delete(event.pointerId);
    abandon();
  };
  // A pinch on a touchpad comes as the wheel with Control.
  stage.onwheel = (event) => {
    if (!event.ctrlKey && camera.zoom === 1) return;
    event.preventDefault();
    const point = pointOf(event);
    if (event.ctrlKey) camera.pinch(point, point, 2 ** (-event.deltaY / WHEEL_PIXELS_PER_DOUBLING));
    else camera.pinch(point, shifted(point, [event.deltaX, event.deltaY], -1));
  };
}
