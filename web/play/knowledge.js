// What is known of the puzzle that is open: plans that solve it, and its shortest solutions.

import { Game } from "../shared/game.js";
import { lengthOf, metricsOf, readMoves } from "../shared/moves.js";
import { Plan } from "./plan.js";
import { progressOf } from "./progress.js";
import { search } from "./solver.js";

const MAX_PLANS = 12;
/** How long each search may take that the player has not asked for. */
const SURVEY_MS = 1000;

/** @type {Knowledge | undefined} */
let latest;

export class Knowledge {
  /** @type {Map<Metric, { steps: Step[], length: number, isProved: boolean }>} */
  best = new Map();
  onNews = () => {};
  /** Settles when the survey has looked for a solution, whatever came of it. */
  firstLook = Promise.resolve();
  /** @type {Plan[]} */
  #plans = [];
  #isSurveyed = false;

  /**
   * It lasts from one screen of a puzzle to the next.
   * @param {Opened} opened
   */
  static of(opened) {
    if (latest?.puzzle.text !== opened.puzzle.text) latest = new Knowledge(opened);
    return latest;
  }

  /** @param {Opened} opened */
  constructor({ puzzle, board, home }) {
    this.puzzle = puzzle;
    this.start = new Game(board);
    const stored = home?.collection.puzzles[home.level - 1].solutions ?? [];
    for (const moves of [...stored, progressOf(puzzle).solution ?? ""]) {
      if (this.start.after(readMoves(this.start, moves)).isSolved()) this.learn([], moves);
    }
  }

  /**
   * Keeps steps from the start, if they solve it and are the shortest so far.
   * @param {Step[]} steps
   * @param {Metric} [proved] in which no solution is shorter
   */
  offer(steps, proved) {
    if (!this.start.after(steps).isSolved()) return;
    for (const metric of metricsOf(this.start.board)) {
      const [length, isProved] = [lengthOf(this.start.board, steps, metric), metric === proved];
      const isBest = isProved || length < (this.best.get(metric)?.length ?? Infinity);
      if (isBest) this.best.set(metric, { steps, length, isProved });
    }
    this.onNews();
  }

  /**
   * Takes in a solution, and gives it as steps.
   * @param {Step[]} played
   * @param {string} solution from where they lead
   * @param {Metric} [proved]
   */
  learn(played, solution, proved) {
    const game = this.start.after(played);
    const rest = readMoves(game, solution);
    this.#plans = [new Plan(game, rest), ...this.#plans].slice(0, MAX_PLANS);
    this.offer([...played, ...rest], played.length === 0 ? proved : undefined);
    return rest;
  }

  /**
   * The shortest known way on. Whoever keeps taking its first line gets to the end, since every
   * such line leaves a shorter way.
   * @param {Game} game
   */
  advice(game, metric = metricsOf(game.board)[0]) {
    const ways = this.#plans.map((plan) => plan.rest(game)).filter((rest) => rest !== undefined);
    const ranked = ways.map((rest) => ({ rest, length: lengthOf(game.board, rest, metric) }));
    return ranked.sort((a, b) => a.length - b.length || a.rest.length - b.rest.length).at(0)?.rest;
  }

  /**
   * Looks briefly for a solution and then for the shortest, to set the player's counts beside.
   * @param {AbortSignal} signal
   */
  async survey(signal) {
    if (this.#isSurveyed) return;
    const look = this.#look(signal);
    this.firstLook = look.catch(() => {});
    await look;
    if (this.#plans.length > 0) {
      for (const metric of metricsOf(this.start.board)) await this.#look(signal, metric);
    }
    this.#isSurveyed = true;
  }

  /**
   * @param {AbortSignal} signal
   * @param {Metric} [shortest]
   */
  #look(signal, shortest) {
    return search({ puzzle: this.puzzle, shortest, milliseconds: SURVEY_MS }, signal, (news) => {
      if (news.event === "solved") this.learn([], news.solution, shortest);
      if (news.event === "limit" && news.solution) this.learn([], news.solution);
    });
  }
}
