// A level of 30 columns, on a screen 360 px wide.

import { expect } from "@playwright/test";
import {
  buttonOf,
  click,
  expectCounts,
  expectInAddress,
  expectMoves,
  PAIR,
  pointsOf,
  press,
  statusOf,
  stroke,
  test,
  touch,
  visit,
  WIDE,
} from "./support.js";

/** @typedef {import("./support.js").Page} Page */

/** @param {Page} page */
async function squarePixels(page) {
  const [one, next] = await pointsOf(page, [0, 0], [1, 0]);
  return next.x - one.x;
}

/**
 * One finger comes down on a cell and slips, and then a second joins it and they part.
 * @type {(page: Page, cell: Cell) => Promise<void>}
 */
async function pinch(page, cell) {
  const [{ x, y }] = await pointsOf(page, cell);
  /** @param {number} gap */
  const apart = (gap) => [
    { x: x + 50 - gap, y },
    { x: x + 50 + gap, y },
  ];
  await touch(page, [[{ x, y }], [{ x: x + 25, y }], apart(25), apart(50), apart(75)]);
}

test("a box is dragged one square, each way", async ({ page }) => {
  await visit(page, { sokoban: WIDE });
  expect(await squarePixels(page)).toBeLessThan(12);
  await stroke(page, [11, 4], [11, 5]);
  await expectMoves(page, "urD");
  await stroke(page, [11.4, 5.4], [10.4, 5.4]);
  await expectMoves(page, "urDrdL");
  await stroke(page, [10, 5], [10, 4]);
  await stroke(page, [10, 4], [11, 4]);
  await expectMoves(page, "urDrdLdlUluR");
});

test("a tap that misses by a square pushes nothing until it is confirmed", async ({ page }) => {
  await visit(page, { sokoban: WIDE });
  await stroke(page, [11, 4]);
  await stroke(page, [14, 4.7]);
  await expect(statusOf(page)).toContainText("4 pushes to there");
  await stroke(page, [14, 4]);
  await expect(statusOf(page)).toContainText("3 pushes to there");
  await expectCounts(page, 0, 0);
  await stroke(page, [14, 4]);
  await expectMoves(page, "RRR");
  await stroke(page, [14, 4]);
  await stroke(page, [15, 4]);
  await click(page, "Do it");
  await expectMoves(page, "RRRR");
});

test("two fingers zoom and pan, and move nothing", async ({ page }) => {
  await visit(page, { sokoban: WIDE });
  const before = await squarePixels(page);
  await pinch(page, [11, 4]);
  expect(await squarePixels(page)).toBeCloseTo(3 * before, 0);
  const [{ x, y }] = await pointsOf(page, [11, 4]);
  /** @param {number} shift */
  const both = (shift) => [
    { x: x + shift, y },
    { x: x + shift + 60, y },
  ];
  await touch(page, [both(0), both(40), both(80)]);
  expect((await pointsOf(page, [11, 4]))[0].x).toBeCloseTo(x + 80, 0);
  await expectCounts(page, 0, 0);
  await stroke(page, [11, 4], [12, 4]);
  await expectMoves(page, "R");
});

test("a pinch neither slides a block nor draws", async ({ page }) => {
  await visit(page, { klotski: "A.........\n..........\nGoal:\n.........A\n..........\n" });
  await pinch(page, [0, 0]);
  await expect(page.locator("main > .stage .piece")).toHaveAttribute("transform", "translate(0 0)");
  await expectCounts(page, 0, 0);

  await visit(page, { sokoban: WIDE });
  await click(page, "Edit this position");
  const walls = await page.locator(".editor > .stage .stone").getAttribute("d");
  await pinch(page, [5, 2]);
  expect(await squarePixels(page)).toBeGreaterThan(30);
  await expect(page.locator(".editor > .stage .stone")).toHaveAttribute("d", walls ?? "");
  await expect(buttonOf(page, "Undo")).toBeDisabled();
  await expectInAddress(page, "drawing", null);
});

test("the view follows the player, who is steered by a pad that stays on", async ({ page }) => {
  await visit(page, { sokoban: WIDE });
  await click(page, "Zoom", "Direction pad", "Up", ...Array(16).fill("Right"));
  expect(await squarePixels(page)).toBeCloseTo(36, 0);
  await expect(page.locator(".player")).toHaveAttribute("transform", "translate(16 -1)");
  await expect(page.locator(".player")).toBeInViewport({ ratio: 1 });
  await click(page, "Zoom");
  expect(await squarePixels(page)).toBeLessThan(12);
  await page.reload();
  await click(page, "Down");
  await expectCounts(page, 0, 18);
});

test("the board has most of a sideways screen", async ({ page }) => {
  await page.setViewportSize({ width: 640, height: 360 });
  await visit(page, { sokoban: WIDE });
  expect(30 * (await squarePixels(page))).toBeGreaterThan(0.65 * 640);
});

for (const [width, height] of [
  [360, 640],
  [640, 360],
  [1280, 800],
]) {
  test(`no button moves as messages and boards grow, at ${width} by ${height}`, async ({
    page,
  }) => {
    /** @param {string} selector */
    const boxesOf = (selector) =>
      page.locator(selector).evaluateAll((parts) =>
        parts.map((part) => {
          const { x, y } = part.getBoundingClientRect();
          return [x, Math.round(y + scrollY)];
        }),
      );
    await page.setViewportSize({ width, height });
    await visit(page, { sokoban: PAIR });
    const inGame = await boxesOf(".toolbar .round, .switch input, header .button");
    await press(page, "d d d h");
    await expect(statusOf(page)).toContainText("Move 3 lost it");
    expect(await boxesOf(".toolbar .round, .switch input, header .button")).toEqual(inGame);

    await visit(page, { draw: "sokoban" });
    const inEditor = await boxesOf(".tool, .stepper .button");
    await click(page, "Wider", "Wider", "Wider", "Shorter", "Shorter", "Player");
    expect(await boxesOf(".tool, .stepper .button")).toEqual(inEditor);
  });
}

test("a zoomed view goes to each hint's box", async ({ page }) => {
  await visit(page, { sokoban: "30#|#@27-#|#-$.20-$.3-#|30#" });
  await click(page, "Zoom", "Hint");
  await expect(page.locator(".piece.next")).toBeInViewport({ ratio: 1 });
  await click(page, "Do it");
  await expect(page.locator(".piece.next:not(.home)")).toBeInViewport({ ratio: 1 });
});
