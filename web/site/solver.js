// The solver as WebAssembly in workers. In the site, this file takes the place of `play/solver.js`.

import { causeOf, say } from "../shared/words.js";
import { Race } from "../site/race.js";
import { browser } from "../wasm/browser.js";
import { CallError, Pool } from "../wasm/pool.js";

/** What a search may take. The other seeds share as much again. */
const SEARCH_BYTES = browser.memoryLimit;
const LEAST_SEED_BYTES = 128 << 20;
const OTHER_SEEDS = Math.min(browser.cores - 1, Math.floor(SEARCH_BYTES / LEAST_SEED_BYTES));

/** Reading and drawing have workers of their own, so they never wait for a search. */
const brief = new Pool(browser, { size: 2, memoryLimit: Math.max(SEARCH_BYTES, 256 << 20) });
const pools = {
  first: new Pool(browser, { size: 4, memoryLimit: SEARCH_BYTES }),
  others: new Pool(browser, { size: OTHER_SEEDS, memoryLimit: SEARCH_BYTES / OTHER_SEEDS }),
  otherSeeds: OTHER_SEEDS,
};

/** @type {Map<number, Race>} */
const races = new Map();
let lastId = 0;

/** @param {unknown} error */
function rethrowInWords(error) {
  if (!(error instanceof CallError)) throw error;
  if (error.translations)
    throw new Error(causeOf(/** @type {Translations} */ (error.translations)));
  if (error.kind === "out-of-memory") throw new Error(say("out-of-memory"));
  if (error.kind === "not-loaded") throw new Error(say("no-solver"));
  throw new Error(say("solver-failed", { cause: error.message }));
}

/** @type {Solver["call"]} */
export async function call(name, request = "", signal) {
  const body = request instanceof Blob ? new Uint8Array(await request.arrayBuffer()) : request;
  // These calls end sooner than a new worker would start, so the signal only drops the reply.
  const reply = await brief.run({ call: name, body }).catch(rethrowInWords);
  signal?.throwIfAborted();
  return new Response(reply ?? null, { headers: { "content-type": "application/octet-stream" } });
}

/** @type {Solver["search"]} */
export async function search(question, signal, listen) {
  signal.throwIfAborted();
  const [id, race] = [++lastId, new Race(pools, question, listen)];
  races.set(id, race);
  try {
    listen({ event: "started", id });
    await race.run(signal).catch(rethrowInWords);
  } finally {
    races.delete(id);
  }
}

/** @type {Solver["stop"]} */
export const stop = async (id) => races.get(id)?.stop();
