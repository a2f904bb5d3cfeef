// The script of a browser's worker.

import { responder } from "./instance.js";

const respond = responder((message, transfer) => postMessage(message, { transfer }));
addEventListener("message", ({ data }) => respond(data));
