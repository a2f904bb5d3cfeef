// Drawing a board.

import { expect } from "@playwright/test";
import {
  buttonOf,
  click,
  draw,
  expectInAddress,
  PAIR,
  press,
  statusOf,
  test,
  visit,
} from "./support.js";

test("a Sokoban level is drawn, with each fault told at once", async ({ page }) => {
  await page.goto("./");
  await page.getByRole("button", { name: "Draw a board" }).click();
  await expect(statusOf(page)).toContainText("There is no player yet");
  await draw(page, "Player", [[2, 2]]);
  await draw(page, "Box", [[1, 1]]);
  await expect(statusOf(page)).toContainText("There is 1 box, but 0 goals");
  await draw(page, "Goal", [[5, 2]]);
  await expect(statusOf(page)).toContainText("stuck in a corner");
  await draw(page, "Box", [[1, 1]], [[3, 2]]);
  await draw(page, "Erase", [[7, 4]]);
  await expect(statusOf(page)).toContainText("The wall has a gap");
  await expect(page.locator(".fault")).toHaveCount(1);
  await click(page, "Undo");
  await draw(page, "Wall", [
    [1, 3],
    [6, 3],
  ]);
  await page.reload();
  await expect(statusOf(page)).toContainText("It can be solved");
  await click(page, "Play");
  const rows = ["########", "#      #", "# @$ . #", "########", "#      #"];
  await expectInAddress(page, "sokoban", [...rows, rows[1], rows[1], rows[0]].join("\n"));
});

test("a level is drawn and played by keyboard alone", async ({ page }) => {
  await visit(page, { draw: "sokoban" });
  await press(
    page,
    "ArrowDown ArrowDown ArrowRight 4 Space ArrowRight 2 Space ArrowRight 3 Space Enter",
  );
  await page.locator(".game").waitFor();
  await press(page, "h");
  await buttonOf(page, "Do it").waitFor();
  await press(page, "Enter");
  await expect(statusOf(page)).toContainText("Solved in 1 push");
});

test("Huarong Dao, Rush Hour and free blocks are drawn and solved", async ({ page }) => {
  /** @param {string} verdict */
  const expectSolution = async (verdict) => {
    await click(page, "Play", "Prove fewest moves");
    await expect(page.locator(".verdict")).toContainText(verdict);
  };
  await visit(page, { draw: "huarong" });
  await expect(statusOf(page)).toContainText("Cao Cao is not on the board yet");
  await draw(page, "Cao Cao", [[1, 0]]);
  await draw(page, "Across", [[1, 4]]);
  await expectSolution("2 moves");

  await visit(page, { draw: "rush" });
  await draw(page, "Red car", [[0, 2]]);
  await draw(page, "Truck ↕", [[4, 0]]);
  await expectSolution("2 moves, 7 steps");

  await visit(page, { draw: "blocks" });
  await draw(page, "Piece", [
    [0, 0],
    [0, 1],
    [1, 1],
  ]);
  await expect(statusOf(page)).toContainText("No piece has a goal yet");
  await draw(page, "Goal", [
    [0, 0],
    [3, 3],
  ]);
  await expectSolution("1 move, 6 steps");
});

test("a position that has been played is edited", async ({ page }) => {
  await visit(page, { sokoban: PAIR, moves: "RR" });
  await click(page, "Edit this position", "Wider", "Play");
  await expectInAddress(page, "sokoban", "########\n#  @*  #\n# $ .  #\n#      #\n########");
});

test("the hole in a wall is marked, and not the edge of the board", async ({ page }) => {
  const ground = "####___####/#__#___#__#/#__#___#__#/#__##_##__#/#_______._#/###########";
  const pieces = [...Array(4).fill("..........."), ".@.$.......", "..........."].join("/");
  await visit(page, { draw: "sokoban", ground, pieces });
  await expect(statusOf(page)).toContainText("The wall has a gap");
  await expect(page.locator(".fault rect")).toHaveAttribute("x", "5.03");
  await expect(page.locator(".fault rect")).toHaveAttribute("y", "3.03");
});

test("a stuck box is marked where it is, in a drawing with empty margins", async ({ page }) => {
  const ground = "_______/__#####/__#__.#/__#####";
  await visit(page, { draw: "sokoban", ground, pieces: "......./......./...$@../......." });
  await expect(page.locator(".fault rect")).toHaveAttribute("x", "3.03");
  await expect(page.locator(".fault rect")).toHaveAttribute("y", "2.03");
});

test("the Rush Hour rule of free blocks has a switch", async ({ page }) => {
  await visit(page, { klotski: "Rule: rush-hour\nAA.\n...\nGoal:\n...\nAA.\n" });
  await click(page, "Edit this position");
  await expect(statusOf(page)).toContainText("This puzzle has no solution");
  await page.getByRole("switch", { name: "Rush Hour rule" }).uncheck();
  await expect(statusOf(page)).toContainText("It can be solved");
  await click(page, "Undo");
  await expect(page.getByRole("switch", { name: "Rush Hour rule" })).toBeChecked();
});

test("a car is placed on the cells that were dragged over", async ({ page }) => {
  await visit(page, { draw: "rush" });
  await draw(page, "Red car", [
    [1, 2],
    [2, 2],
  ]);
  await draw(page, "Truck ↕", [
    [4, 0],
    [4, 2],
  ]);
  await draw(
    page,
    "Car ↔",
    [
      [1, 4],
      [2, 4],
    ],
    [
      [0, 3],
      [0, 4],
    ],
  );
  await expectInAddress(page, "pieces", "....A./....A./.XX.A./C...../CBB.../......");
});

test("Ctrl+Shift+Z redoes, and Ctrl+V pastes a board, even an invalid one", async ({ page }) => {
  await visit(page, { draw: "sokoban" });
  await draw(page, "Box", [[2, 2]]);
  await press(page, "Control+z");
  await expect(page.locator(".stage .box")).toHaveCount(0);
  await press(page, "Control+Shift+Z");
  await expect(page.locator(".stage .box")).toHaveCount(1);
  await page.evaluate(() => navigator.clipboard.writeText("#####\n#@$@#\n#####"));
  await press(page, "Control+v");
  await expect(statusOf(page)).toContainText("There is more than one player");
  await expectInAddress(page, "pieces", "...../.@$@./.....");
  await page.goBack();
  await expectInAddress(page, "pieces", `${"......../".repeat(2)}..$.....${"/........".repeat(5)}`);
});
