// Runs calls of the WebAssembly module in workers, one call to a worker at a time.
//
// Without shared memory, which needs special headers, a busy worker cannot be told anything. So a
// call is cancelled by ending its worker.

/** The rest of the memory limit is for holes in the heap, and for what is not leased. */
const LEASED_SHARE = 0.75;
/** WebAssembly memory never shrinks, so an idle worker is ended to give it back. */
const IDLE_MS = 30_000;

/** A call that has no reply. */
export class CallError extends Error {
  /**
   * @param {Failure | "refusal"} kind
   * @param {string} message
   * @param {Record<string, string>} [translations] of a refusal
   */
  constructor(kind, message, translations) {
    super(message);
    this.kind = kind;
    this.translations = translations;
  }
}

const decoder = new TextDecoder();

/** @param {Uint8Array} bytes */
export const parseJson = (bytes) => JSON.parse(decoder.decode(bytes));

/**
 * @typedef {object} PooledWorker
 * @property {Thread} thread
 * @property {(message: WorkerMessage) => void} listen
 * @property {WorkerRequest["start"]} start until its first request
 * @property {ReturnType<typeof setTimeout>} [expiry]
 *
 * @typedef {Omit<WasmRequest, "memory">} Call
 *
 * @typedef {object} CallOptions
 * @property {AbortSignal} [signal] ends the call at once
 * @property {(bytes: Uint8Array) => void} [onEvent]
 */

export class Pool {
  #platform;
  #memoryLimit;
  #leased;
  #vacancies;
  /** @type {Set<() => void>} The calls that wait for a vacancy, oldest first. */
  #waiting = new Set();
  /** @type {PooledWorker[]} */
  #idle = [];

  /**
   * @param {Platform} platform
   * @param {{ size: number, memoryLimit: number, leased?: number }} limits the bytes are for each worker
   */
  constructor(platform, { size, memoryLimit, leased = Math.floor(LEASED_SHARE * memoryLimit) }) {
    this.#platform = platform;
    this.#memoryLimit = memoryLimit;
    this.#leased = leased;
    this.#vacancies = size;
  }

  /**
   * Gives the reply, or fails with a `CallError` or the signal's reason.
   * @param {Call} call
   * @param {CallOptions} [options]
   */
  async run(call, options = {}) {
    const module = await this.#platform.compile().catch((error) => {
      throw new CallError("not-loaded", `${error}`);
    });
    await this.#enter(options.signal);
    try {
      options.signal?.throwIfAborted();
      // The worker that was used last is the likeliest to have the tables that are needed.
      return await this.#runOn(this.#idle.pop() ?? this.#spawn(module), call, options);
    } finally {
      this.#leave();
    }
  }

  /**
   * @param {AbortSignal} [signal]
   * @returns {Promise<void>}
   */
  #enter(signal) {
    signal?.throwIfAborted();
    return new Promise((resolve, reject) => {
      if (this.#vacancies > 0) {
        this.#vacancies -= 1;
        return resolve();
      }
      const cancel = () => this.#waiting.delete(admit) && reject(signal?.reason);
      const admit = () => {
        signal?.removeEventListener("abort", cancel);
        resolve();
      };
      signal?.addEventListener("abort", cancel);
      this.#waiting.add(admit);
    });
  }

  #leave() {
    const [admit] = this.#waiting;
    if (this.#waiting.delete(admit)) admit();
    else this.#vacancies += 1;
  }

  /** @param {WebAssembly.Module} module */
  #spawn(module) {
    /** @type {PooledWorker} */
    const worker = {
      thread: this.#platform.spawn((message) => worker.listen(message)),
      listen: () => {},
      start: { module, memoryLimit: this.#memoryLimit },
    };
    return worker;
  }

  /**
   * @param {PooledWorker} worker
   * @param {Call} call
   * @param {CallOptions} options
   * @returns {Promise<Uint8Array<ArrayBuffer>>}
   */
  #runOn(worker, call, { signal, onEvent }) {
    return new Promise((resolve, reject) => {
      /** @param {boolean} isReusable */
      const finish = (isReusable) => {
        signal?.removeEventListener("abort", cancel);
        worker.listen = () => {};
        if (isReusable) this.#keep(worker);
        else worker.thread.end();
      };
      /** @param {unknown} error */
      const fail = (error) => {
        finish(false);
        reject(error);
      };
      const cancel = () => fail(signal?.reason);
      worker.listen = (message) => {
        if (!("bytes" in message)) return fail(new CallError(message.kind, message.cause));
        try {
          if (message.kind === "event") return onEvent?.(message.bytes);
        } catch (error) {
          return fail(error);
        }
        finish(message.heapBytes <= this.#memoryLimit / 2);
        if (message.kind === "reply") return resolve(message.bytes);
        const translations = parseJson(message.bytes);
        reject(new CallError("refusal", translations.en, translations));
      };
      signal?.addEventListener("abort", cancel);
      clearTimeout(worker.expiry);
      worker.thread.hold?.(true);
      worker.thread.post({ ...call, memory: this.#leased, start: worker.start });
      worker.start = undefined;
    });
  }

  /** @param {PooledWorker} worker */
  #keep(worker) {
    worker.thread.hold?.(false);
    worker.expiry = setTimeout(() => {
      this.#idle = this.#idle.filter((other) => other !== worker);
      worker.thread.end();
    }, IDLE_MS);
    // In Node a timer would keep the process alive.
    worker.expiry.unref?.();
    this.#idle.push(worker);
  }
}
