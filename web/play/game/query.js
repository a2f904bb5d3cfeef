// A search that the player waits for: its progress, its Stop button, and its ending badly.

import { lengthOf, writeMoves } from "../../shared/moves.js";
import { counted, joinedBy, say, translated } from "../../shared/words.js";
import { search, stop } from "../solver.js";

/** An answer that comes sooner than this needs no word of waiting. */
export const QUIET_MS = 120;
const CLOCK_MS = 200;

/**
 * @typedef {object} GameParts
 * @property {import("../../shared/view.js").BoardView} view
 * @property {import("../../shared/player.js").Player} player
 * @property {import("../status.js").Status} status
 * @property {import("./solutions.js").Solutions} solutions
 *
 * @typedef {object} QueryOptions
 * @property {Step[]} played the steps to go on from
 * @property {Metric} [shortest]
 * @property {(way: import("./plan.js").Way) => void} found
 * @property {(move: number) => void} goBack
 */

/** @type {(one: number | null, other: number | null) => number | null} */
const least = (one, other) =>
  one === null || other === null ? (one ?? other) : Math.min(one, other);

export class Query {
  #parts;
  #options;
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
   * @param {GameParts} parts
   * @param {QueryOptions} options
   * @param {AbortSignal} signal ends it without a word
   */
  constructor(parts, options, signal) {
    this.#parts = parts;
    this.#options = options;
    signal.addEventListener("abort", () => this.#end());
  }

  start() {
    const { shortest } = this.#options;
    const known = shortest && this.#knownWay();
    if (known) this.#progress.best = lengthOf(this.#parts.player.board, known.steps, shortest);
    this.#clock = window.setTimeout(() => this.#showProgress(), QUIET_MS);
    this.#ask().catch((error) => this.#fail(error));
  }

  #knownWay() {
    const { solutions } = this.#parts;
    return solutions.wayFrom(solutions.start.after(this.#options.played), this.#options.shortest);
  }

  async #ask() {
    const { solutions, player } = this.#parts;
    const { played, shortest, found } = this.#options;
    if (played.length === 0 && !shortest) {
      // Opening the level asked the same question, and asking it twice at once would slow both.
      await solutions.firstSearch;
      this.#ending.signal.throwIfAborted();
      const way = this.#knownWay();
      if (way) {
        this.#end();
        return found(way);
      }
    }
    const moves = writeMoves(player.board, played);
    const question = { puzzle: solutions.puzzle, moves, shortest };
    await search(question, this.#ending.signal, (event) => this.#onEvent(event));
  }

  #end() {
    clearTimeout(this.#clock);
    this.#ending.abort();
  }

  /** @param {unknown} error */
  #fail(error) {
    if (!this.#ending.signal.aborted) this.#parts.status.complain(error);
    this.#end();
  }

  #stop() {
    if (this.#id !== undefined) return void stop(this.#id).catch((error) => this.#fail(error));
    this.#end();
    this.#giveUp({ verdict: say("stopped"), solution: null, lowerBound: 0 });
  }

  /** @param {SearchEvent} news */
  #onEvent(news) {
    const { played, shortest, found } = this.#options;
    if (news.event !== "started" && news.event !== "progress") clearTimeout(this.#clock);
    switch (news.event) {
      case "started":
        this.#id = news.id;
        break;
      case "progress":
        this.#progress = { ...news, best: least(news.best, this.#progress.best) };
        break;
      case "solved": {
        const steps = this.#parts.solutions.learn(played, news.solution, shortest);
        return found({ steps, proved: shortest });
      }
      case "limit":
        return this.#giveUp(news);
      case "unsolvable":
        return this.#lose(news);
      case "turningPoint":
        return this.#showTurningPoint(news);
    }
  }

  /** @param {Omit<SearchProgress, "expanded">} bounds */
  #boundsOf({ best, lowerBound }) {
    const metric = this.#options.shortest ?? this.#parts.solutions.metric;
    return [
      best && say("best-so-far", { length: counted(best, metric) }),
      lowerBound && say("at-least", { length: counted(lowerBound, metric) }),
    ];
  }

  #showProgress() {
    const { expanded } = this.#progress;
    const facts = [
      ...this.#boundsOf(this.#progress),
      expanded && say("positions", { count: expanded }),
      say("seconds", { count: Math.floor((performance.now() - this.#began) / 1000) }),
    ];
    this.#parts.status.show({
      tone: "busy",
      text: say(this.#options.shortest ? "proving" : "searching"),
      detail: facts.filter(Boolean).join(" · "),
      action: { label: say("stop"), act: () => this.#stop() },
    });
    this.#clock = window.setTimeout(() => this.#showProgress(), CLOCK_MS);
  }

  /** @param {SearchLimit} limit */
  #giveUp({ verdict, solution, lowerBound }) {
    const { status, solutions, player } = this.#parts;
    const { played, shortest, found } = this.#options;
    const text = translated(verdict);
    if (solution !== null) solutions.learn(played, solution);
    const way = this.#knownWay();
    if (!way) return status.show({ tone: "warn", text, detail: say("still-open") });
    if (!shortest) return found(way);
    const bounds = this.#boundsOf({
      best: lengthOf(player.board, way.steps, shortest),
      lowerBound,
    });
    const action = { label: say("show-best"), act: () => found(way) };
    status.show({ tone: "warn", text, detail: bounds.filter(Boolean).join(" · "), action });
  }

  /** @param {Loss} loss */
  #lose(loss) {
    const { view, status, player } = this.#parts;
    const text = translated(loss.verdict);
    this.#loss = loss;
    view.showFaults(loss.faults);
    status.show({ tone: "bad", text, detail: this.#cause() });
    if (!player.board.sokoban || this.#options.played.length === 0) return;
    this.#clock = window.setTimeout(() => {
      const action = { label: say("stop"), act: () => this.#stop() };
      status.show({ tone: "bad", text, detail: this.#cause(say("looking-back")), action });
    }, QUIET_MS);
  }

  /** @param {(Translations | string)[]} more sentences to follow it */
  #cause(...more) {
    return joinedBy("sentences", [this.#loss?.cause ?? "", ...more].map(translated));
  }

  /** @param {TurningPoint} point */
  #showTurningPoint({ verdict, finding, solvableAfter: move, lostAfter }) {
    const { view, status, player } = this.#parts;
    const text = translated(verdict);
    if (!finding) return status.show({ tone: "bad", text, detail: this.#cause() });
    const isExact = move !== null && lostAfter === move + 1;
    // Where no rule names a box, the one that the losing move pushed is as near as can be told.
    const box = isExact ? this.#options.played[move].pushed : undefined;
    if (box !== undefined && !this.#loss?.faults.length) view.showFaults([player.game.place(box)]);
    const action =
      move === null
        ? undefined
        : { label: say("back-to", { move }), act: () => this.#options.goBack(move) };
    status.show({ tone: "bad", text, detail: this.#cause(finding), action });
  }
}
