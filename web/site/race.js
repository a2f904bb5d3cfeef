// One search of the page, run with several seeds at once. The first answer wins.

import { say } from "../shared/words.js";
import { CallError, parseJson } from "../wasm/pool.js";

/** Most searches end sooner than this. They then cost one core, and give the command's solution. */
const HEAD_START_MS = 300;
/** The command's default. */
const TIME_LIMIT_MS = 600_000;
const FIRST_SEED = 1;

/**
 * @typedef {import("../wasm/pool.js").Pool} Pool
 * @typedef {{ first: Pool, others: Pool, otherSeeds: number }} Pools
 * @typedef {{ solution: string, length: number }} Found
 */

export class Race {
  #pools;
  #question;
  #listen;
  /** @type {Map<number, AbortController>} Ends the worker of each seed that is still searching. */
  #running = new Map();
  /** @type {Map<number, number>} The positions that each seed has expanded. */
  #expanded = new Map();
  #lowerBound = 0;
  /** @type {Found | undefined} */
  #best;
  /** @type {Loss | undefined} It has been told, and the move that lost the level is looked for. */
  #loss;
  #headStart = 0;
  /** @type {(error?: unknown) => void} */
  #settle = () => {};

  /**
   * @param {Pools} pools
   * @param {Question | { generate: NewPuzzle }} question
   * @param {(event: SearchEvent) => void} listen
   */
  constructor(pools, question, listen) {
    this.#pools = pools;
    this.#question = question;
    this.#listen = listen;
  }

  /**
   * @param {AbortSignal} signal ends it without an answer
   * @returns {Promise<void>}
   */
  run(signal) {
    return new Promise((resolve, reject) => {
      const abort = () => this.#settle(signal.reason);
      this.#settle = (error) => {
        signal.removeEventListener("abort", abort);
        this.#endAllBut();
        if (error) reject(error);
        else resolve();
      };
      signal.addEventListener("abort", abort);
      this.#start(this.#pools.first, FIRST_SEED);
      // The player has not asked for a brief search, so it should not cost much battery.
      if ("milliseconds" in this.#question) return;
      this.#headStart = window.setTimeout(() => {
        const { others, otherSeeds } = this.#pools;
        for (let index = 1; index <= otherSeeds; index++) this.#start(others, FIRST_SEED + index);
      }, HEAD_START_MS);
    });
  }

  stop() {
    if (this.#running.size > 0) this.#giveUp(say("stopped"));
  }

  /**
   * @param {Pool} pool
   * @param {number} seed
   */
  #start(pool, seed) {
    const [question, ending] = [this.#question, new AbortController()];
    const own = "generate" in question && {
      generate: { ...question.generate, seed: question.generate.seed + seed - FIRST_SEED },
    };
    const body = JSON.stringify({ milliseconds: TIME_LIMIT_MS, ...question, ...own });
    /** @param {Uint8Array} bytes */
    const onEvent = (bytes) => this.#onEvent(seed, parseJson(bytes));
    this.#running.set(seed, ending);
    pool.run({ call: "search", body, seed }, { signal: ending.signal, onEvent }).then(
      () => this.#running.has(seed) && this.#settle(),
      (error) => this.#running.has(seed) && this.#onFailure(seed, error),
    );
  }

  /** @param {number} [seed] */
  #endAllBut(seed) {
    clearTimeout(this.#headStart);
    for (const [other, ending] of this.#running) {
      if (other !== seed && this.#running.delete(other)) ending.abort();
    }
  }

  /**
   * @param {number} seed
   * @param {SearchEvent | ({ event: "found" } & Found)} news
   */
  #onEvent(seed, news) {
    switch (news.event) {
      case "found":
        if (news.length < (this.#best?.length ?? Infinity)) this.#best = news;
        return;
      case "progress":
        return this.#onProgress(seed, news);
      case "unsolvable":
        this.#loss = news;
        this.#endAllBut(seed);
        return this.#listen(news);
      case "refused":
        return this.#onFailure(seed, new CallError("refusal", news.cause.en, news.cause));
    }
    // This worker is about to be idle, so it is left to finish and keep its tables.
    this.#running.delete(seed);
    if (news.event !== "limit") return this.#finish(news);
    this.#lowerBound = Math.max(this.#lowerBound, news.lowerBound);
    // The others have less memory and began later, so only the first seed gives up for all.
    if (seed === FIRST_SEED) this.#giveUp(news.verdict, news.solution);
  }

  /**
   * @param {number} seed
   * @param {SearchProgress} progress
   */
  #onProgress(seed, { expanded, lowerBound, best }) {
    this.#expanded.set(seed, expanded);
    this.#lowerBound = Math.max(this.#lowerBound, lowerBound ?? 0);
    this.#listen({
      event: "progress",
      expanded: [...this.#expanded.values()].reduce((sum, count) => sum + count),
      lowerBound: this.#lowerBound,
      best: this.#best?.length ?? best,
    });
  }

  /**
   * @param {number} seed
   * @param {unknown} error
   */
  #onFailure(seed, error) {
    this.#running.delete(seed);
    if (seed !== FIRST_SEED && !this.#loss) return;
    const isFull = error instanceof CallError && error.kind === "out-of-memory";
    if (isFull && "puzzle" in this.#question) this.#giveUp(say("out-of-memory"));
    else this.#settle(error);
  }

  /**
   * Tells what is known so far.
   * @param {Translations | string} verdict
   * @param {string | null} [found] for a search that has not told of its solution on the way
   */
  #giveUp(verdict, found = null) {
    const solution = this.#best?.solution ?? found;
    const unknown = { finding: null, solvableAfter: null, lostAfter: null };
    if (this.#loss)
      this.#finish({ event: "turningPoint", verdict: this.#loss.verdict, ...unknown });
    else this.#finish({ event: "limit", verdict, solution, lowerBound: this.#lowerBound });
  }

  /** @param {SearchEvent} news */
  #finish(news) {
    try {
      this.#listen(news);
      this.#settle();
    } catch (error) {
      this.#settle(error);
    }
  }
}
