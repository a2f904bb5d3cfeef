// Writes the site: `node assemble.js MODULE.wasm FOLDER`. `bindings/wasm/build` calls it.

import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

/** @typedef {Map<string, Uint8Array | string>} Files by their paths in the site */

const WEB = new URL("../", import.meta.url);
const TOPICS = ["common", "moves", "playback", "library", "game", "editor", "titles"];
const AT_ROOT = ["manifest.webmanifest", "icon-192.png", "icon-512.png"];
/** A static host sends no policy, so the page has it. Nothing can be sent to another origin. */
const POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  ...["style", "img", "connect", "manifest", "worker"].map((kind) => `${kind}-src 'self'`),
  "base-uri 'none'",
  "form-action 'none'",
  "require-trusted-types-for 'script'",
].join("; ");

/** @param {string} path */
const source = (path) => readFileSync(new URL(path, WEB));

/** @param {string} folder */
const filesIn = (folder) =>
  readdirSync(new URL(folder, WEB), { recursive: true, encoding: "utf8" })
    .map((name) => `${folder}/${name.replaceAll("\\", "/")}`)
    .filter((path) => /\.(js|css|svg|LICENCE)$/.test(path))
    .sort();

/** @type {(contents: Uint8Array | string, encoding: "base64" | "hex") => string} */
const sha256 = (contents, encoding) => createHash("sha256").update(contents).digest(encoding);

/**
 * The files of `solve play`, with the other `solver.js` and what that needs.
 * @param {Uint8Array} module
 * @returns {Files}
 */
function versionedFiles(module) {
  const paths = [
    ...["play", "shared", "vendor"].flatMap(filesIn),
    ...["start.js", "race.js", "site.css"].map((name) => `site/${name}`),
    ...["browser", "browser-worker", "instance", "pool"].map((name) => `wasm/${name}.js`),
  ];
  /** @type {Files} */
  const files = new Map(paths.map((path) => [path, source(path)]));
  for (const language of readdirSync(new URL("../locales", WEB)).sort()) {
    for (const path of TOPICS.map((topic) => `locales/${language}/${topic}.ftl`)) {
      files.set(path, source(`../${path}`));
    }
  }
  return files.set("play/solver.js", source("site/solver.js")).set("wasm/solve.wasm", module);
}

/**
 * @param {string} folder
 * @param {Files} files
 */
function page(folder, files) {
  // Otherwise each level of imports would cost a round trip.
  const scripts = [...files.keys()].filter(
    (path) => path.endsWith(".js") && !/worker|instance/.test(path),
  );
  const head = [
    `<meta http-equiv="Content-Security-Policy" content="${POLICY}">`,
    '<meta name="referrer" content="same-origin">',
    '<link rel="manifest" href="manifest.webmanifest">',
    '<link rel="apple-touch-icon" href="icon-192.png">',
    '<script type="module" src="./site/start.js"></script>',
    '<link rel="stylesheet" href="./site/site.css">',
  ];
  const preloads = scripts.map((path) => `<link rel="modulepreload" href="./${path}">\n`);
  return `${source("play/index.html")}`
    .replace("<title>", `${head.join("\n")}\n<title>`)
    .replace("</head>", `${preloads.join("")}</head>`)
    .replaceAll('="./', `="${folder}/`);
}

/**
 * Puts the files in a folder that is named by their hash, and adds those whose addresses stay.
 * @param {Files} files
 * @returns {Files}
 */
export function siteOf(files) {
  const hashes = Object.fromEntries(
    [...files].map(([path, contents]) => [path, `sha256-${sha256(contents, "base64")}`]),
  );
  const folder = sha256(JSON.stringify(hashes), "hex").slice(0, 12);
  const version = { folder, page: page(folder, files), hashes };
  const serviceWorker = `${source("site/offline/service-worker.js")}`;
  /** @type {Files} */
  const site = new Map(AT_ROOT.map((name) => [name, source(`site/${name}`)]));
  for (const [path, contents] of files) site.set(`${folder}/${path}`, contents);
  return site.set("index.html", version.page).set(
    "service-worker.js",
    serviceWorker.replace('JSON.parse("/*version*/")', () => JSON.stringify(version)),
  );
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [module, output] = process.argv.slice(2);
  rmSync(output, { recursive: true, force: true });
  for (const [path, contents] of siteOf(versionedFiles(readFileSync(module)))) {
    mkdirSync(dirname(join(output, path)), { recursive: true });
    writeFileSync(join(output, path), contents);
  }
}
