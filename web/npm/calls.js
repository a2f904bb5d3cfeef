// The package's functions. They convert values, and the library checks and answers them.

import { CallError, Pool, parseJson } from "../wasm/pool.js";

/**
 * @typedef {import("./index.js").Result} Result
 * @typedef {import("./index.js").Limits} Options
 * @typedef {import("../wasm/pool.js").Call} Call
 */

const MEMORY_LIMITS = { least: 2 ** 23, most: 2 ** 32 };
/** The least budget that the library takes, and room for what the largest board needs beside it. */
const RETRY_LIMITS = { leased: 2 ** 20, memoryLimit: 2 ** 28 };
/** Puzzles differ in how long they take, so each core gets several parts of a collection. */
const PARTS_PER_CORE = 4;
/** Positions go in batches, so that one's answers are parsed while the next is evaluated. */
const BATCH_POSITIONS = 4096;
const ONE_LEVEL = 2 ** 31;

/**
 * The options that the library reads, as the command line would have them.
 * @param {string} kind
 * @param {Options} options
 * @returns {NonNullable<Call["settings"]>}
 */
function settingsOf(kind, { signal, memoryLimit, ...rest }) {
  if (kind !== "sokoban" && kind !== "klotski") {
    throw new TypeError(`the kind of puzzle has to be "sokoban" or "klotski"`);
  }
  const given = Object.entries(rest).filter(([, value]) => value !== undefined && value !== null);
  return { kind, options: given.map(([name, value]) => [name, `${value}`]) };
}

/**
 * A call that works on the puzzles of a text.
 * @param {string} call
 * @param {string} kind
 * @param {string | Uint8Array} text
 * @param {Options} options
 * @param {Record<string, string>} [more] options
 * @returns {Call}
 */
function callOnText(call, kind, text, options, more) {
  if (typeof text !== "string" && !(text instanceof Uint8Array)) {
    throw new TypeError("the text has to be a string or a Uint8Array");
  }
  // A string has been decoded already, whatever its XML declaration says.
  const decoded = typeof text === "string" && { encoding: "utf-8" };
  return { call, body: text, settings: settingsOf(kind, { ...options, ...decoded, ...more }) };
}

/** @param {unknown} error */
const isOutOfMemory = (error) => error instanceof CallError && error.kind === "out-of-memory";

/**
 * @param {Platform} platform
 * @returns {typeof import("./index.js")}
 */
export function callsOn(platform) {
  /** @type {Map<string, Pool>} */
  const pools = new Map();

  /**
   * @param {Call} call
   * @param {Options} options
   * @param {{ results?: unknown[], isRetry?: boolean }} [how] `results` takes the call's events
   */
  function run(call, { signal, memoryLimit = platform.memoryLimit }, { results, isRetry } = {}) {
    if (!(memoryLimit >= MEMORY_LIMITS.least && memoryLimit <= MEMORY_LIMITS.most)) {
      throw new RangeError("memoryLimit has to be a number of bytes from 8 MiB to 4 GiB");
    }
    // Evaluations have one worker, so that they share its tables.
    const size = call.call === "evaluate" ? 1 : platform.cores;
    // Holes in the heap can fill the memory before the budget is spent, and the instance is then
    // lost. With the least budget, the same call ends as it should have: at the memory limit.
    const limits = isRetry ? { size, ...RETRY_LIMITS } : { size, memoryLimit };
    const key = JSON.stringify([call.call === "evaluate", limits]);
    const pool = pools.get(key) ?? new Pool(platform, limits);
    pools.set(key, pool);
    // Node warns of more than ten listeners on one signal, and a call may have that many parts.
    const own = signal && AbortSignal.any([signal]);
    const reply = pool.run(call, { signal: own, onEvent: (it) => results?.push(parseJson(it)) });
    // This also keeps the signal alive: Node 20 collects a timeout that only `any` refers to.
    return reply.finally(() => signal?.throwIfAborted());
  }

  /**
   * The result for each puzzle of the call's part.
   * @param {Call} call
   * @param {Options} options
   * @returns {Promise<any[]>}
   */
  async function resultsOf(call, options) {
    /** @type {Result[]} */
    const results = [];
    const { level = 1, step = ONE_LEVEL } = call.part ?? {};
    /** @param {number} stride */
    const rest = (stride) => ({
      ...call,
      part: call.part && { level: level + step * results.length, step: stride },
    });
    for (;;) {
      try {
        await run(rest(step), options, { results });
        return results;
      } catch (error) {
        if (!isOutOfMemory(error)) throw error;
        const before = results.length;
        await run(rest(ONE_LEVEL), options, { results, isRetry: true });
        if (step === ONE_LEVEL || results.length === before) return results;
      }
    }
  }

  /**
   * @param {string} call
   * @param {string} kind
   * @param {string | Uint8Array} text
   * @param {Options & { level?: number }} [given]
   * @param {Record<string, string>} [more] options
   */
  async function resultOf(call, kind, text, given, more) {
    const { level, ...options } = given ?? {};
    if (level !== undefined && !(Number.isInteger(level) && level >= 1 && level < ONE_LEVEL)) {
      throw new RangeError("level has to be a whole number from 1");
    }
    const part = level === undefined ? undefined : { level, step: ONE_LEVEL };
    const [result] = await resultsOf(
      { ...callOnText(call, kind, text, options, more), part },
      options,
    );
    if (!result) throw new RangeError(`the text has no level ${level}`);
    return result;
  }

  /**
   * @param {string} kind
   * @param {string[]} positions
   * @param {Options} options
   */
  async function evaluationsOf(kind, positions, options) {
    const settings = settingsOf(kind, options);
    const call = { call: "evaluate", body: JSON.stringify(positions), settings };
    const reply = await run(call, options).catch((error) => {
      if (!isOutOfMemory(error)) throw error;
      return run(call, options, { isRetry: true });
    });
    return parseJson(reply);
  }

  return {
    solve: (kind, text, options) => resultOf("solve", kind, text, options),

    hint: (kind, text, options) => resultOf("hint", kind, text, options),

    async verify(kind, text, solution, options) {
      if (typeof solution !== "string") throw new TypeError("the solution has to be a string");
      return resultOf("verify", kind, text, options, { solution });
    },

    async solveAll(kind, text, given) {
      const [options, step] = [given ?? {}, PARTS_PER_CORE * platform.cores];
      const call = callOnText("solve", kind, text, options);
      const parts = Array.from({ length: step }, (_, index) => ({ level: index + 1, step }));
      const results = await Promise.all(parts.map((part) => resultsOf({ ...call, part }, options)));
      return results.flat().sort((one, other) => one.level - other.level);
    },

    async evaluate(kind, positions, given) {
      const [options, list] = [given ?? {}, [positions].flat()];
      if (list.some((position) => typeof position !== "string")) {
        throw new TypeError("a position has to be a string");
      }
      const count = Math.ceil(list.length / BATCH_POSITIONS) || 1;
      const batches = Array.from({ length: count }, (_, index) =>
        list.slice(index * BATCH_POSITIONS, (index + 1) * BATCH_POSITIONS),
      );
      const answers = await Promise.all(batches.map((it) => evaluationsOf(kind, it, options)));
      return typeof positions === "string" ? answers[0][0] : answers.flat();
    },

    async generate(kind, given) {
      const options = given ?? {};
      /** @type {any[]} */
      const results = [];
      const call = { call: "generate", body: "", settings: settingsOf(kind, options) };
      await run(call, options, { results }).catch((error) => {
        throw error instanceof CallError ? Object.assign(error, { results }) : error;
      });
      return results;
    },
  };
}
