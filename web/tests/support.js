// Runs the command, and handles a board as a player does: by mouse, or on a phone by touch.

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { test as base, expect } from "@playwright/test";
import { builtSite, staticHost } from "./static-host.js";

/** @typedef {import("@playwright/test").Page} Page */

const SOLVE =
  process.env.SOLVE ?? fileURLToPath(new URL("../../target/debug/solve", import.meta.url));

/** Two boxes, each two pushes from its goal. */
export const PAIR = "#######\n#@$ . #\n# $ . #\n#     #\n#######\n";
export const LOST = "#####\n#$@.#\n#####\n";
/** Soon solved, but its fewest moves are past proving. */
export const ENDLESS = "20#|#18-#|4(#-$-$-$9--...#|#18-#|)#@17-#|20#\n";
/** 30 columns, with a box beside the player and room to take it anywhere. */
export const WIDE = "30#|3(#28-#|)#9-@$17-#|3(#28-#|)#26-.-#|30#";
export const MARKUP = "</script><img src=x onerror=alert(1)> /*levels*/ & $'";

/** @type {(words: string[], input?: string) => string} */
export const solve = (words, input = "") => `${spawnSync(SOLVE, words, { input }).stdout}`;

async function solvePlay() {
  const child = spawn(SOLVE, ["play", "--no-open", "--port=0", "--threads=1", "--time-limit=60"]);
  const [address] = await once(child.stdout, "data");
  return { url: `${address}`.trim(), end: () => void child.kill() };
}

/**
 * @typedef {object} Fixtures
 * @property {"server" | "site"} backEnd `solve play`, or the site on a static host
 * @property {{ url: string, end: () => void }} server
 */

/**
 * Each test has a server of its own, and fails on a script error or a request to anywhere else.
 * @type {ReturnType<typeof base.extend<Fixtures>>}
 */
export const test = base.extend({
  backEnd: ["server", { option: true }],
  server: async ({ backEnd }, use) => {
    const server = await (backEnd === "site" ? staticHost(builtSite()) : solvePlay());
    await use(server);
    server.end();
  },
  baseURL: ({ server }, use) => use(server.url),
  page: async ({ page, server }, use) => {
    /** @type {string[]} */
    const mishaps = [];
    page.context().on("weberror", (it) => mishaps.push(it.error().message));
    page.on(
      "console",
      (it) => /Content Security|Trusted/.test(it.text()) && mishaps.push(it.text()),
    );
    page.on("request", (it) => {
      if (it.url().startsWith("http") && !it.url().startsWith(server.url)) mishaps.push(it.url());
    });
    await use(page);
    expect(mishaps).toEqual([]);
  },
});

/**
 * Puts another function in the place of the solver's `search`, from the next load on.
 * @param {Page} page
 * @param {(search: Solver["search"]) => Solver["search"]} replace runs in the page, with no closure
 */
export async function replaceSearch(page, replace) {
  const body = `import * as solver from "./solver.js?real";
    export const { call, stop } = solver;
    export const search = (${replace})(solver.search);`;
  await page.route("**/play/solver.js", (it) =>
    it.fulfill({ body, contentType: "text/javascript" }),
  );
}

/** @param {Page} page */
export const failSearches = (page) =>
  replaceSearch(page, () => () => Promise.reject(new Error("The solver does not answer")));

/** @type {(page: Page, fields: Record<string, string>) => Promise<void>} */
export async function visit(page, fields) {
  await page.goto("about:blank");
  await page.goto(`./#${new URLSearchParams(fields)}`);
  await page.locator("main").waitFor();
}

/** @type {(page: Page, name: string) => import("@playwright/test").Locator} */
export const buttonOf = (page, name) => page.getByRole("button", { name, exact: true });

/** @type {(page: Page, ...names: string[]) => Promise<void>} */
export async function click(page, ...names) {
  for (const name of names) await buttonOf(page, name).click();
}

/** @type {(page: Page, keys: string) => Promise<void>} */
export async function press(page, keys) {
  for (const key of keys.split(" ")) await page.keyboard.press(key);
}

/** @type {(page: Page, field: string, value: string | null) => Promise<void>} */
export const expectInAddress = (page, field, value) =>
  expect.poll(() => new URLSearchParams(new URL(page.url()).hash.slice(1)).get(field)).toBe(value);

/**
 * The moves that the store has for the puzzle in the address, less those that were undone.
 * @type {(page: Page, moves: string) => Promise<void>}
 */
