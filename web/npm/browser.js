// The package's entry point in a browser or a bundler.

import { browser } from "../wasm/browser.js";
import { callsOn } from "./calls.js";

export const { solve, solveAll, hint, verify, evaluate, generate } = callsOn(browser);
