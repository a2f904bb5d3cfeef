// What the page asks of the solver, apart from searches.

import { language, say } from "../shared/words.js";
import { call } from "./solver.js";

const MAX_UPLOAD_BYTES = 4 << 20;

/**
 * The texts of a language's files in `locales/`.
 * @type {(language: string, topics: string[]) => Promise<string[]>}
 */
export const messageFiles = (language, topics) =>
  Promise.all(
    topics.map(async (topic) => {
      const file = new URL(`../locales/${language}/${topic}.ftl`, import.meta.url);
      return (await fetch(file)).text();
    }),
  );

/** @type {() => Promise<ReadCollection[]>} */
export const servedCollections = async () => (await call("collections")).json();

/**
 * Reads a text in any notation. The collection has no name.
 * @param {Blob} file
 * @returns {Promise<ReadCollection>}
 */
export async function read(file) {
  if (file.size > MAX_UPLOAD_BYTES) throw new Error(say("too-large"));
  return (await call("read", file)).json();
}

/**
 * The byte order mark says that it is UTF-8, whatever --encoding says of files.
 * @param {string} text
 */
export const readText = (text) => read(new Blob([`\ufeff${text}`]));

/** @type {(puzzles: Puzzle[], signal: AbortSignal) => Promise<BoardOrError[]>} */
export const boardsOf = async (puzzles, signal) =>
  (await call("boards", JSON.stringify(puzzles), signal)).json();

/** @param {ExportRequest} request */
export const exported = async (request) =>
  (await call("export", JSON.stringify({ ...request, language }))).blob();
