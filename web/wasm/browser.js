// Workers and the module in a browser. Bundlers recognise these forms of `new URL` and `new Worker`.

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

async function download() {
  const response = await fetch(new URL("./solve.wasm", import.meta.url));
  if (!response.ok) throw new Error(`${response.url}: status ${response.status}`);
  // Streaming lets the browser cache the machine code, but needs a type that not every host sends.
  return response.headers.get("content-type") === "application/wasm"
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}

/** Only some browsers tell. Of the others, a phone is taken to have little. */
function deviceGib() {
  const told = /** @type {{ deviceMemory?: number }} */ (globalThis.navigator)?.deviceMemory;
  return told ?? (globalThis.matchMedia?.("(pointer: coarse)").matches ? 2 : 8);
}

/** @type {Platform} */
export const browser = {
  cores: globalThis.navigator?.hardwareConcurrency ?? 1,
  memoryLimit: Math.min(deviceGib() / 8, 2) * 2 ** 30,

  compile() {
    compiled ??= download().catch((error) => {
      compiled = undefined;
      throw error;
    });
    return compiled;
  },

  spawn(listen) {
    const worker = new Worker(new URL("./browser-worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => listen(data);
    worker.onerror = (event) => {
      event.preventDefault();
      listen({ kind: "not-loaded", cause: event.message ?? "the worker's script was not loaded" });
    };
    return { post: (request) => worker.postMessage(request), end: () => worker.terminate() };
  },
};
