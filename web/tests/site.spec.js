// What only the site does: workers, the offline copy, deployments and installing.

import { expect } from "@playwright/test";
import { siteOf } from "../site/assemble.js";
import { builtSite } from "./static-host.js";
import {
  test as base,
  click,
  ENDLESS,
  expectMoves,
  newTab,
  PAIR,
  paste,
  press,
  statusOf,
  visit,
} from "./support.js";

/**
 * @typedef {import("./support.js").Page} Page
 * @typedef {Awaited<ReturnType<typeof import("./static-host.js").staticHost>>} Host
 */

/** @type {ReturnType<typeof base.extend<{ host: Host }>>} */
const test = base.extend({ host: ({ server }, use) => use(/** @type {Host} */ (server)) });

/** 5 by 5, and far from solved: soon solved, but past proving. */
const TILES = "14 5 9 2 18\n8 23 19 12 17\n15 0 10 20 4\n6 11 21 1 7\n24 3 16 22 13";

/** @type {(page: Page, device: { hardwareConcurrency?: number, deviceMemory?: number }) => Promise<unknown>} */
const pretend = (page, device) =>
  page.addInitScript((device) => {
    for (const [key, value] of Object.entries(device))
      Object.defineProperty(navigator, key, { value });
  }, device);

/**
 * Gives a function that lists the seeds of the searches whose workers are busy.
 * @param {Page} page
 */
async function watchSeeds(page) {
  await page.addInitScript(() => {
    const busy = new Map();
    Object.assign(window, { busy });
    window.Worker = class extends Worker {
      /** @param {WasmRequest} request */
      postMessage(request) {
        if (request.call === "search") busy.set(this, request.seed);
        this.addEventListener("message", ({ data }) => data.kind === "event" || busy.delete(this));
        super.postMessage(request);
      }
      terminate() {
        busy.delete(this);
        super.terminate();
      }
    };
  });
  return () => page.evaluate(() => [...Reflect.get(window, "busy").values()].sort());
}

/** @param {Page} page */
async function expectHint(page) {
  await click(page, "Hint");
  await expect(statusOf(page)).toContainText("Push the box at");
}

test("idle cores run other seeds while the game goes on, and Stop ends them all", async ({
  page,
}) => {
  await pretend(page, { hardwareConcurrency: 3, deviceMemory: 8 });
  const seeds = await watchSeeds(page);
  await visit(page, { sokoban: ENDLESS });
  await click(page, "Prove fewest moves");
  await expect.poll(seeds).toEqual([1, 2, 3]);
  await press(page, "d");
  await expectMoves(page, "r");
  await expect(statusOf(page)).toContainText("best so far");
  await click(page, "Stop");
  await expect(statusOf(page)).toContainText("Stopped");
  expect(await seeds()).toEqual([]);
});

test("another seed's answer is taken if the first seed has none", async ({ page }) => {
  await pretend(page, { hardwareConcurrency: 2, deviceMemory: 8 });
  await page.addInitScript(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (request) {
      if (request.seed !== 1) postMessage.call(this, request);
    };
  });
  await visit(page, { sokoban: PAIR, moves: "R" });
  await click(page, "Prove fewest moves");
  await expect(page.locator(".verdict")).toContainText("6 moves (fewest moves, proved)");
});

