// Workers and the module in Node.

import { readFile } from "node:fs/promises";
import { availableParallelism, totalmem } from "node:os";
import { Worker } from "node:worker_threads";

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

const cores = availableParallelism();
const machineBytes = Math.min(totalmem(), process.constrainedMemory?.() || Infinity);

/** @type {Platform} */
export const node = {
  cores,
  // With a search on every core, that is half of the memory.
  memoryLimit: Math.max(2 ** 27, Math.min(Math.floor(machineBytes / 2 / cores), 2 ** 31)),

  compile() {
    compiled ??= readFile(new URL("./solve.wasm", import.meta.url)).then(WebAssembly.compile);
    return compiled;
  },

  spawn(listen) {
    // Some of the program's own flags, such as --input-type, would make a worker fail.
    const worker = new Worker(new URL("./node-worker.js", import.meta.url), { execArgv: [] });
    worker.on("message", listen);
    worker.on("error", (error) => listen({ kind: "bug", cause: `${error}` }));
    return {
      post: (request) => worker.postMessage(request),
      end: () => void worker.terminate(),
      hold: (isHeld) => (isHeld ? worker.ref() : worker.unref()),
    };
  },
};
