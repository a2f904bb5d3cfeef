// The ways that the player, a box or a block can go while all else stays.

import { PLAYER } from "../../shared/game.js";
import { beside, DIRECTIONS, isSame, keyOf } from "../../shared/grid.js";

/** @typedef {import("../../shared/game.js").Game} Game */

/**
 * A place that a search has come to, and how.
 * @typedef {{ at: Cell, steps: Step[], from?: Reached }} Reached
 */

/** @param {Reached} end */
export function stepsTo(end) {
  const legs = [];
  for (let node = /** @type {Reached | undefined} */ (end); node; node = node.from)
    legs.push(node.steps);
  return legs.reverse().flat();
}

/**
 * Breadth first, and straight on before any turn.
 * @param {number} piece
 * @param {Cell} start
 * @param {(at: Cell, direction: Direction) => boolean} canGo
 * @returns {Generator<Reached>}
 */
function* flood(piece, start, canGo) {
  /** @type {Map<number, Reached>} */
  const reached = new Map([[keyOf(start), { at: start, steps: [] }]]);
  for (const from of reached.values()) {
    yield from;
    for (const direction of new Set([from.steps[0]?.direction ?? "l", ...DIRECTIONS])) {
      const at = beside(from.at, direction);
      if (reached.has(keyOf(at)) || !canGo(from.at, direction)) continue;
      reached.set(keyOf(at), { at, steps: [{ piece, direction }], from });
    }
  }
}

/**
 * Every offset that a block can slide to, its own first.
 * @param {Game} game
 * @param {number} piece
 */
export function slides(game, piece) {
  return [...flood(piece, game.offsets[piece], (at, way) => game.canSlide(piece, way, at))];
}

/**
 * @param {Cell} start
 * @param {Cell} end
 * @param {(cell: Cell) => boolean} isFree
 */
function walkBetween(start, end, isFree) {
  if (!isFree(end)) return undefined;
  for (const reached of flood(PLAYER, start, (at, way) => isFree(beside(at, way)))) {
    if (isSame(reached.at, end)) return stepsTo(reached);
  }
  return undefined;
}

/** @type {(game: Game, end: Cell) => Step[] | undefined} */
export const walkTo = (game, end) =>
  walkBetween(game.place(PLAYER), end, (cell) => game.admits(PLAYER, cell));

/**
 * Every cell that a box can be pushed to, by the fewest pushes, its own first.
 * @param {Game} game
 * @param {number} box
 */
export function deliveries(game, box) {
  /** @param {Cell} cell */
  const isOpen = (cell) => game.admits(PLAYER, cell) || game.admits(box, cell);
  /** @type {Map<string, Reached & { player: Cell }>} A box's cell, and the side it came from. */
  const states = new Map([["", { at: game.place(box), steps: [], player: game.place(PLAYER) }]]);
  /** @type {Map<number, Reached>} */
  const firsts = new Map();
  for (const from of states.values()) {
    if (!firsts.has(keyOf(from.at))) firsts.set(keyOf(from.at), from);
    for (const direction of new Set([from.steps.at(-1)?.direction ?? "l", ...DIRECTIONS])) {
      const [at, behind] = [beside(from.at, direction), beside(from.at, direction, -1)];
      const state = `${keyOf(at)}${direction}`;
      if (states.has(state) || !isOpen(at)) continue;
      const walk = walkBetween(
        from.player,
        behind,
        (cell) => isOpen(cell) && !isSame(cell, from.at),
      );
      const push = { piece: PLAYER, direction, pushed: box };
      if (walk) states.set(state, { at, steps: [...walk, push], from, player: from.at });
    }
  }
  return [...firsts.values()];
}