for (const [kind, text, metric] of [
  ["sokoban", ENDLESS, "moves"],
  ["klotski", TILES, "steps"],
]) {
  test(`Stop keeps what only that search of ${kind} has found`, async ({ page }) => {
    await page.addInitScript(() => {
      const { postMessage } = Worker.prototype;
      Worker.prototype.postMessage = function (request) {
        const isBrief = request.call === "search" && JSON.parse(request.body).milliseconds <= 1000;
        if (!isBrief) postMessage.call(this, request);
      };
    });
    await visit(page, { [kind]: text });
    await click(page, `Prove fewest ${metric}`);
    const best = async () =>
      Number(/best so far (\d+)/.exec(await statusOf(page).innerText())?.[1]);
    await expect.poll(best).toBeGreaterThan(0);
    const shown = await best();
    await click(page, "Stop");
    await expect(statusOf(page)).toContainText("Stopped");
    expect(await best()).toBeLessThanOrEqual(shown);
    await click(page, "Show the best");
    await expect(page.locator(".verdict")).toHaveText(/^A solution in [^(]+$/);
  });
}

for (const isTrap of [false, true]) {
  const cause = isTrap ? "a failed allocation" : "a full budget";
  test(`${cause} is giving up, and the next search works`, async ({ page }) => {
    await pretend(page, { deviceMemory: 1 / 64 });
    await page.addInitScript((isTrap) => {
      const { postMessage } = Worker.prototype;
      Worker.prototype.postMessage = function (request) {
        const isHuge = isTrap && request.call === "search" && request.body.includes("18-");
        // The module cannot even copy this request.
        const body = isHuge ? request.body + " ".repeat(1 << 23) : request.body;
        postMessage.call(this, { ...request, body });
      };
    }, isTrap);
    await visit(page, { sokoban: ENDLESS });
    await click(page, "Prove fewest moves");
    await expect(statusOf(page)).toContainText("Gave up: the memory ran out");
    await expect(statusOf(page)).toHaveClass("status warn");
    await page.goto(`./#${new URLSearchParams({ sokoban: PAIR })}`);
    await expect(page.locator(".stage .box")).toHaveCount(2);
    await expectHint(page);
  });
}

test("a solver that does not download is told of, and is tried again", async ({ page, host }) => {
  host.files = new Map([...builtSite()].filter(([path]) => !path.endsWith(".wasm")));
  await page.goto("./");
  await expect(page.locator(".failure")).toContainText("The solver could not be loaded");
  host.files = builtSite();
  await click(page, "Puzzles");
  await page.getByRole("link", { name: "Porch" }).click();
  await expectHint(page);
});

test("the first load, up to a hint, takes 2.5 MB at most", async ({ page, host }) => {
  host.compresses = true;
  await paste(page, PAIR);
  await expectHint(page);
  const bytes = host.requests.reduce((sum, { bytes }) => sum + bytes, 0);
  console.log(`The first load took ${bytes} bytes.`);
  expect(bytes).toBeLessThanOrEqual(2_500_000);
});

test.describe("with a service worker", () => {
  test.use({ serviceWorkers: "allow" });

  /** @param {Page} page */
  const untilKept = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);

  /**
   * The site with a mark in the page's script and in the worker's.
   * @param {string} mark
   */
  function version(mark) {
    const versioned = [...builtSite()].filter(([path]) => path.includes("/"));
    const files = new Map(
      versioned.map(([path, contents]) => [path.replace(/^\w+\//, ""), contents]),
    );
    /** @type {(path: string, text: string) => unknown} */
    const add = (path, text) => files.set(path, `${files.get(path)}\n${text}`);
    add("play/main.js", `document.body.id = "${mark}";`);
    add("wasm/browser-worker.js", `self.mark = "${mark}";`);
    return siteOf(files);
  }

  /** @type {(page: Page, mark: string) => Promise<void>} */
  async function expectVersion(page, mark) {
    await expect(page.locator("body")).toHaveId(mark);
    // A search needs a worker that the page has not started yet.
    const started = page.waitForEvent("worker");
    await page.getByRole("link", { name: "Porch" }).click();
    await expectHint(page);
    expect(await (await started).evaluate("self.mark")).toBe(mark);
  }

  /**
   * Checks for a new version, as each visit does, and gives the state in which that ends.
   * @param {Page} page
   */
  const update = (page) =>
    page.evaluate(async () => {
      const registration = await navigator.serviceWorker.ready;
      await registration.update();
      const worker = registration.installing ?? registration.waiting ?? registration.active;
      while (worker?.state !== "activated" && worker?.state !== "redundant") {
        await new Promise((resolve) => setTimeout(resolve, 50));
      }
      return worker.state;
    });

  test("the offline copy downloads nothing twice, and no request holds a puzzle", async ({
    page,
    host,
  }) => {
    await paste(page, PAIR);
    await untilKept(page);
    await expectHint(page);
    const modules = host.requests.filter((it) => it.url.endsWith("solve.wasm") && it.bytes > 0);
    expect(modules).toHaveLength(1);
    const files = new Set([...host.files.keys(), ""].map((it) => new URL(it, host.url).pathname));
    expect(host.requests.filter((it) => it.method !== "GET" || !files.has(it.url))).toEqual([]);
  });

  test("after one visit it works offline, in both languages", async ({ page, host }) => {
    await visit(page, {});
    await untilKept(page);
    host.end();
    await page.goto("about:blank");
    await page.goto(`index.html?from=home#${new URLSearchParams({ sokoban: PAIR })}`);
    await expectHint(page);
    await click(page, "中文", "提示");
    await expect(statusOf(page)).toContainText("箱子");
    await visit(page, { set: "traditional", level: "1" });
    await expect(page.locator(".count .known").first()).toContainText("81");
  });

  test("a deployment replaces the copy, and an open tab keeps its own version", async ({
    page,
    host,
  }) => {
    host.files = version("old");
    await visit(page, {});
    await untilKept(page);
    await page.evaluate(() => caches.open("another site's"));
    host.files = version("new");
    expect(await update(page)).toBe("activated");
    host.end();
    const tab = await newTab(page);
    await expectVersion(tab, "new");
    await expectVersion(page, "old");
    await page.close();
    await tab.reload();
    await expect.poll(() => tab.evaluate(() => caches.keys())).toHaveLength(2);
    expect(await tab.evaluate(() => caches.has("another site's"))).toBe(true);
    await visit(tab, {});
    await expectVersion(tab, "new");
  });

  test("a deployment that is half uploaded leaves the old copy in use", async ({ page, host }) => {
    host.files = version("old");
    await visit(page, {});
    await untilKept(page);
    const cut = [...version("new")].map(([path, contents]) => {
      return /** @type {const} */ ([
        path,
        path.endsWith(".wasm") ? contents.slice(0, 99) : contents,
      ]);
    });
    host.files = new Map(cut);
    expect(await update(page)).toBe("redundant");
    await visit(page, {});
    await expectVersion(page, "old");
    host.files = version("new");
    await expect.poll(() => update(page)).toBe("activated");
    await visit(page, {});
    await expectVersion(page, "new");
  });

  test("the browser finds that it can be installed", async ({
    playwright,
    launchOptions,
    host,
  }) => {
    // A private window, as the other tests have, never can be.
    const profile = test.info().outputPath("profile");
    const context = await playwright.chromium.launchPersistentContext(profile, launchOptions);
    const page = await context.newPage();
    await page.goto(host.url);
    await untilKept(page);
    const session = await context.newCDPSession(page);
    const { url, errors } = await session.send("Page.getAppManifest");
    const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
    await context.close();
    expect([url, errors, installabilityErrors]).toEqual([
      `${host.url}manifest.webmanifest`,
      [],
      [],
    ]);
  });
});
