// The list of levels, and a designer's own.

import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import {
  cardsOf,
  click,
  download,
  draw,
  expectInAddress,
  newTab,
  openFile,
  PAIR,
  paste,
  solve,
  statusOf,
  tabsOf,
  test,
  visit,
} from "./support.js";

/** @typedef {import("./support.js").Page} Page */

const SET = `Author: A. Designer\n\n; A\n${PAIR}Comment: Easy\n\n; B\n######\n# $ .#\n######\n\n; C\n${PAIR}`;

/** @type {(page: Page, level: string, name: string) => Promise<void>} */
const arrange = (page, level, name) =>
  page.getByRole("group", { name: level, exact: true }).getByRole("button", { name }).click();

test("any number of drawings are named and kept", async ({ page }) => {
  await visit(page, { draw: "sokoban" });
  for (const name of ["First", "Second"]) {
    await draw(page, "Box", [[2, 2]]);
    await page.getByRole("textbox", { name: "Name" }).fill(name);
    await click(page, "New drawing");
    await expect(page.locator(".stage .box")).toHaveCount(0);
  }
  await expect(cardsOf(await newTab(page, "./#set=my-levels"))).toHaveText(["1 First", "2 Second"]);
});

test("levels are moved, copied, renamed and deleted, each with Undo", async ({ page }) => {
  /** @param {string[]} names */
  const expectOrder = (...names) =>
    expect(cardsOf(page)).toHaveText(names.map((name, index) => `${index + 1} ${name}`));
  await paste(page, SET);
  await click(page, "Arrange");
  await arrange(page, "A", "Move later");
  await expectOrder("B", "A", "C");
  await arrange(page, "A", "Make a copy");
  await arrange(page, "C", "Name and number");
  await page.getByRole("textbox", { name: "Name" }).fill("Z");
  await page.getByRole("spinbutton").fill("1");
  await click(page, "Save");
  await arrange(page, "B", "Delete");
  await expectOrder("Z", "A", "A (copy)");
  await expect(cardsOf(await newTab(page, page.url()))).toHaveCount(3);
  await click(page, "Remove collection");
  await expect(tabsOf(page)).toHaveCount(6);
  await click(page, "Undo", "Undo");
  await expectOrder("Z", "B", "A", "A (copy)");
  await click(page, "Undo", "Undo", "Undo");
  await page.reload();
  await expectOrder("A", "B", "C");
});

test("an invalid level is mended in place, and the whole collection is downloaded", async ({
  page,
}) => {
  await page.goto("./");
  await openFile(page, "set.sok", SET);
  await click(page, "Edit");
  await draw(page, "Player", [[1, 1]]);
  await click(page, "Play");
  await expect(page.locator(".titles")).toHaveText("Bset.sok · 2/3");
  await click(page, "Next level", "Edit this level", "Taller", "Puzzles");
  await expect(cardsOf(page)).toHaveText(["1 A", "2 B", "3 C"]);
  const path = await download(page, "Download all");
  const text = readFileSync(path, "utf8");
  expect(text).toMatch(/^Author: A. Designer\n\n; A\n[^;]+Comment: Easy\n\n; B\n######\n#@\$ \.#/);
  expect(text).toContain("#     #\n#     #\n#######\nTitle: C");
  expect(solve(["sokoban", path, "--format=moves"]).trim().split("\n")).toHaveLength(3);
});

test("what cannot be drawn is edited as text", async ({ page }) => {
  await paste(page, "Title: Good\n1 2\n0 3\n\nTitle: Bad\n1 1\n0 3\n");
  await click(page, "Edit");
  await expect(page.getByRole("textbox")).toHaveValue(/^1 1\n0 3/);
  await page.getByRole("textbox").fill("0 2\n1 3");
  await click(page, "Save");
  await page.getByRole("link", { name: "Bad" }).click();
  await expectInAddress(page, "klotski", "0 2\n1 3\n");
});

test("a built-in collection is edited as a copy", async ({ page }) => {
  await visit(page, { set: "first-steps" });
  await click(page, "Edit a copy");
  await arrange(page, "Porch", "Edit");
  await expect(statusOf(page)).toContainText("It can be solved");
  await click(page, "Puzzles");
  await arrange(page, "Porch", "Delete");
  await expect(page.locator(".tabs a")).toContainText(["first steps0/4", "first steps (copy)0/3"]);
});

test("the list keeps its place and its search", async ({ page }) => {
  const levels = Array.from(
    { length: 130 },
    (_, it) => `${PAIR}Title: ${["Odd", "Even"][it % 2]}\n`,
  );
  await paste(page, levels.join("\n"));
  await expect(cardsOf(page)).toHaveCount(60);
  await page.getByRole("searchbox").fill("even");
  await expect(cardsOf(page).first()).toHaveText("2 Even");
  const card = page.getByRole("link", { name: "100 Even" });
  await card.scrollIntoViewIfNeeded();
  const place = await card.boundingBox();
  for (const leave of [() => page.goBack(), () => click(page, "Puzzles")]) {
    await card.click();
    await page.locator(".game").waitFor();
    await leave();
    await expect.poll(() => card.boundingBox()).toEqual(place);
  }
  await page.reload();
  await expect.poll(() => card.boundingBox()).toEqual(place);
  await page.getByRole("searchbox").fill("77");
  await page.getByRole("link", { name: "77 Odd" }).click();
  await click(page, "Next level");
  await expectInAddress(page, "level", "78");
  await click(page, "Puzzles");
  await expect(page.getByRole("link", { name: "78 Even" })).toBeInViewport();
});

test("after the editor, Undo restores a deleted level and spares an edited copy", async ({
  page,
}) => {
  await paste(page, SET);
  await click(page, "Arrange");
  await arrange(page, "B", "Delete");
  await arrange(page, "C", "Make a copy");
  await arrange(page, "C (copy)", "Edit");
  await click(page, "Wider", "Puzzles", "Undo");
  await expect(cardsOf(page)).toHaveText(["1 A", "2 B", "3 C", "4 C (copy)"]);
});
