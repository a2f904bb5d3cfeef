// Keeps a copy of the site, and answers from it.
//
// The files of a version are in a folder that is named by their hash, and its page names only that
// folder. So no page can mix two versions, and a tab that is open during an update keeps its own.

/** @type {{ folder: string, page: string, hashes: Record<string, string> }} The build fills it in. */
const VERSION = JSON.parse("/*version*/");

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const FOLDER = `${scope}${VERSION.folder}/`;
/** Other sites on this origin have caches too. */
const CACHE_PREFIX = `solve ${scope} `;
const CACHE = CACHE_PREFIX + VERSION.folder;

/** It fails, and the older version stays, unless every file arrives as it was built. */
async function install() {
  const files = Object.entries(VERSION.hashes);
  const cache = await caches.open(CACHE);
  await cache.addAll(files.map(([path, integrity]) => new Request(FOLDER + path, { integrity })));
  // A host may still send an older page, so this version's comes with this script.
  const headers = { "content-type": "text/html; charset=utf-8" };
  await cache.put(FOLDER, new Response(VERSION.page, { headers }));
  await worker.skipWaiting();
}

/** @param {Request} request */
async function answer(request) {
  const address = new URL(request.url);
  const isPage = [scope, `${scope}index.html`].includes(address.origin + address.pathname);
  return (await caches.match(isPage ? FOLDER : request, { ignoreVary: true })) ?? fetch(request);
}

/** Called when a page of this version has opened. Any other tab may be of an older one. */
async function dropOtherVersions() {
  const tabs = await worker.clients.matchAll({ includeUncontrolled: true });
  const { installing, waiting } = worker.registration;
  if (installing || waiting || tabs.filter(({ url }) => url.startsWith(scope)).length > 1) return;
  for (const name of await caches.keys()) {
    if (name.startsWith(CACHE_PREFIX) && name !== CACHE) await caches.delete(name);
  }
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("message", (event) => {
  if (event.data === FOLDER) event.waitUntil(dropOtherVersions());
});
worker.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
