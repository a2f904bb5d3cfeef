// The npm package, from its tarball, in a folder outside the repository.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { expect, test } from "@playwright/test";
import { staticHost } from "./static-host.js";
import { solve as command, ENDLESS, LOST, PAIR } from "./support.js";

/** @param {string} path from the repository's root */
const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

let folder = "";
/** @type {typeof import("../npm/index.js")} */
let sk;

/** @type {(program: string, ...words: string[]) => string} */
const run = (program, ...words) =>
  execFileSync(program, words, {
    cwd: folder,
    encoding: "utf8",
    env: { ...process.env, FORCE_COLOR: "0" },
  });

/** @param {string} path in the installed package */
const installed = (path) => join(folder, "node_modules/sokoban-klotski", path);

test.describe.configure({ mode: "default" });

test.beforeAll(async () => {
  folder = mkdtempSync(join(tmpdir(), "solve-npm-"));
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  const tarball = run("npm", "pack", "--silent", inRepository("target/npm")).trim();
  run("npm", "install", "--silent", "--offline", "--no-audit", "--no-fund", `./${tarball}`);
  writeFileSync(join(folder, "entry.js"), 'export * from "sokoban-klotski";');
  sk = await import(pathToFileURL(join(folder, "entry.js")).href);
});

test.afterAll(() => rmSync(folder, { recursive: true }));

/** @type {(words: string, input?: string) => any[]} */
const lines = (words, input) =>
  command([...words.split(" "), "--threads=1"], input)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

/** @type {(words: string, input?: string) => any[]} */
const records = (words, input) => lines(`${words} --format=json`, input);

/**
 * Leaves out what depends on the machine. The counted work stays.
 * @param {any[]} results
 */
const repeatable = (results) =>
  results.map(
    ({ file, stats: { seconds, table_seconds, peak_memory_bytes, ...stats }, ...rest }) => ({
      ...rest,
      stats,
    }),
  );

/** @type {(results: unknown[], words: string, input?: string) => void} */
const expectAsCommand = (results, words, input) =>
  expect(repeatable(results)).toEqual(repeatable(records(words, input)));

/** @type {(width: number, height: number) => string} A room with four boxes to take across it. */
const room = (width, height) =>
  [
    `${width}#`,
    `#@${width - 3}-#`,
    `#-$-$${width - 6}-#`,
    `#${width - 2}-#`,
    `#-$-$${width - 6}-#`,
    `${height - 7}(#${width - 2}-#|)#${width - 6}-4.#`,
    `${width}#\n`,
  ].join("|");

test("Sokoban gets the command's results, for each seed and each width of board", async () => {
  const files = ["first-steps", "rooms", "dense"].map((it) =>
    inRepository(`levels/sokoban/${it}.xsb`),
  );
  const rooms = [9, 12, 16, 22, 30, 60, 70].map((side) => room(side, side));
  const text = [...files.map((file) => readFileSync(file, "utf8")), ...rooms].join("\n");
  for (const seed of [1, 7]) {
    const results = await sk.solveAll("sokoban", text, { seed, workLimit: "200M" });
    expect(results.filter((it) => it.status === "invalid")).toEqual([]);
    expect(results.filter((it) => it.status === "solved").length).toBeGreaterThan(15);
    expectAsCommand(results, `sokoban --seed=${seed} --work-limit=200M`, text);
  }
});

test("proofs get the command's results", async () => {
  const text = `${readFileSync(inRepository("levels/sokoban/first-steps.xsb"), "utf8")}\n${ENDLESS}`;
  for (const optimal of /** @type {const} */ (["pushes", "moves"])) {
    const results = await sk.solveAll("sokoban", text, { optimal, workLimit: "200M" });
    expectAsCommand(results, `sokoban --optimal=${optimal} --work-limit=200M`, text);
  }
});

test("sliding blocks get the command's results", async () => {
  for (const name of ["traditional", "sliding"]) {
    const text = readFileSync(inRepository(`levels/klotski/${name}.klo`), "utf8");
    const results = await sk.solveAll("klotski", text, { workLimit: "200M" });
    const lengths = (/** @type {any[]} */ all) => all.map((it) => [it.id, it.solution, it.optimal]);
    expect(lengths(results)).toEqual(lengths(records("klotski --work-limit=200M", text)));
  }
  expect(await sk.solve("klotski", "hengdao")).toMatchObject({ moves: 81, optimal: "moves" });
});

