// The package's entry point in Node.

import { node } from "../wasm/node.js";
import { callsOn } from "./calls.js";

export const { solve, solveAll, hint, verify, evaluate, generate } = callsOn(node);
