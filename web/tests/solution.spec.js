// The page that `--render` writes.

import { mkdirSync, readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import {
  click,
  clipboardOf,
  ENDLESS,
  LOST,
  MARKUP,
  overflowing,
  PAIR,
  press,
  solve,
  stroke,
  test,
} from "./support.js";

/** @type {(page: import("./support.js").Page, words: string, input?: string) => Promise<string>} */
async function render(page, words, input) {
  mkdirSync(test.info().outputDir, { recursive: true });
  const path = test.info().outputPath("page.html");
  solve([...words.split(" "), "--render", path], input);
  await page.goto(`file://${path}`);
  return readFileSync(path, "utf8");
}

const VERIFY = "verify sokoban --solution RRlldRR";

test("the solution is there to copy, and its moves to click", async ({ page }) => {
  await render(page, VERIFY, `; ${MARKUP}\n${PAIR}`);
  await expect(page.locator("h1")).toHaveText(MARKUP);
  await expect(page.locator("img")).toHaveCount(0);
  await page.locator(".move-list .row").first().click();
  await expect(page.locator(".counter")).toHaveText("Move 2 of 7 · Push 2 of 4");
  await click(page, "Copy");
  expect(await clipboardOf(page)).toBe("RRlldRR");
});

test("it goes by pushes, taps and swipes, and marks what comes next", async ({ page }) => {
  await render(page, VERIFY, PAIR);
  await click(page, "Next push", "Next push");
  await expect(page.locator(".caption")).toHaveText(
    "Push the box at row 3, column 3 right by 2 squares",
  );
  await expect(page.locator(".box.next, .trail, .ghost")).toHaveCount(3);
  await click(page, "Next push");
  await expect(page.locator(".counter")).toHaveText("Move 6 of 7 · Push 3 of 4");
  await stroke(page, [1, 3], [3, 3], [5, 3]);
  await expect(page.locator(".counter")).toContainText("Move 5 of 7");
  await page.clock.install();
  await stroke(page, [3, 3]);
  await page.clock.runFor(3000);
  await expect(page.locator(".counter")).toContainText("Move 6 of 7");
});

test("Space presses a button that has the focus, and otherwise plays", async ({ page }) => {
  await render(page, VERIFY, PAIR);
  await press(page, "Space");
  await expect(page.locator(".box.home")).toHaveCount(2);
  await page.getByRole("button", { name: "Previous move" }).focus();
  await press(page, "Space");
  await expect(page.locator(".counter")).toContainText("Move 6 of 7");
});

test("the slowest speed leaves over a second for each move", async ({ page }) => {
  await page.clock.install({ time: 0 });
  await render(page, VERIFY, PAIR);
  await page.clock.pauseAt(600_000);
  await page.getByRole("combobox").selectOption({ index: 0 });
  await page.getByRole("button", { name: "Play" }).dispatchEvent("click");
  await page.clock.runFor(2500);
  await expect(page.locator(".counter")).toContainText("Move 2 of 7");
});

test("a reload keeps the level and the move, and a long list follows", async ({ page }) => {
  await render(page, "sokoban --optimal moves", `${`${PAIR}\n`.repeat(60)}${LOST}`);
  await expect(page.locator(".levels h2")).toHaveText("60 solved · 1 unsolvable");
  await press(page, `${"n ".repeat(39)}ArrowRight ArrowRight`);
  await expect(page).toHaveURL(/#level=40&move=2$/);
  await page.reload();
  await expect(page.locator("h1, .counter")).toHaveText(["Level 40", "Move 2 of 7 · Push 2 of 4"]);
  await page.locator(".levels .list").scrollIntoViewIfNeeded();
  await expect(page.locator(".levels [aria-current]")).toBeInViewport({ ratio: 0.9 });

  await page.locator(".levels .row").last().click();
  await expect(page.locator(".fault rect")).toHaveAttribute("x", "1.03");
});

test("a phone held sideways gives the board its height, in either theme", async ({ page }) => {
  const source = await render(page, "klotski --layout hengdao");
  expect(source).not.toContain("light-dark(");
  await page.setViewportSize({ width: 640, height: 360 });
  await page.emulateMedia({ colorScheme: "dark" });
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(22, 24, 29)");
  expect((await page.locator(".frame").boundingBox())?.height).toBeGreaterThan(330);
  expect(await overflowing(page)).toEqual([]);
  await press(page, "End");
  await expect(page.locator(".goal-piece")).toHaveAttribute("transform", "translate(0 3)");
});

test("a page made with --after says that it holds only the rest", async ({ page }) => {
  await render(page, "sokoban --after RR", PAIR);
  await expect(page.locator(".verdict")).toContainText("holds only the rest");
  await expect(page.locator(".move-list h2")).toHaveText("The rest of the solution");
  await render(page, "klotski --layout hengdao --after G:D --quick");
  await expect(page.locator(".verdict")).toContainText("holds only the rest");
});

test("the list of moves shows each distance whole", async ({ page }) => {
  await render(page, "klotski --layout hengdao");
  const cut = (/** @type {Element[]} */ names) =>
    names.filter((it) => it.scrollWidth > it.clientWidth).map((it) => it.textContent);
  await expect(page.locator(".move-list .name")).toHaveCount(81);
  expect(await page.locator(".move-list .name").evaluateAll(cut)).toEqual([]);
});

test("a long list of levels is searched", async ({ page }) => {
  await render(page, "sokoban", `${`${PAIR}\n`.repeat(20)}${PAIR}Title: Needle\n`);
  await page.getByRole("searchbox").pressSequentially("need");
  await expect(page.locator(".levels .row:visible .name")).toHaveText(["Needle"]);
});

test.describe("in Chinese", () => {
  test.use({ locale: "zh-CN" });
  test("a hint is no solution, and a verdict keeps its slides, goal and bound", async ({
    page,
  }) => {
    const verdict = page.locator(".verdict p").first();
    await render(page, "klotski --layout hengdao --hint");
    await expect(page.locator(".verdict")).toContainText("假定：出口在下方");
    await expect(verdict).toHaveText(/^卒（.）向[^已]+$/);
    await render(page, "klotski --layout hengdao");
    await expect(verdict).toHaveText(/^已解开：81 步，\d+ 次直线滑动，\d+ 格（已证明步数最少）$/);
    await render(page, "klotski", "2 1\n3 0\n");
    await expect(page.locator(".verdict")).toContainText(/^无解.*空格在最后/);
    await expect(page.locator(".goal-card text")).toHaveCount(3);
    await render(page, "sokoban --optimal moves --threads 1 --work-limit 3000000", ENDLESS);
    await expect(verdict).toHaveText(/^未能算完：达到了工作量上限。.*至少要 \d+ 步$/);
  });
});