test("hint, verify, evaluate and generate answer as the command does", async () => {
  expectAsCommand(
    [await sk.hint("sokoban", PAIR, { after: "R" })],
    "sokoban --hint --after=R",
    PAIR,
  );
  expectAsCommand([await sk.hint("klotski", "hengdao")], "klotski --layout=hengdao --hint");
  for (const moves of ["RRlldRR", "RR", "uu"]) {
    expectAsCommand(
      [await sk.verify("sokoban", PAIR, moves)],
      `verify sokoban --solution=${moves}`,
      PAIR,
    );
  }
  const positions = ["7#|#-$@-.#|#5-#|7#", "5#|#$@.#|5#"];
  expect(await sk.evaluate("sokoban", positions, { metric: "pushes" })).toEqual(
    lines("evaluate sokoban --metric=pushes", positions.join("\n")),
  );
  expect(await sk.evaluate("sokoban", PAIR)).toMatchObject({ distance: 7, next: { R: 6 } });
  expect(await sk.evaluate("klotski", "1 2/0 3")).toMatchObject({ distance: 1 });
  expectAsCommand(
    await sk.generate("sokoban", { size: "8x8", boxes: 2, pushes: "8-12", count: 3, seed: 5 }),
    "generate sokoban --size=8x8 --boxes=2 --pushes=8-12 --count=3 --seed=5",
  );
  expectAsCommand(
    await sk.generate("klotski", { kind: "rush-hour", moves: 10 }),
    "generate klotski --kind=rush-hour --moves=10",
  );
});

test("evaluate answers any number of positions, in order", async () => {
  const distances = Array.from({ length: 10_000 }, (_, index) => 1 + (index % 3));
  const positions = distances.map((it) => `7#|#${"@$".padStart(5 - it, "-").padEnd(4, "-")}.#|7#`);
  const answers = await sk.evaluate("sokoban", positions);
  expect(answers.map((it) => it.distance)).toEqual(distances);
  expect(await sk.evaluate("sokoban", [])).toEqual([]);
});

test("many calls can share a signal with no warning of a leak", async () => {
  /** @type {Error[]} */
  const warnings = [];
  process.once("warning", (it) => warnings.push(it));
  const { signal } = new AbortController();
  await Promise.all(Array.from({ length: 20 }, () => sk.solve("sokoban", PAIR, { signal })));
  expect(warnings).toEqual([]);
});

test("a file's bytes, and a string with a byte order mark and CRLF, are read", async () => {
  const text = `\ufeff${PAIR}Title: 双\n`.replaceAll("\n", "\r\n");
  for (const input of [text, Buffer.from(text, "utf16le")]) {
    expect(await sk.solve("sokoban", input)).toMatchObject({ title: "双", pushes: 4 });
  }
  const latin = Buffer.from(`${PAIR}Title: Café\n`, "latin1");
  expect((await sk.solve("sokoban", latin, { encoding: "latin1" })).title).toBe("Café");
});

test("a bad board is a result, and a wrong call is an error that names its cause", async () => {
  const statuses = await sk.solveAll("sokoban", [PAIR, "#####\n#$ .#\n#####\n", LOST].join("\n"));
  expect(statuses.map((it) => it.status)).toEqual(["solved", "invalid", "unsolvable"]);
  const two = `${PAIR}\n${LOST}`;
  expect((await sk.solve("sokoban", two, { level: 2 })).status).toBe("unsolvable");
  const untyped = /** @type {(...values: unknown[]) => Promise<unknown>} */ (sk.solve);
  for (const [cause, ...values] of [
    [/holds 2 puzzles/, "sokoban", two],
    [/no level 3/, "sokoban", two, { level: 3 }],
    [/"sokoban" or "klotski"/, "chess", PAIR],
    [/string or a Uint8Array/, "sokoban", 7],
    [/unexpected option timelimt/, "sokoban", PAIR, { timelimt: 5 }],
    [/"-1" for timeLimit/, "sokoban", PAIR, { timeLimit: -1 }],
    [/memoryLimit/, "sokoban", PAIR, { memoryLimit: "1G" }],
  ]) {
    await expect(untyped(...values)).rejects.toThrow(/** @type {RegExp} */ (cause));
  }
  const impossible = sk.generate("klotski", { kind: "tiles", size: "2x2", moves: 6, count: 2 });
  await expect(impossible).rejects.toMatchObject({ results: [{ steps: 6 }] });
});

