// Runs the WebAssembly module on this thread. `bindings/wasm/src/host.rs` is the other side.

const PAGE_BYTES = 1 << 16;
/** The stack and the static data. `bindings/wasm/build` links the module for this size. */
const INITIAL_PAGES = 320;
const MAX_PAGES = 1 << 16;
const MESSAGE_KINDS = /** @type {const} */ (["reply", "event", "refusal", "bug"]);

const encoder = new TextEncoder();

/**
 * Gives the function that answers a worker's requests, one at a time. After a failure it must not
 * be called again.
 * @param {(message: WorkerMessage, transfer?: ArrayBuffer[]) => void} post
 * @returns {(request: WorkerRequest) => Promise<void>}
 */
export function responder(post) {
  /** @type {WebAssembly.Memory} */
  let memory;
  /** @type {(headLength: number, bodyLength: number) => void} */
  let serve;
  /** @type {Uint8Array[]} The head and the body of the request. */
  let parts = [];
  /** @type {WorkerMessage | undefined} The cause of the trap that is to come. */
  let failure;

  // Addresses past 2 GiB arrive as negative numbers.
  const host = {
    milliseconds: () => performance.now(),
    /** @param {number[]} addresses */
    receive(...addresses) {
      const heap = new Uint8Array(memory.buffer);
      for (const [index, part] of parts.entries()) heap.set(part, addresses[index] >>> 0);
    },
    /** @type {(message: number, address: number, length: number) => void} */
    deliver(message, address, length) {
      const kind = MESSAGE_KINDS[message];
      const bytes = new Uint8Array(memory.buffer, address >>> 0, length >>> 0).slice();
      const heapBytes = memory.buffer.byteLength - INITIAL_PAGES * PAGE_BYTES;
      if (kind === "bug") failure = { kind, cause: new TextDecoder().decode(bytes) };
      else post({ kind, bytes, heapBytes }, [bytes.buffer]);
    },
  };

  /** @param {NonNullable<WorkerRequest["start"]>} start */
  async function instantiate({ module, memoryLimit }) {
    // A phone ends a tab that takes too much, where a maximum only fails an allocation.
    const maximum = Math.min(INITIAL_PAGES + Math.ceil(memoryLimit / PAGE_BYTES), MAX_PAGES);
    memory = new WebAssembly.Memory({ initial: INITIAL_PAGES, maximum });
    const { exports } = await WebAssembly.instantiate(module, { env: { memory }, host });
    serve = /** @type {typeof serve} */ (exports.serve);
  }

  return async ({ start, body, ...head }) => {
    try {
      if (start) await instantiate(start);
      parts = [JSON.stringify(head), body].map((it) =>
        typeof it === "string" ? encoder.encode(it) : it,
      );
      serve(parts[0].length, parts[1].length);
    } catch (error) {
      // A failed allocation traps with no panic. A RangeError is a full stack, or a refused memory.
      const isFull = error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
      const cause = isFull ? "memory limit reached" : `${error}`;
      post(failure ?? { kind: isFull ? "out-of-memory" : "bug", cause });
    }
  };
}
