// Hints, lost positions, and searches that take long.

import { expect } from "@playwright/test";
import {
  buttonOf,
  click,
  ENDLESS,
  expectCounts,
  expectInAddress,
  expectMoves,
  failSearches,
  LOST,
  PAIR,
  press,
  replaceSearch,
  statusOf,
  stroke,
  test,
  visit,
} from "./support.js";

for (const [set, level] of [
  ["first-steps", "4"],
  ["sliding", "1"],
  ["sliding", "5"],
]) {
  test(`hints are drawn, and lead to the end of ${set} ${level}`, async ({ page }) => {
    await visit(page, { set, level });
    await click(page, "Hint");
    await expect(page.locator(".piece.next")).toHaveCount(1);
    await expect(page.locator(".arrow")).not.toHaveCount(0);
    const detail = statusOf(page).locator(".detail");
    const left = async () => Number.parseInt(await detail.innerText(), 10);
    const solved = statusOf(page).getByText("Solved in");
    for (let before = Infinity; !(await solved.isVisible()); ) {
      const now = await left();
      expect(now).toBeLessThan(before);
      before = now;
      await click(page, "Do it");
      await expect(buttonOf(page, "Do it").or(solved)).toBeVisible();
    }
    await expect(statusOf(page)).toContainText("Solved in");
  });
}

test("an instant hint waits for the search that opening the level began", async ({ page }) => {
  await replaceSearch(page, (search) => async (question, signal, listen) => {
    if (!("shortest" in question && question.shortest)) console.log("asked");
    await new Promise((resolve) => {
      const check = () => (window.name === "through" ? resolve(null) : setTimeout(check, 20));
      check();
    });
    return search(question, signal, listen);
  });
  let asked = 0;
  page.on("console", (it) => it.text() === "asked" && asked++);
  await visit(page, { sokoban: PAIR });
  await click(page, "Hint");
  await expect(buttonOf(page, "Stop")).toBeVisible();
  await page.evaluate(() => {
    window.name = "through";
  });
  await expect(statusOf(page)).toContainText("Push the box at");
  expect(asked).toBe(1);
});

test("a hint stays while the player walks to it", async ({ page }) => {
  await visit(page, { sokoban: PAIR, moves: "RR" });
  await press(page, "h");
  const caption = "Push the box at row 3, column 3 right by 2 squares";
  await expect(statusOf(page)).toContainText(caption);
  await press(page, "ArrowLeft ArrowLeft ArrowDown");
  await expect(statusOf(page)).toContainText(`${caption}2 pushes, 2 moves to go`);
});

test("a loss is told only if asked for, with its box and the way back", async ({ page }) => {
  await visit(page, { sokoban: PAIR });
  await press(page, "d d d s");
  await expect(page.getByRole("switch")).not.toBeChecked();
  await expect(statusOf(page)).toContainText("Push every box");
  await page.getByRole("switch").check();
  await expect(statusOf(page)).toContainText("It cannot be solved from here");
  await expect(page.locator(".fault rect")).toHaveAttribute("x", "5.03");
  await click(page, "Back to move 2");
  await expect(statusOf(page)).toContainText("It can still be solved");
  await expect(page.locator(".fault")).toHaveCount(0);
  await press(page, "d");
  await expect(statusOf(page)).toContainText("Move 3 lost it");
});

test("a puzzle that never had a solution says so, and shows the goal that was meant", async ({
  page,
}) => {
  await visit(page, { sokoban: LOST });
  await click(page, "Solve");
  await expect(statusOf(page)).toContainText("no solutionThe marked box is stuck in a corner");
  await visit(page, { klotski: "2 1\n3 0" });
  await click(page, "Hint");
  await expect(statusOf(page)).toContainText("No moves reach the goal that is shown");
  await expect(page.locator(".goal-card text")).toHaveCount(3);
});

test("a proof is shown from the player's position, and their game waits", async ({ page }) => {
  await visit(page, { sokoban: PAIR, moves: "R" });
  await click(page, "Prove fewest moves");
  await expect(page.locator(".verdict")).toHaveText(
    "From your position: 3 pushes, 6 moves (fewest moves, proved)",
  );
  await click(page, "Next push", "Back to my game");
  await expect(page.locator(".count b")).toHaveText(["1", "1"]);
});

test("a link says proved only if the solver does", async ({ page }) => {
  await replaceSearch(page, (search) => async (question, signal, listen) => {
    await search(question, signal, listen);
    console.log("answered");
  });
  /** @type {(fields: Record<string, string>) => Promise<unknown>} */
  const follow = (fields) =>
    Promise.all([
      page.waitForEvent("console", (it) => it.text() === "answered"),
      visit(page, fields),
    ]);
  const verdict = page.locator(".verdict");
  await follow({ sokoban: PAIR, solution: "RRlldRR", proved: "moves" });
  await expect(verdict).toHaveText("A solution in 4 pushes, 7 moves (fewest moves, proved)");
  await follow({ sokoban: PAIR, solution: "duRRlldRR", proved: "moves" });
  await click(page, "Next push");
  await expect(verdict).toHaveText("A solution in 4 pushes, 9 moves");

  await failSearches(page);
  await visit(page, { sokoban: PAIR, solution: "RRlldRR", proved: "moves" });
  await click(page, "Next push");
  await expect(verdict).toHaveText("A solution in 4 pushes, 7 moves");
});

