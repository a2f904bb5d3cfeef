// The script of a worker thread in Node.

import { parentPort } from "node:worker_threads";
import { responder } from "./instance.js";

parentPort?.on(
  "message",
  responder((message, transfer) => parentPort?.postMessage(message, transfer)),
);