test("a limit keeps the best so far, a signal ends a call, and the next call works", async () => {
  const optimal = "moves";
  const best = { status: "limit", solution: expect.any(String), optimal: null };
  expect(await sk.solve("sokoban", ENDLESS, { optimal, timeLimit: 2 })).toMatchObject(best);
  // More calls than cores, so that some are still waiting.
  const signal = AbortSignal.timeout(200);
  const calls = Array.from({ length: 9 }, () => sk.solve("sokoban", ENDLESS, { optimal, signal }));
  for (const ending of await Promise.allSettled(calls)) {
    expect(ending).toMatchObject({ reason: { name: "TimeoutError" } });
  }
  const small = { algorithm: /** @type {const} */ ("bfs"), memoryLimit: 8 << 20 };
  expect((await sk.solve("sokoban", ENDLESS, small)).message).toContain("memory limit");
  expect((await sk.solve("sokoban", PAIR, small)).pushes).toBe(4);
});

test("a failed allocation costs only its own level", async () => {
  /** @type {[typeof import("../npm/calls.js"), typeof import("../wasm/node.js")]} */
  const [{ callsOn }, { node }] = await Promise.all([
    import(pathToFileURL(installed("npm/calls.js")).href),
    import(pathToFileURL(installed("wasm/node.js")).href),
  ]);
  /** @type {string[]} */
  const failures = [];
  // The budget is larger than the memory, as if that were full of holes.
  const overdrawn = callsOn({
    ...node,
    cores: 1,
    spawn(listen) {
      const thread = node.spawn((message) => {
        if ("cause" in message) failures.push(message.kind);
        listen(message);
      });
      const budget = (/** @type {number} */ bytes) => (bytes > 1 << 20 ? 1 << 30 : bytes);
      return { ...thread, post: (it) => thread.post({ ...it, memory: budget(it.memory) }) };
    },
  });
  const text = [...Array(4).fill(PAIR), room(255, 255), ...Array(4).fill(PAIR)].join("\n");
  const results = await overdrawn.solveAll("sokoban", text, {
    algorithm: "astar",
    memoryLimit: 8 << 20,
  });
  expect(failures).toEqual(["out-of-memory"]);
  expect(results.map((it) => it.pushes ?? it.message)).toEqual([
    4,
    4,
    4,
    4,
    "memory limit reached",
    4,
    4,
    4,
    4,
  ]);
});

test("the manual's example runs, passes the type checker, and lets the process end", () => {
  const [, example] = /```js\n(.*?)```/s.exec(readFileSync(installed("README.md"), "utf8")) ?? [];
  const printed = [...example.matchAll(/^console\.log.*\/\/ (.*)/gm)].map((it) => `${it[1]}\n`);
  expect(run(process.execPath, "--input-type=module", "--eval", example)).toBe(printed.join(""));
  const wrong = `// @ts-expect-error\nawait solve("klotski", "", { optimal: "pushes" });`;
  writeFileSync(join(folder, "example.ts"), `${example}${wrong}`);
  run(
    inRepository("web/node_modules/.bin/tsc"),
    "--strict",
    "--noEmit",
    "--module",
    "nodenext",
    "example.ts",
  );
});

test("it runs in a browser", async ({ page }) => {
  const paths = ["npm", "wasm"].flatMap((it) =>
    readdirSync(installed(it)).map((name) => `${it}/${name}`),
  );
  /** @type {import("../site/assemble.js").Files} */
  const files = new Map(paths.map((path) => [path, readFileSync(installed(path))]));
  const host = await staticHost(files.set("index.html", "<!doctype html>"));
  host.types.wasm = "application/wasm";
  await page.goto(host.url);
  const solving = page.evaluate(
    async ([entry, text]) => (await import(entry)).solve("sokoban", text, { timeLimit: 5 }),
    [`${host.url}npm/browser.js`, PAIR],
  );
  expectAsCommand([await solving.finally(host.end)], "sokoban", PAIR);
});
