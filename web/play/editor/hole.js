// Finds the hole in the wall of a level that is not enclosed, as `src/sokoban/hole.rs` does.

import { beside, DIRECTIONS, keyOf, symbolAt } from "../../shared/grid.js";

/** A gap no wider than this is taken as soon as the way widens again. */
const MAX_NARROW = 3;

/** @typedef {{ cell: Cell, parent?: Flooded }} Flooded */

/**
 * The cells that can be walked to, from the nearest, each with the one before it.
 * @param {string[]} ground
 * @param {Cell} start
 */
export function floodFrom(ground, start) {
  /** @type {Map<number, Flooded>} */
  const reached = new Map([[keyOf(start), { cell: start }]]);
  for (const parent of reached.values()) {
    for (const cell of DIRECTIONS.map((direction) => beside(parent.cell, direction))) {
      const isNew = !"# ".includes(symbolAt(ground, cell)) && !reached.has(keyOf(cell));
      if (isNew) reached.set(keyOf(cell), { cell, parent });
    }
  }
  return reached;
}

/**
 * How many cells there are between two walls, across or upright through `cell`.
 * @param {string[]} ground
 * @param {Cell} cell
 */
function gapAt(ground, cell) {
  /** @param {Direction} direction */
  const toWall = (direction) => {
    for (let steps = 1; ; steps++) {
      const symbol = symbolAt(ground, beside(cell, direction, steps));
      if ("# ".includes(symbol)) return symbol === "#" ? steps : Infinity;
    }
  };
  return Math.min(toWall("l") + toWall("r"), toWall("u") + toWall("d")) - 1;
}

/**
 * The first narrow place on the shortest way from the edge of the board to the player, if there is
 * such a way.
 * @param {string[]} ground
 * @param {Map<number, Flooded>} reached from the player
 */
export function holeIn(ground, reached) {
  const isAtEdge = (/** @type {Flooded} */ { cell }) =>
    DIRECTIONS.some((direction) => symbolAt(ground, beside(cell, direction)) === " ");
  const edge = [...reached.values()].find(isAtEdge);
  let [hole, narrowest] = [edge?.cell, Infinity];
  for (let node = edge; node; node = node.parent) {
    const gap = gapAt(ground, node.cell);
    if (gap < narrowest) [hole, narrowest] = [node.cell, gap];
    else if (gap > narrowest && narrowest <= MAX_NARROW) break;
  }
  return hole;
}
