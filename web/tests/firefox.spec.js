// One short pass in Firefox, over what browsers do differently: storage, tabs, pointers and keys.

import { expect } from "@playwright/test";
import {
  buttonOf,
  cardsOf,
  click,
  draw,
  expectCounts,
  newTab,
  PAIR,
  paste,
  press,
  solve,
  statusOf,
  stroke,
  test,
} from "./support.js";

test("a level is pasted, played in two tabs, edited and solved", async ({ page }) => {
  await paste(page, `${PAIR}Title: Pair\n`);
  await expectCounts(page, 0, 0);
  const tab = await newTab(page, page.url());
  await page.bringToFront();
  await stroke(page, [2, 1], [3, 1], [4, 1]);
  await expectCounts(tab, 2, 2);
  await page.reload();
  await click(page, "Hint");
  await buttonOf(page, "Do it").waitFor();
  await press(page, "Enter");
  await expect(statusOf(page)).toContainText("Solved in 4 pushes, 7 moves");

  await click(page, "Edit this level");
  await draw(page, "Wall", [[4, 3]]);
  await press(page, "Space");
  await click(page, "Undo", "Puzzles");
  await expect(cardsOf(page)).toHaveText(["1 Pair"]);
  await page.getByRole("link", { name: "Pair" }).click();
  await click(page, "中文");
  await click(page, "求解");
  await expect(page.locator(".verdict")).toContainText("4 推");
});

test("the page that --render writes plays", async ({ page }) => {
  const path = test.info().outputPath("page.html");
  solve(["klotski", "--layout", "hengdao", "--render", path]);
  await page.goto(`file://${path}`);
  await click(page, "Next move");
  await expect(page.locator(".counter")).toHaveText("Move 1 of 81");
});