export function expectMoves(page, moves) {
  /** @param {string[]} modules */
  const saved = async (modules) => {
    const main = /** @type {HTMLScriptElement} */ (document.querySelector("[src$='/main.js']"));
    const loading = modules.map((it) => import(new URL(it, main.src).href));
    const [{ puzzleIn }, { savedGame }] = await Promise.all(loading);
    const puzzle = puzzleIn(new URLSearchParams(location.hash.slice(1)));
    const game = puzzle && savedGame(puzzle);
    return game?.moves.slice(0, game.moves.length - game.undone);
  };
  const modules = ["addresses.js", "store/games.js"];
  return expect.poll(() => page.evaluate(saved, modules)).toBe(moves);
}

/** @type {(page: Page, ...counts: number[]) => Promise<void>} */
export const expectCounts = (page, ...counts) =>
  expect(page.locator(".count b")).toHaveText(counts.map(String));

/** @type {(page: Page, address?: string) => Promise<Page>} */
export async function newTab(page, address = "./") {
  const tab = await page.context().newPage();
  await tab.goto(address);
  await tab.locator("main").waitFor();
  return tab;
}

/** @type {(page: Page, text: string) => Promise<void>} */
export async function paste(page, text) {
  await page.goto("./");
  await page.getByRole("button", { name: "Paste text" }).click();
  await page.getByRole("textbox").fill(text);
  await click(page, "Open");
}

/**
 * Opens a file from the list of levels, and waits until its own screen is shown.
 * @type {(page: Page, name: string, text: string) => Promise<void>}
 */
export async function openFile(page, name, text) {
  const list = await page.locator("main.library").elementHandle();
  const file = { name, mimeType: "", buffer: Buffer.from(text) };
  await page.locator("input[type=file]").setInputFiles(file);
  await list?.waitForElementState("hidden");
}

/** @type {(page: Page, tool: string, ...strokes: Cell[][]) => Promise<void>} */
export async function draw(page, tool, ...strokes) {
  await click(page, tool);
  for (const cells of strokes) await stroke(page, ...cells);
}

/**
 * Gives the path of the file that a button downloads.
 * @type {(page: Page, name: string) => Promise<string>}
 */
export async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), click(page, name)]);
  const path = test.info().outputPath(file.suggestedFilename());
  await file.saveAs(path);
  return path;
}

/** @param {Page} page */
export const tabsOf = (page) => page.locator(".tabs b");

/** @param {Page} page */
export const cardsOf = (page) => page.locator(".puzzle .front > .name");

/** @param {Page} page */
export const clipboardOf = (page) => page.evaluate(() => navigator.clipboard.readText());

/** @param {Page} page */
export const statusOf = (page) => page.locator(".dock .status");

/** @typedef {{ x: number, y: number }} Point */

/**
 * Where the middles of some cells are in the window. A cell may have fractions.
 * @type {(page: Page, ...cells: Cell[]) => Promise<Point[]>}
 */
export const pointsOf = (page, ...cells) =>
  page.locator("main > .stage > .board").evaluate((board, cells) => {
    scrollTo(0, 0);
    const toScreen = /** @type {SVGSVGElement} */ (board).getScreenCTM() ?? undefined;
    const points = cells.map(([x, y]) => new DOMPoint(x + 0.5, y + 0.5).matrixTransform(toScreen));
    return points.map(({ x, y }) => ({ x, y }));
  }, cells);

/**
 * Each frame has a point for each finger that is down. All are lifted at the end.
 * @type {(page: Page, frames: Point[][]) => Promise<void>}
 */
export async function touch(page, frames) {
  const screen = await page.context().newCDPSession(page);
  for (const [index, points] of frames.entries()) {
    const type = points.length > (frames[index - 1]?.length ?? 0) ? "touchStart" : "touchMove";
    const touchPoints = points.map((point, id) => ({ ...point, id }));
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await screen.detach();
}

/**
 * Taps one cell, or drags through several.
 * @type {(page: Page, ...cells: Cell[]) => Promise<void>}
 */
export async function stroke(page, ...cells) {
  const points = await pointsOf(page, ...cells);
  const frames = points.map((point) => [point]);
  if (test.info().project.use.hasTouch) return touch(page, frames);
  for (const [index, { x, y }] of points.entries()) {
    await page.mouse.move(x, y);
    if (index === 0) await page.mouse.down();
  }
  await page.mouse.up();
}

/**
 * The controls and words that stick out of the window, or are too wide for themselves.
 * @param {Page} page
 */
export const overflowing = (page) =>
  page.locator(".button, .tool, .count, .segments, .status, .board").evaluateAll((parts) => {
    const { clientWidth } = document.documentElement;
    const spills = parts.filter((part) => {
      const { left, right } = part.getBoundingClientRect();
      return left < 0 || right > clientWidth + 1 || part.scrollWidth > part.clientWidth + 1;
    });
    return spills.map((part) => part.textContent);
  });
