// The player's games. They go by the board, whatever file that is in.

import { read, write } from "./records.js";

/** @param {Puzzle} puzzle */
export const gameKey = ({ kind, text }) => `game:${kind}:${text}`;

/** @type {SavedGame} */
export const NO_GAME = { moves: "", undone: 0, gestures: [], earlier: [], solutions: [] };

/**
 * It is the same object until the game changes.
 * @param {Puzzle} puzzle
 */
export const savedGame = (puzzle) => /** @type {SavedGame} */ (read(gameKey(puzzle)) ?? NO_GAME);

/** @type {(puzzle: Puzzle, game: SavedGame) => void} */
export const saveGame = (puzzle, game) => write({ [gameKey(puzzle)]: game });
