// Nothing is lost: across tabs, history entries, reloads and releases.

import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import {
  buttonOf,
  cardsOf,
  click,
  clipboardOf,
  draw,
  expectCounts,
  expectInAddress,
  expectMoves,
  newTab,
  openFile,
  PAIR,
  press,
  statusOf,
  stroke,
  tabsOf,
  test,
  visit,
} from "./support.js";

/** @typedef {import("./support.js").Page} Page */

/**
 * What a release wrote in a browser: its local storage, its database, and the addresses of its screens.
 * @typedef {object} Release
 * @property {Record<string, string>} localStorage
 * @property {{ key: string }[]} [records]
 * @property {Record<string, string>} links
 */

/** @type {(version: string) => Release} */
const writtenBy = (version) =>
  JSON.parse(readFileSync(new URL(`fixtures/${version}.json`, import.meta.url), "utf8"));

const [RELEASE_0_2, RELEASE_0_3] = ["0.2.0", "0.3.0"].map(writtenBy);

/**
 * Walks up and down beside the boxes of `PAIR`.
 * @type {(page: Page, moves: number) => Promise<void>}
 */
const pace = (page, moves) =>
  press(page, Array.from({ length: moves }, (_, it) => "sw"[it % 2]).join(" "));

/** @type {(page: Page, release: Release) => Promise<void>} */
async function install(page, release) {
  await page.goto("./");
  await page.locator("main").waitFor();
  await page.evaluate(async ({ localStorage: items, records = [] }) => {
    Object.assign(localStorage, items);
    const opening = indexedDB.open("solve");
    await new Promise((done) => opening.addEventListener("success", done));
    const change = opening.result.transaction("records", "readwrite");
    for (const record of records) change.objectStore("records").put(record, record.key);
    await new Promise((done) => change.addEventListener("complete", done));
  }, release);
  await page.goto("about:blank");
}

test("Back, an older tab and a bookmark all show the newest game", async ({ page }) => {
  await page.goto("./");
  await openFile(page, "set.sok", `${PAIR}Title: Pair\n\n${PAIR.replace("@$", "$@")}`);
  await page.getByRole("link", { name: "Pair" }).click();
  await expectInAddress(page, "title", "Pair");
  const bookmark = page.url();
  const tab = await newTab(page, bookmark);
  await pace(tab, 8);
  await click(tab, "Puzzles");
  await tab.getByRole("link", { name: "Pair" }).click();
  await expectCounts(tab, 0, 8);
  await pace(tab, 37);
  await tab.goBack();
  await tab.goBack();
  await expectCounts(tab, 0, 45);
  await tab.close();
  await expectCounts(page, 0, 45);
  await page.reload();
  await expectCounts(page, 0, 45);
  await expectCounts(await newTab(page, bookmark), 0, 45);
});

test("a link's moves replace no game until they are played on, and then it is kept", async ({
  page,
}) => {
  await visit(page, { sokoban: PAIR });
  await press(page, "d");
  await click(page, "Copy link");
  const link = await clipboardOf(page);
  await press(page, "r s s d");
  const tab = await newTab(page, link);
  await expectCounts(tab, 1, 1);
  await expectMoves(tab, "ddr");
  await click(tab, "Back to my game");
  await expectCounts(tab, 0, 3);

  const third = await newTab(page, link);
  await press(third, "d");
  await expectInAddress(third, "moves", null);
  await expectCounts(page, 2, 2);
  await click(page, "Earlier: 0 pushes, 3 moves");
  await expectCounts(third, 0, 3);
});

test("opening an address writes nothing", async ({ page }) => {
  await install(page, RELEASE_0_2);
  await page.addInitScript(() => {
    IDBObjectStore.prototype.put = () => {
      throw reportError(new Error("it wrote to the database"));
    };
  });
  for (const hash of [
    ...Object.values(RELEASE_0_2.links),
    "#set=rooms",
    "#draw=rush",
    "#draw=blocks&new=",
  ]) {
    await page.goto("about:blank");
    await page.goto(`./${hash}`);
    await page.locator("main:not(.failure)").waitFor();
  }
  expect(await page.evaluate(() => ({ ...localStorage }))).toEqual(RELEASE_0_2.localStorage);
});

test("Restart leaves a way back, from the list and after other moves", async ({ page }) => {
  await visit(page, { set: "first-steps", level: "1" });
  await press(page, "ArrowLeft ArrowDown");
  await click(page, "Restart", "Puzzles");
  await page.getByRole("link", { name: "Porch" }).click();
  await expectCounts(page, 0, 0);
  await expect(buttonOf(page, "Redo")).toBeEnabled();
  await click(page, "Back to my game");
  await expectCounts(page, 2, 2);

  await visit(page, { sokoban: PAIR });
  await press(page, "d d r s");
  await page.reload();
  await click(page, "Earlier: 2 pushes, 2 moves");
  await expectMoves(page, "RR");
  await expect(buttonOf(page, "Earlier: 0 pushes, 1 move")).toBeVisible();
});

test("a reload straight after fast play keeps every move", async ({ page }) => {
  await visit(page, { sokoban: PAIR });
  const reloaded = page.waitForEvent("load");
  await page.evaluate(() => {
    for (const key of "sw".repeat(100)) dispatchEvent(new KeyboardEvent("keydown", { key }));
    location.reload();
  });
  await reloaded;
  await expectCounts(page, 0, 200);
});

