// Moving, undoing, and keeping a game.

import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import {
  buttonOf,
  click,
  clipboardOf,
  download,
  expectCounts,
  expectInAddress,
  expectMoves,
  failSearches,
  PAIR,
  paste,
  press,
  solve,
  statusOf,
  stroke,
  test,
  visit,
} from "./support.js";

test("keys play, undo, redo and restart, beside the best counts", async ({ page }) => {
  await visit(page, { sokoban: PAIR });
  await expect(page.locator(".count .known")).toHaveText(["fewest 4", "fewest 7"]);
  await press(page, "ArrowUp ArrowRight ArrowRight ArrowLeft z z y");
  await expect(page.locator(".count b")).toHaveText(["2", "2"]);
  await press(page, "r");
  await expect(page.locator(".count b")).toHaveText(["0", "0"]);
  await press(page, "d d a a s d d");
  await expect(statusOf(page)).toContainText("Solved in 4 pushes, 7 moves");
});

test("a tap walks, a swipe steps, and a box is dragged", async ({ page }) => {
  await visit(page, { sokoban: PAIR });
  await stroke(page, [2, 3]);
  await expectMoves(page, "ddr");
  await stroke(page, [5, 3], [4, 3]);
  await expectMoves(page, "ddrl");
  await stroke(page, [2, 2], [3, 2], [4, 2]);
  await expectMoves(page, "ddrluRR");
  await click(page, "Undo");
  await expect(page.locator(".count b")).toHaveText(["0", "4"]);
});

test("blocks are dragged round corners, or chosen and slid by keys", async ({ page }) => {
  await visit(page, { set: "traditional", level: "1" });
  await expect(page.locator(".board")).toContainText(/曹操.*关羽/);
  await stroke(page, [1, 3], [1, 4], [2, 4]);
  await expectMoves(page, "G:DR");
  await expect(page.locator(".count b")).toHaveText(["1", "2"]);
  await click(page, "Restart");
  await press(page, "ArrowUp Space Space ArrowDown");
  await expectMoves(page, "H:D");
});

test("a reload and Back lose nothing, and progress is remembered", async ({ page }) => {
  await page.goto("./");
  await page.getByRole("link", { name: "Porch" }).click();
  await page.locator(".game").waitFor();
  await press(page, "ArrowLeft ArrowDown ArrowUp z");
  await page.reload();
  await expect(page.locator(".count b")).toHaveText(["2", "2"]);
  await expect(buttonOf(page, "Redo")).toBeEnabled();
  await click(page, "Next level");
  await expect(page.locator("h1")).toHaveText("Round the pillar");
  await page.goBack();
  await expect(page.locator(".count b")).toHaveText(["2", "2"]);

  await click(page, "Solve", "End", "Play on from here");
  await expect(statusOf(page)).toContainText("Solved in");
  await page.goto("./");
  await expect(page.getByRole("link", { name: "first steps" })).toContainText("1/4");
  await expect(page.getByRole("link", { name: "Porch" }).getByRole("img")).toHaveAccessibleName(
    "Solved",
  );
});

test("the board and the solution are copied and downloaded", async ({ page }) => {
  await visit(page, { sokoban: PAIR, title: "Pair", moves: "RRlldRR" });
  await click(page, "Copy board");
  expect(await clipboardOf(page)).toBe(PAIR);
  await click(page, "Copy solution");
  expect(await clipboardOf(page)).toBe("RRlldRR");

  expect(solve(["verify", "sokoban", await download(page, "Download SOK"), "--format=moves"])).toBe(
    "RRlldRR\n",
  );
  expect(readFileSync(await download(page, "Download GIF"), "latin1")).toMatch(/^GIF89a/);
  await page.goto(`file://${await download(page, "Download Web page")}`);
  await expect(page.locator("h1, .letters")).toHaveText(["Pair", "RRlldRR"]);
});

test("a download has the level's notes, and says if it has no solution", async ({ page }) => {
  await failSearches(page);
  await paste(page, `${PAIR}Title: Pair\nAuthor: A. Designer\nComment: Two in a row\n`);
  const unsolved = readFileSync(await download(page, "Download SOK"), "utf8");
  expect(unsolved).toContain("Author: A. Designer\nComment: Two in a row\n:: No solution");
  await expect(page.getByText("The file has no solution")).toBeVisible();
  await press(page, "d d a a s d d");
  const solved = readFileSync(await download(page, "Download SOK"), "utf8");
  expect(solved).toMatch(/Author: A. Designer\n.*\n\nSolution.*\nRRlldRR\n$/);
  await expect(page.getByText("The file has no solution")).toBeHidden();
});

