// What only the site does as it opens: it downloads the solver, and keeps a copy for use offline.

import { browser } from "../wasm/browser.js";

/** The folder of this version's files. */
const VERSION = new URL("../", import.meta.url).href;
const SERVICE_WORKER = new URL("../service-worker.js", VERSION).href;

// The page's policy lets no text become markup or the address of a script, except through this.
window.trustedTypes?.createPolicy("default", {
  createScriptURL: (url) => (url.startsWith(VERSION) || url === SERVICE_WORKER ? url : null),
});

async function keepOfflineCopy() {
  // The service worker then finds the largest file in the browser's cache.
  await browser.compile();
  await navigator.serviceWorker.register(SERVICE_WORKER);
  (await navigator.serviceWorker.ready).active?.postMessage(VERSION);
}

// A private window, or a host without TLS, has no service worker. The page works without one.
keepOfflineCopy().catch(() => {});