test("after a reload, Undo takes back a whole drag", async ({ page }) => {
  await visit(page, { sokoban: PAIR });
  await press(page, "s w");
  await stroke(page, [2, 2], [4, 2]);
  await expectCounts(page, 2, 5);
  await page.reload();
  await click(page, "Undo");
  await expectCounts(page, 0, 2);
});

test("neither another position nor Back overwrites a drawing", async ({ page }) => {
  const boxes = page.locator(".stage .box");
  await visit(page, { draw: "sokoban" });
  await draw(page, "Box", [[2, 2]]);
  await page.getByRole("link", { name: "Rush Hour" }).click();
  await page.getByRole("link", { name: "Sokoban" }).click();
  await draw(page, "Box", [[3, 3]], [[4, 4]]);
  await page.goBack();
  await page.goBack();
  await expect(boxes).toHaveCount(3);

  const tab = await newTab(page, "./#set=first-steps&level=2");
  await click(tab, "Edit this position");
  await tab.locator(".editor").waitFor();
  await expect((await newTab(page, "./#draw=")).locator(".stage .box")).toHaveCount(3);
  await click(tab, "Wider", "Puzzles");
  await expect(cardsOf(tab)).toHaveCount(2);
  await tab.getByRole("link", { name: "Level 1" }).click();
  await draw(tab, "Box", [[5, 5]]);
  await expect(boxes).toHaveCount(4);
  await click(page, "Undo");
  await expect(tab.locator(".stage .box")).toHaveCount(3);
});

test("a change that the browser refuses is told of, and the game goes on", async ({ page }) => {
  await page.addInitScript(() => {
    IDBObjectStore.prototype.put = Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await visit(page, { sokoban: PAIR });
  await press(page, "d d");
  await expect(page.getByRole("alert")).toContainText("could not keep your latest changes");
  await expectCounts(page, 2, 2);
});

test("the games, drawings and collections of release 0.2.0 open", async ({ page }) => {
  await install(page, RELEASE_0_2);
  await page.goto("./");
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await expect(cardsOf(page)).toHaveText(["1 Pair", "2 Broken", "3 Hall"]);
  await expect(page.locator(".tabs a")).toContainText(["My levels0/1", "old.sok1/3"]);
  await page.getByRole("link", { name: "Pair" }).click();
  await expectCounts(page, 2, 5);
  await click(page, "Next level");
  await expect(page.locator(".count .own")).toHaveText(["yours 2", "yours 3"]);
  await visit(page, { set: "traditional", level: "1" });
  await expectCounts(page, 1, 2);
  await visit(page, { draw: "" });
  await expect(statusOf(page)).toContainText("It can be solved");

  await visit(page, { set: "old.sok", arrange: "" });
  await click(page, "Remove collection");
  await page.reload();
  await expect(tabsOf(page).last()).toHaveText("My levels");
});

test("the links of release 0.2.0 open, in a browser that has nothing", async ({ page }) => {
  await page.goto(`./${RELEASE_0_2.links.game}`);
  await expectCounts(page, 2, 2);
  await click(page, "Redo");
  await expectCounts(page, 2, 3);
  await page.goto(`./${RELEASE_0_2.links.blocks}`);
  await expectCounts(page, 1, 2);
  await page.goto(`./${RELEASE_0_2.links.solution}`);
  await expect(page.locator(".counter")).toHaveText("Move 1 of 2 · Push 1 of 2");
  await page.goto(`./${RELEASE_0_2.links.drawing}`);
  await expect(statusOf(page)).toContainText("It can be solved");
});

test("the games, drawings, collections and links of release 0.3.0 open", async ({ page }) => {
  await page.goto(`./${RELEASE_0_3.links.game}`);
  await expectCounts(page, 2, 5);

  await install(page, RELEASE_0_3);
  await page.goto("./");
  await expect(cardsOf(page)).toHaveText(["1 Pair", "2 Broken", "3 Hall"]);
  await expect(page.locator(".tabs a")).toContainText(["My levels0/1", "old.sok1/3"]);
  await page.getByRole("link", { name: "Pair" }).click();
  await expectCounts(page, 2, 5);
  await expect(buttonOf(page, "Earlier: 0 pushes, 2 moves")).toBeVisible();
  await click(page, "Next level");
  await expect(page.locator(".count .own")).toHaveText(["yours 2", "yours 3"]);
  await visit(page, { draw: "" });
  await expect(statusOf(page)).toContainText("It can be solved");
  await page.goto(`./${RELEASE_0_3.links.list}`);
  await expect(cardsOf(page)).toHaveCount(3);
  await page.goto(`./${RELEASE_0_3.links.editor}`);
  await expect(statusOf(page)).toContainText("It can be solved");
});

test("a store that could not be read is not overwritten", async ({ page }) => {
  await visit(page, { sokoban: PAIR });
  await press(page, "d d");
  await page.waitForFunction(() => localStorage.length === 0);
  const tab = await page.context().newPage();
  await tab.addInitScript(() => {
    IDBObjectStore.prototype.getAll = () => {
      throw new DOMException("busy", "UnknownError");
    };
  });
  await tab.goto(page.url());
  await expectCounts(tab, 0, 0);
  await press(tab, "s");
  await expect(tab.getByRole("alert")).toContainText("could not keep");
  await page.reload();
  await expectCounts(page, 2, 2);
});
