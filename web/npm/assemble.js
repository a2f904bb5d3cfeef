// Writes the npm package: `node assemble.js MODULE.wasm FOLDER`. `bindings/wasm/build` calls it.

import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const ROOT = new URL("../../", import.meta.url);
const SOURCES = [
  ...["index.d.ts", "calls.js", "node.js", "browser.js"].map((name) => `npm/${name}`),
  ...["pool", "instance", "node", "node-worker", "browser", "browser-worker"].map(
    (name) => `wasm/${name}.js`,
  ),
];

const [module, output] = process.argv.slice(2);
const crate = readFileSync(new URL("Cargo.toml", ROOT), "utf8");

/** @param {string} key of the crate's `[package]` */
const ofCrate = (key) => JSON.parse(new RegExp(`^${key} = (.*)`, "m").exec(crate)?.[1] ?? "");

const manifest = {
  ...Object.fromEntries(
    ["name", "version", "description", "license", "keywords"].map((key) => [key, ofCrate(key)]),
  ),
  type: "module",
  types: "./npm/index.d.ts",
  exports: {
    ".": { types: "./npm/index.d.ts", node: "./npm/node.js", default: "./npm/browser.js" },
    "./package.json": "./package.json",
  },
  engines: { node: ">=20.3" },
};

rmSync(output, { recursive: true, force: true });
for (const path of SOURCES) cpSync(new URL(`web/${path}`, ROOT), join(output, path));
for (const name of ["LICENSE-MIT", "LICENSE-APACHE"])
  cpSync(new URL(name, ROOT), join(output, name));
// The other pages of the manual are not in the package, so links to them become plain text.
const manual = readFileSync(new URL("docs/javascript.md", ROOT), "utf8");
writeFileSync(join(output, "README.md"), manual.replace(/\[([^\]]+)\]\([\w-]+\.md[^)]*\)/g, "$1"));
writeFileSync(join(output, "wasm/solve.wasm"), readFileSync(module));
writeFileSync(join(output, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
