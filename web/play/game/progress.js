// Keeps the game on the screen and the game in the store the same.

import { Game } from "../../shared/game.js";
import { lengthOf, metricsOf, readMoves, writeMoves } from "../../shared/moves.js";
import { savedGame, saveGame } from "../store/games.js";
import { onStore } from "../store/records.js";

const MAX_EARLIER_GAMES = 10;

/**
 * Some steps, and how many of them have been taken.
 * @typedef {{ steps: Step[], at: number }} Line
 */

/**
 * @param {Board} board
 * @param {SavedLine} saved
 * @returns {Line}
 */
export function lineOf(board, { moves, undone = 0, gestures = [] }) {
  const joins = gestures.flatMap((length) => Array.from({ length }, (_, index) => index > 0));
  const read = readMoves(new Game(board), moves);
  const steps = read.map((step, index) => ({ ...step, joined: joins[index] ?? step.joined }));
  return { steps, at: Math.max(steps.length - undone, 0) };
}

/**
 * @param {Board} board
 * @param {Line} line
 * @returns {SavedLine}
 */
function savedLineOf(board, { steps, at }) {
  const starts = steps.flatMap((step, index) => (step.joined && index > 0 ? [] : index));
  const gestures = starts.map((start, index) => (starts[index + 1] ?? steps.length) - start);
  return { moves: writeMoves(board, steps), undone: steps.length - at, gestures };
}

/** @param {Line} line */
const playedOf = ({ steps, at }) => steps.slice(0, at);

/**
 * The shortest of some solutions in each metric, with the other metric to break ties.
 * @param {Board} board
 * @param {string[]} solutions
 */
function shortestOf(board, solutions) {
  const metrics = metricsOf(board);
  const read = solutions.map((moves) => ({ moves, steps: readMoves(new Game(board), moves) }));
  const bests = metrics.map((first) => {
    /** @type {(a: Step[], b: Step[]) => number[]} */
    const gaps = (a, b) =>
      [first, ...metrics].map((it) => lengthOf(board, a, it) - lengthOf(board, b, it));
    return read.toSorted((a, b) => gaps(a.steps, b.steps).find(Boolean) ?? 0)[0].moves;
  });
  return [...new Set(bests)];
}

/**
 * Saves a line as the game in progress.
 * @param {Pick<Opened, "puzzle" | "board">} opened
 * @param {Line} line
 * @param {boolean} isAnotherGame keeps the game that was in progress, among the earlier ones
 */
export function keepGame({ puzzle, board }, line, isAnotherGame) {
  const game = savedGame(puzzle);
  const moves = writeMoves(board, playedOf(line));
  const isWon = new Game(board).after(playedOf(line)).isSolved();
  const solutions = isWon ? shortestOf(board, [...game.solutions, moves]) : game.solutions;
  let { earlier } = game;
  if (isAnotherGame) {
    const steps = playedOf(lineOf(board, game));
    const last = savedLineOf(board, { steps, at: steps.length });
    /** @param {SavedLine} other */
    const isKeptElsewhere = (other) =>
      moves.startsWith(other.moves) || solutions.includes(other.moves);
    earlier = [last, ...earlier.filter((other) => other.moves !== last.moves)]
      .filter((other) => !isKeptElsewhere(other))
      .slice(0, MAX_EARLIER_GAMES);
  }
  saveGame(puzzle, { ...savedLineOf(board, line), earlier, solutions });
}

export class Progress {
  /** Whether the board shows a link's moves. They are saved once the player goes on from them. */
  isFromLink = false;
  #opened;
  #player;
  /** @type {Line} What the board showed when it last agreed with the store, or with the link. */
  #shown = { steps: [], at: 0 };
  /** @type {SavedGame} */
  saved;
  /** The store tells of every change, including those made here. */
  #isSaving = false;

  /**
   * It has to be the player's first listener.
   * @param {Opened} opened
   * @param {import("../../shared/player.js").Player} player
   * @param {Visit} visit
   */
  constructor(opened, player, { address, signal }) {
    const { puzzle, board } = opened;
    this.#opened = opened;
    this.#player = player;
    this.saved = savedGame(puzzle);
    const undone = Math.max(Math.trunc(Number(address.get("undone"))) || 0, 0);
    const linked = lineOf(board, { moves: address.get("moves") ?? "", undone });
    const own = lineOf(board, this.saved);
    const [linkMoves, ownMoves] = [linked, own].map((it) => writeMoves(board, playedOf(it)));
    this.isFromLink = linkMoves !== "" && linkMoves !== ownMoves;
    this.#show(this.isFromLink ? linked : own);

    player.onChange(() => {
      const isSame = player.steps === this.#shown.steps && player.at === this.#shown.at;
      if (!isSame) this.#save(player, this.isFromLink);
    });
    const followStore = () => {
      if (this.#isSaving || savedGame(puzzle) === this.saved) return;
      this.saved = savedGame(puzzle);
      if (!this.isFromLink) this.showOwnGame();
    };
    onStore("change", followStore, signal);
  }

  /** The steps stay ahead, to be redone. */
  restart() {
    if (this.#player.at > 0) this.#replace({ steps: this.#player.steps, at: 0 });
  }

  /** @param {SavedLine} saved an earlier game, or a solution */
  resume(saved) {
    this.#replace(lineOf(this.#opened.board, saved));
  }

  showOwnGame() {
    this.isFromLink = false;
    this.#show(lineOf(this.#opened.board, this.saved));
  }

  /** @param {Line} line */
  #replace(line) {
    this.#save(line, true);
    this.#show(line);
  }

  /** @param {Line} line */
  #show({ steps, at }) {
    this.#shown = { steps, at };
    this.#player.load(steps, at);
  }

  /**
   * @param {Line} line
   * @param {boolean} isAnotherGame
   */
  #save({ steps, at }, isAnotherGame) {
    this.#isSaving = true;
    keepGame(this.#opened, { steps, at }, isAnotherGame);
    this.#isSaving = false;
    this.saved = savedGame(this.#opened.puzzle);
    this.#shown = { steps, at };
    this.isFromLink = false;
  }
}
