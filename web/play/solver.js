// The solver behind the server of `solve play`. The site has `site/solver.js` in this file's place.

import { causeOf, say } from "../shared/words.js";

/** @type {Solver["call"]} */
export async function call(name, body, signal) {
  const method = body === undefined ? "GET" : "POST";
  const response = await fetch(`/api/${name}`, { method, body, signal }).catch(() => {
    throw new Error(say("no-server"));
  });
  if (response.status === 429) throw new Error(say("too-busy"));
  if (response.ok) return response;
  const isTranslated = response.headers.get("content-type") === "application/json";
  throw new Error(causeOf(await (isTranslated ? response.json() : response.text())));
}

/** @type {Solver["search"]} */
export async function search(question, signal, listen) {
  const { body } = await call("search", JSON.stringify(question), signal);
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let [rest, hasAnswered] = ["", false];
  for (;;) {
    const chunk = await reader?.read().catch(() => undefined);
    if (!chunk || chunk.done) break;
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) {
      /** @type {SearchEvent} */
      const event = JSON.parse(line);
      signal.throwIfAborted();
      if (event.event === "refused") throw new Error(causeOf(event.cause));
      hasAnswered ||= event.event !== "started" && event.event !== "progress";
      listen(event);
    }
  }
  if (!hasAnswered) throw new Error(say("no-server"));
}

/** @type {Solver["stop"]} */
export const stop = (id) => call("stop", `${id}`);
