// One short pass in Firefox, over what browsers do differently: storage, tabs, pointers and keys.
// Playwright needs a Firefox of its own, so Puppeteer drives the system's.

import { expect } from "@playwright/test";
import { launch } from "puppeteer-core";
import { pathOf } from "./programs.js";
import { test as base, PAIR, solve } from "./support.js";

/** @typedef {import("puppeteer-core").Page} Tab */

/** @type {ReturnType<typeof base.extend<{ openTab: (url: string) => Promise<Tab> }>>} */
const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from the pattern.
  openTab: async ({}, use) => {
    const firefox = await launch({
      browser: "firefox",
      executablePath: pathOf("FIREFOX", "firefox-esr"),
      defaultViewport: { width: 1280, height: 800 },
      extraPrefsFirefox: { "intl.accept_languages": "en" },
    });
    /** @type {unknown[]} */
    const errors = [];
    await use(async (url) => {
      const tab = await firefox.newPage();
      tab.on("pageerror", (error) => errors.push(error));
      await tab.goto(url);
      return tab;
    });
    await firefox.close();
    expect(errors).toEqual([]);
  },
});

/**
 * Reading fails while a tab reloads, so that is retried too.
 * @type {(tab: Tab, selector: string, pattern: RegExp) => Promise<void>}
 */
const expectText = (tab, selector, pattern) =>
  expect(async () => {
    const texts = await tab.$$eval(selector, (all) => all.map((it) => it.textContent));
    expect(texts.join(" ")).toMatch(pattern);
  }).toPass({ timeout: 20_000 });

/** @type {(tab: Tab, label: string) => Promise<void>} */
const click = (tab, label) =>
  tab.locator(`::-p-xpath(//button[@aria-label="${label}" or .//text()="${label}"])`).click();

/** @type {(tab: Tab, ...cells: Cell[]) => Promise<void>} */
async function stroke(tab, ...cells) {
  const [side, left, top] = await tab.$eval("main > .stage > svg", (board) => {
    const { a, e, f } = board.getScreenCTM() ?? new DOMMatrix();
    return [a, e, f];
  });
  for (const [index, [x, y]] of cells.entries()) {
    await tab.mouse.move(Math.round(left + side * (x + 0.5)), Math.round(top + side * (y + 0.5)));
    if (index === 0) await tab.mouse.down();
  }
  await tab.mouse.up();
}

test("a level is pasted, played in two tabs, solved and edited", async ({ openTab, server }) => {
  const first = await openTab(server.url);
  await click(first, "Paste text");
  await first.locator("textarea").fill(`${PAIR}Title: Pair\n`);
  await click(first, "Open");
  await expectText(first, ".count b", /^0 0$/);
  const tab = await openTab(await first.evaluate(() => location.href));
  await expectText(tab, ".count b", /^0 0$/);
  await stroke(tab, [2, 1], [3, 1], [4, 1]);
  await expectText(first, ".count b", /^2 2$/);
  await tab.reload();
  await click(tab, "Hint");
  await expectText(tab, ".dock .status", /Do it/);
  await tab.keyboard.press("Enter");
  await expectText(tab, ".dock .status", /Solved in 4 pushes, 7 moves/);

  await click(tab, "Edit this level");
  await click(tab, "Goal");
  await stroke(tab, [4, 3]);
  await expectText(tab, ".dock .status", /2 boxes, but 3 goals/);
  await click(tab, "Undo");
  await tab.keyboard.press(" ");
  await expectText(tab, ".dock .status", /can never get to what is marked/);
  await click(tab, "中文");
  await expectText(tab, ".dock .status", /搬运工到不了/);
});

test("the page that --render writes plays", async ({ openTab }) => {
  const path = test.info().outputPath("page.html");
  solve(["klotski", "--layout", "hengdao", "--render", path]);
  const tab = await openTab(`file://${path}`);
  await click(tab, "Next move");
  await expectText(tab, ".counter", /^Move 1 of 81$/);
});