test("the player's own best counts are shown, and a won game takes no more moves", async ({
  page,
}) => {
  await visit(page, { sokoban: PAIR });
  await press(page, "s w d d a a s d d s");
  await stroke(page, [1, 3]);
  await expectCounts(page, 4, 9);
  await expect(page.locator(".count .own")).toHaveText(["yours 4", "yours 9"]);
  await press(page, "r d d a a s d d r s w s w d d a a s d d");
  await expectCounts(page, 4, 11);
  await page.reload();
  await expect(page.locator(".count .own")).toHaveText(["yours 4", "yours 7"]);
  await click(page, "Best: 4 pushes, 7 moves");
  await expectCounts(page, 4, 7);

  await visit(page, { klotski: "1 2\n0 3" });
  await stroke(page, [1, 1]);
  await stroke(page, [0, 1], [1, 1]);
  await press(page, "ArrowDown");
  await expectCounts(page, 1);
});

test("a box beside the player is chosen, and not pushed", async ({ page }) => {
  await visit(page, { sokoban: PAIR });
  await stroke(page, [2, 1]);
  await expect(page.locator(".box.held")).toHaveCount(1);
  await expectCounts(page, 0, 0);
  await stroke(page, [4, 1]);
  await expectMoves(page, "RR");
});

test("a piece that is dragged out and back stays, and a flick moves it", async ({ page }) => {
  await visit(page, { set: "traditional", level: "1" });
  await stroke(page, [0, 4], [1, 4], [2, 4], [0.35, 4]);
  await expect(buttonOf(page, "Redo")).toBeDisabled();
  await expectCounts(page, 0, 0);
  await stroke(page, [0, 4], [0.4, 4]);
  await expectMoves(page, "I:R");
});

test("a tap on a tile in the blank's row slides the row, as one gesture", async ({ page }) => {
  await visit(page, { klotski: "1 2 3\n4 5 6\n0 8 7" });
  await stroke(page, [1, 0]);
  await stroke(page, [2, 2]);
  await expectMoves(page, "8:L 7:L");
  await stroke(page, [2, 0], [2, 1]);
  await expectMoves(page, "8:L 7:L 6:D 3:D");
  await click(page, "Undo");
  await expectCounts(page, 2);
});

test("after a click, Enter and Space still do what the key guide says", async ({ page }) => {
  await visit(page, { set: "traditional", level: "1" });
  await click(page, "Hint");
  await buttonOf(page, "Do it").waitFor();
  await press(page, "Enter");
  await expect(page.locator(".count.moves b")).toHaveText("1");
  await click(page, "Undo");
  await press(page, "Space");
  await expect(page.locator(".piece.held")).toHaveCount(1);
  await press(page, "Control+Shift+Z");
  await expect(page.locator(".count.moves b")).toHaveText("1");
});

test("where pieces cover the goal, it has a picture", async ({ page }) => {
  await visit(page, { klotski: "AAB\nC.B\nGoal:\n.AA\n...\n" });
  await expect(page.locator(".goal-card .goal-piece")).toHaveText("A");
  await expect(page.locator(".goal-card .goal-piece .face")).toHaveAttribute("x", "1.055");
});

test("Safari's limit on changes to the address is kept to, and going past it breaks nothing", async ({
  page,
}) => {
  await page.clock.install();
  await page.addInitScript(() => {
    const times = /** @type {number[]} */ ([]);
    for (const name of /** @type {const} */ (["pushState", "replaceState"])) {
      const change = history[name].bind(history);
      history[name] = (...values) => {
        if (times.filter((time) => time > Date.now() - 30_000).length >= 100) {
          document.body.dataset.refused = "";
          throw new DOMException("more than 100 times per 30 seconds", "SecurityError");
        }
        times.push(Date.now());
        change(...values);
      };
    }
  });
  await visit(page, { sokoban: PAIR, solution: `${"du".repeat(150)}RRlldRR` });
  for (let move = 0; move < 30; move++) {
    await page.evaluate(() => {
      for (let it = 0; it < 10; it++)
        setTimeout(dispatchEvent, 100 * it, new KeyboardEvent("keydown", { key: "ArrowRight" }));
    });
    await page.clock.runFor(1000);
  }
  await expectInAddress(page, "move", "300");
  await expect(page.locator("body")).not.toHaveAttribute("data-refused");
  await page.evaluate(() => {
    try {
      for (;;) history.replaceState(null, "");
    } catch {}
  });
  await click(page, "Play on from here");
  await expectCounts(page, 0, 300);
});
