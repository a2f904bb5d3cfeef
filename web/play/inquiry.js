// A search that the player waits for: its progress, its Stop button, and its ending badly.

import { LOSSES } from "../shared/captions.js";
import { lengthOf, metricsOf, writeMoves } from "../shared/moves.js";
import { search, stop } from "./solver.js";
import { words } from "./words.js";

/** An answer that comes sooner than this needs no word of waiting. */
const PATIENCE_MS = 120;
const CLOCK_MS = 200;

/**
 * @typedef {object} Table
 * @property {import("../shared/view.js").BoardView} view
 * @property {import("../shared/player.js").Player} player
 * @property {import("./status.js").Status} status
 * @property {import("./knowledge.js").Knowledge} knowledge
 *
 * @typedef {object} Wishes
 * @property {Step[]} played the steps to go on from
 * @property {Metric} [shortest]
 * @property {(rest: Step[], proved?: Metric) => void} found
 * @property {(move: number) => void} goBack
 */

/** @type {(one: number | null, other: number | null) => number | null} */
const least = (one, other) =>
  one === null || other === null ? (one ?? other) : Math.min(one, other);

export class Inquiry {
  #table;
  #wishes;
  #ending = new AbortController();
  #clock = 0;
  #began = performance.now();
  /** @type {number | undefined} */
  #id;
  /** @type {SearchProgress} */
  #progress = { expanded: 0, lowerBound: null, best: null };
  /** @type {Loss | null} */
  #loss = null;

  /**
   * @param {Table} table
   * @param {Wishes} wishes
   */
  constructor(table, wishes) {
    this.#table = table;
    this.#wishes = wishes;
    const { knowledge, player } = table;
    const { played, shortest } = wishes;
    const known = shortest && knowledge.advice(knowledge.start.after(played), shortest);
    if (known) this.#progress.best = lengthOf(player.board, known, shortest);
    this.#clock = window.setTimeout(() => this.#showProgress(), PATIENCE_MS);
    this.#ask().catch((error) => this.#fail(error));
  }

  async #ask() {
    const { knowledge, player } = this.#table;
    const { played, shortest, found } = this.#wishes;
    if (played.length === 0 && !shortest) {
      // The survey has the same question, and asking it twice at once would slow both.
      await knowledge.firstLook;
      this.#ending.signal.throwIfAborted();
      const rest = knowledge.advice(knowledge.start);
      if (rest) {
        this.drop();
        return found(rest);
      }
    }
    const moves = writeMoves(player.board, played);
    const question = { puzzle: knowledge.puzzle, moves, shortest };
    await search(question, this.#ending.signal, (event) => this.#hear(event));
  }

  /** Ends the search, and says no more. */
  drop() {
    clearTimeout(this.#clock);
    this.#ending.abort();
  }

  /** @param {unknown} error */
  #fail(error) {
    if (!this.#ending.signal.aborted) this.#table.status.complain(error);
    this.drop();
  }

  #stop() {
    if (this.#id !== undefined) return void stop(this.#id).catch((error) => this.#fail(error));
    this.drop();
    this.#giveUp({ stop: "stopped", solution: null, lowerBound: 0 });
  }

  /** @param {SearchEvent} news */
  #hear(news) {
    const { played, shortest, found } = this.#wishes;
    if (news.event !== "started" && news.event !== "progress") clearTimeout(this.#clock);
    switch (news.event) {
      case "started":
        this.#id = news.id;
        break;
      case "progress":
        this.#progress = { ...news, best: least(news.best, this.#progress.best) };
        break;
      case "solved":
        return found(this.#table.knowledge.learn(played, news.solution, shortest), shortest);
      case "limit":
        return this.#giveUp(news);
      case "unsolvable":
        return this.#lose(news.loss);
      case "turningPoint":
        return this.#lookBack(news);
    }
  }

  /** @param {Omit<SearchProgress, "expanded">} bounds */
  #boundsOf({ best, lowerBound }) {
    const metric = this.#wishes.shortest ?? metricsOf(this.#table.player.board)[0];
    return [best && words.bestSoFar(best, metric), lowerBound && words.atLeast(lowerBound, metric)];
  }

  #showProgress() {
    const seconds = words.seconds(Math.floor((performance.now() - this.#began) / 1000));
    const { expanded } = this.#progress;
    const facts = [
      ...this.#boundsOf(this.#progress),
      expanded && words.positions(expanded),
      seconds,
    ];
    this.#table.status.show({
      tone: "busy",
      text: this.#wishes.shortest ? words.proving : words.searching,
      detail: facts.filter(Boolean).join(" · "),
      action: { label: words.stop, act: () => this.#stop() },
    });
    this.#clock = window.setTimeout(() => this.#showProgress(), CLOCK_MS);
  }

  /** @param {SearchLimit} limit */
  #giveUp({ stop, solution, lowerBound }) {
    const { status, knowledge, player } = this.#table;
    const { played, shortest, found } = this.#wishes;
    const text = words.gaveUp[stop];
    if (solution !== null) knowledge.learn(played, solution);
    const rest = knowledge.advice(knowledge.start.after(played), shortest);
    if (!rest) return status.show({ tone: "warn", text, detail: words.unknown });
    if (!shortest) return found(rest);
    const bounds = this.#boundsOf({ best: lengthOf(player.board, rest, shortest), lowerBound });
    const action = { label: words.showBest, act: () => found(rest) };
    status.show({ tone: "warn", text, detail: bounds.filter(Boolean).join(" · "), action });
  }

  /** @param {Loss | null} loss */
  #lose(loss) {
    const { view, status, player } = this.#table;
    this.#loss = loss;
    view.showFaults(loss?.cells ?? []);
    if (!player.board.sokoban || this.#wishes.played.length === 0) {
      return status.show({ tone: "bad", text: words.neverSolvable, detail: this.#cause() });
    }
    const notice = /** @type {Notice} */ ({ tone: "bad", text: words.lost, detail: this.#cause() });
    status.show(notice);
    this.#clock = window.setTimeout(() => {
      const action = { label: words.stop, act: () => this.#stop() };
      status.show({ ...notice, detail: `${notice.detail} ${words.lookingBack}`, action });
    }, PATIENCE_MS);
  }

  #cause() {
    return this.#loss ? LOSSES[this.#loss.kind] : words.noWay;
  }

  /** @param {TurningPoint} point */
  #lookBack({ solvableAfter, lostAfter }) {
    const { view, status, player } = this.#table;
    const text = lostAfter === 0 ? words.neverSolvable : words.lost;
    if (solvableAfter === null) return status.show({ tone: "bad", text, detail: this.#cause() });
    const isExact = lostAfter === solvableAfter + 1;
    // Where no rule names a box, the one that the losing move pushed is as near as can be told.
    const box = isExact ? this.#wishes.played[solvableAfter].pushed : undefined;
    if (box !== undefined && !this.#loss?.cells.length) view.showFaults([player.game.place(box)]);
    status.show({
      tone: "bad",
      text,
      detail: isExact ? `${this.#cause()} ${words.lostBy(lostAfter)}` : this.#cause(),
      action: { label: words.backTo(solvableAfter), act: () => this.#wishes.goBack(solvableAfter) },
    });
  }
}