test("a long proof shows its bounds, and Stop gives the best so far", async ({ page }) => {
  await visit(page, { sokoban: ENDLESS });
  await click(page, "Prove fewest moves");
  await expect(statusOf(page)).toContainText(/best so far \d+ moves · at least \d+ moves/);
  await click(page, "Stop");
  await expect(statusOf(page)).toContainText("Stopped");
  await click(page, "Show the best");
  await expect(page.locator(".verdict")).toHaveText(/^A solution in \d+ pushes, \d+ moves$/);
  await expectInAddress(page, "proved", null);
});

test("a closed tab gives up its search", async ({ page, context, server, backEnd }) => {
  test.skip(backEnd === "site", "a tab's workers end with it");
  const body = JSON.stringify({ puzzle: { kind: "sokoban", text: ENDLESS }, shortest: "moves" });
  const tab = await context.newPage();
  await tab.goto(server.url);
  await tab.evaluate(async (body) => {
    const searches = [1, 2, 3, 4].map(() => fetch("/api/search", { method: "POST", body }));
    Object.assign(window, { searches: await Promise.all(searches) });
  }, body);
  await visit(page, { sokoban: PAIR });
  await click(page, "Hint");
  await expect(statusOf(page)).toContainText("Too many searches");
  await tab.close();
  await expect(async () => {
    await click(page, "Hint");
    await expect(statusOf(page)).toContainText("Push the box at", { timeout: 2000 });
  }).toPass({ timeout: 20_000 });
});

test("a server that has ended is told of, and the game goes on", async ({
  page,
  server,
  backEnd,
}) => {
  test.skip(backEnd === "site", "site.spec.js has the site without its host");
  await visit(page, { sokoban: PAIR });
  server.end();
  await press(page, "d d d h");
  await expect(statusOf(page)).toContainText("The solver does not answer");
  await expectMoves(page, "RRR");
});

test("giving up does not look like a loss", async ({ page }) => {
  await replaceSearch(
    page,
    (search) =>
      (question, ...rest) =>
        search({ ...question, milliseconds: 1 }, ...rest),
  );
  await visit(page, { set: "hard", level: "1" });
  await click(page, "Hint");
  await expect(statusOf(page)).toHaveText(
    /Gave up: the time ran out.*There may still be a solution/,
  );
  await expect(statusOf(page)).toHaveClass("status warn");
});

test("a hint follows the shortest way, and not a plan for another metric", async ({ page }) => {
  await visit(page, { set: "traditional", level: "1" });
  await expect(page.locator(".count .known")).toHaveText(["fewest 81", "fewest 116"]);
  await stroke(page, [0, 4], [1, 4]);
  await click(page, "Hint");
  await expect(statusOf(page).locator(".detail")).toHaveText(/^80 moves, \d+ steps to go$/);
  await click(page, "Do it");
  await expect(statusOf(page).locator(".detail")).toHaveText(/^79 moves, \d+ steps to go$/);
});

test("a hint says so if its way is not proved shortest", async ({ page }) => {
  await replaceSearch(page, (search) => async (question, signal, listen) => {
    if (!("shortest" in question && question.shortest)) return search(question, signal, listen);
    listen({ event: "limit", verdict: "", solution: null, lowerBound: 1 });
  });
  await visit(page, { sokoban: PAIR });
  await click(page, "Hint");
  await expect(statusOf(page)).toContainText("which may not be the shortest way");
});

test("one more tap on the last Do it does not skip the win", async ({ page }) => {
  await visit(page, { set: "first-steps", level: "1" });
  await click(page, "Hint");
  const box = await buttonOf(page, "Do it").boundingBox();
  const tap = () => box && page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
  while (!(await statusOf(page).innerText()).includes("Solved in")) await tap();
  await tap();
  await press(page, "Enter");
  await expectInAddress(page, "level", "1");
  await click(page, "Next");
  await expectInAddress(page, "level", "2");
  await expectCounts(page, 0, 0);
});

test("the page says so when the search for the last good move gives up", async ({ page }) => {
  await replaceSearch(page, () => async (question, _, listen) => {
    /** @param {string} en */
    const words = (en) => ({ en, zh: en });
    const [verdict, finding] = [words("Lost"), words("The search for the last good move gave up.")];
    const solvableAfter = "moves" in question && question.moves === "RRR" ? null : 0;
    listen({ event: "unsolvable", verdict, cause: words("Stuck."), faults: [] });
    listen({ event: "turningPoint", verdict, finding, solvableAfter, lostAfter: 3 });
  });
  for (const [moves, buttons] of Object.entries({ RRR: 0, RRRl: 1 })) {
    await visit(page, { sokoban: PAIR, moves });
    await click(page, "Hint");
    await expect(statusOf(page)).toContainText("The search for the last good move gave up");
    await expect(buttonOf(page, "Back to the start")).toHaveCount(buttons);
  }
});
