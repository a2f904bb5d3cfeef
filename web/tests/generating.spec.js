// The New puzzle button.

import { expect } from "@playwright/test";
import { cardsOf, click, failSearches, overflowing, test } from "./support.js";

/** @type {(page: import("./support.js").Page, kind: string, grade: string) => Promise<void>} */
async function choose(page, kind, grade) {
  await page.goto("./");
  await page.getByRole("button", { name: "New puzzle" }).click();
  await page.getByLabel("Kind").selectOption(kind);
  await page.getByLabel("Difficulty").selectOption(grade);
}

test("a new puzzle of each kind opens, can be solved, and is kept", async ({ page }) => {
  const kinds = ["Sokoban", "Huarong Dao", "Rush Hour", "Numbered tiles"];
  for (const kind of kinds) {
    await choose(page, kind, "Medium");
    expect(await overflowing(page)).toEqual([]);
    await click(page, "Create");
    await expect(page.locator("h1")).toHaveText(`${kind}, Medium`);
    await click(page, "Solve");
    await expect(page.locator(".verdict")).toContainText(/^A solution in \d+/);
  }
  await page.goto("./#set=my-levels");
  await expect(cardsOf(page)).toContainText(kinds);
});

test("the dialog says when the solver does not answer, and remembers the choice", async ({
  page,
}) => {
  await failSearches(page);
  await choose(page, "Rush Hour", "Expert");
  await click(page, "Create");
  await expect(page.locator("dialog .status")).toContainText("does not answer");
  await click(page, "Cancel");
  await page.getByRole("button", { name: "New puzzle" }).click();
  await expect(page.getByLabel("Difficulty")).toHaveValue("Expert");
});
