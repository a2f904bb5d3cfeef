// Languages, themes and sizes.

import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { buttonOf, click, overflowing, PAIR, statusOf, test, visit } from "./support.js";

/** @type {Record<string, string>[]} */
const SCREENS = [
  {},
  { set: "rooms", level: "2" },
  { set: "traditional", level: "1" },
  { sokoban: PAIR, solution: "RRlldRR" },
  { draw: "rush" },
  { draw: "blocks" },
];

for (const locale of ["en", "zh-CN"]) {
  test.describe(`in ${locale}`, () => {
    test.use({ locale });
    test("every screen fits, held either way", async ({ page, isMobile }) => {
      const sizes = isMobile
        ? [
            [320, 568],
            [568, 320],
          ]
        : [
            [900, 520],
            [1280, 800],
          ];
      for (const fields of SCREENS) {
        await visit(page, fields);
        for (const [width, height] of sizes) {
          await page.setViewportSize({ width, height });
          await expect.poll(() => overflowing(page)).toEqual([]);
          for (const part of await page
            .locator("main > .stage, .toolbar, .palette, .playback .buttons")
            .all()) {
            await expect(part).toBeInViewport({ ratio: 0.99 });
          }
        }
      }
    });
  });
}

test.describe("in a Chinese browser", () => {
  test.use({ locale: "zh-TW" });
  test("hints name the generals, and English can be chosen", async ({ page }) => {
    await visit(page, { klotski: ".AA.\n.AA.\n....\n....\n....\n" });
    await click(page, "提示");
    await expect(statusOf(page)).toContainText("曹操（A）向下 3 格");
    await click(page, "English");
    await expect(buttonOf(page, "Hint")).toBeVisible();
  });

  test("a built-in title is translated, but not in its SOK file", async ({ page }) => {
    await page.goto("./#set=first-steps&level=1");
    await expect(page.locator("h1")).toHaveText("门廊");
    const saved = page.waitForEvent("download");
    await page.getByRole("button", { name: /SOK/ }).click();
    expect(readFileSync(await (await saved).path(), "utf8")).toContain("Porch");
  });
});

test("the theme follows the browser until one is chosen", async ({ page }) => {
  const [light, dark] = ["rgb(247, 244, 238)", "rgb(22, 24, 29)"];
  await page.goto("./");
  await expect(page.locator("body")).toHaveCSS("background-color", light);
  await page.emulateMedia({ colorScheme: "dark" });
  await expect(page.locator("body")).toHaveCSS("background-color", dark);
  await click(page, "Light or dark");
  await page.reload();
  await expect(page.locator("body")).toHaveCSS("background-color", light);
});
