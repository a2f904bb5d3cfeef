// Getting a puzzle in, by pasting or from a file.

import { expect } from "@playwright/test";
import {
  cardsOf,
  click,
  failSearches,
  MARKUP,
  newTab,
  openFile,
  PAIR,
  paste,
  statusOf,
  tabsOf,
  test,
} from "./support.js";

test("text is pasted in any notation, and a fault in it is named", async ({ page }) => {
  for (const [text, best] of [
    ["> 7#|#@-$-.#|7#", "fewest 2"],
    ["张曹曹马/张曹曹马/黄关关赵/黄卒卒赵/卒..卒", "fewest 81"],
    ["[[1,2,3],[4,0,6],[7,5,8]]", "fewest 2"],
  ]) {
    await paste(page, text);
    await expect(page.locator(".count .known").first()).toHaveText(best);
  }
  await paste(page, "#####\n#@$@#\n#####");
  await expect(page.getByRole("dialog")).toContainText("Line 2, column 4: more than one player");
});

test("a file becomes a collection that is kept, and its titles stay text", async ({ page }) => {
  const text = `${PAIR}Title: ${MARKUP}\n\n#####\n# $.#\n#####\n\n7#|#@-$-.#|7#\nTitle: Last\n`;
  await page.goto("./");
  const chosen = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Open a file" }).click();
  await (await chosen).setFiles({
    name: "mine.sok",
    mimeType: "",
    buffer: Buffer.from(text, "utf8"),
  });
  await expect(page.locator(".invalid")).toContainText("no player");
  await page.reload();
  await page.getByRole("link", { name: MARKUP }).click();
  await expect(page.locator("h1")).toHaveText(MARKUP);
  await expect(page.locator("img")).toHaveCount(0);
  await click(page, "Next level");
  await expect(page.locator("h1")).toHaveText("Last");
});

test("a hint follows a solution that the file has stored", async ({ page }) => {
  await failSearches(page);
  await paste(page, `${PAIR}\nSolution\ndRRlluRR\n`);
  await click(page, "Hint");
  await expect(statusOf(page)).toContainText("row 3, column 3 right by 2 squares");
});

const RUSH = "Title: Street\nRule: rush-hour\n......\n...B..\nAA.B..\n......\n......\n......\n";

/** @type {(first: string, second: string) => string} */
const pairOf = (first, second) => `${PAIR}Title: ${first}\n\n${PAIR}Title: ${second}\n`;

test("two pasted texts, two files of one name and a file in each tab are all kept", async ({
  page,
}) => {
  await paste(page, pairOf("A", "B"));
  await expect(cardsOf(page)).toHaveText(["1 A", "2 B"]);
  await paste(page, pairOf("C", "D"));
  await expect(cardsOf(page)).toHaveText(["1 C", "2 D"]);
  const other = await newTab(page);
  await openFile(page, "set.sok", pairOf("E", "F"));
  await openFile(other, "set.sok", pairOf("G", "H"));
  await openFile(other, "set.sok", pairOf("G", "H"));
  const names = ["Pasted text", "Pasted text (2)", "set.sok", "set.sok (2)"];
  await expect(tabsOf(page).last()).toHaveText(names[3]);
  await page.reload();
  await expect(cardsOf(page)).toHaveText(["1 E", "2 F"]);
  expect((await tabsOf(page).allTextContents()).slice(6)).toEqual(names);
});

test("two collections of 2.9 MB and a small one outlast a reload", async ({ page, isMobile }) => {
  test.skip(isMobile, "storage is the same on a phone");
  const comment = `Comment: ${"word ".repeat(280)}\n`;
  await page.goto("./");
  for (const name of ["one", "two"]) {
    await openFile(page, name, `${PAIR}Title: ${name}\n${comment}\n`.repeat(2000));
  }
  await openFile(page, "small", pairOf("A", "B"));
  await page.reload();
  await expect(page.locator(".tabs a")).toContainText(["one0/2000", "two0/2000", "small0/2"]);
  await expect(page.getByRole("alert")).toBeHidden();
});

test("a level that is pasted with a Rush Hour board brings both", async ({ page }) => {
  await paste(page, `${PAIR}Title: Pair\n\n${RUSH}`);
  await expect(cardsOf(page)).toHaveText(["1 Pair", "2 Street"]);
  await page.getByRole("link", { name: "Pair" }).click();
  await click(page, "Next level", "Hint");
  await expect(statusOf(page)).toContainText("Move B");
});

test("every file that is dropped is opened, and a bad one is named", async ({ page }) => {
  await page.goto("./");
  await page.locator("main").waitFor();
  const files = { "one.sok": pairOf("A", "B"), "bad.txt": "", "two.klo": `${RUSH}\n${RUSH}` };
  const dataTransfer = await page.evaluateHandle((files) => {
    const transfer = new DataTransfer();
    for (const [name, text] of Object.entries(files)) transfer.items.add(new File([text], name));
    return transfer;
  }, files);
  await page.dispatchEvent("main", "drop", { dataTransfer });
  await expect(tabsOf(page)).toContainText(["one.sok", "two.klo"]);
  await expect(page.locator("main > .status")).toContainText("bad.txt");
});
