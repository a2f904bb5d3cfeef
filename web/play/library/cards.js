// A card for each level, with its board.

import { h } from "../../shared/dom.js";
import { icon } from "../../shared/icons.js";
import { remember } from "../../shared/storage.js";
import { BoardView } from "../../shared/view.js";
import { causeOf, levelName, say } from "../../shared/words.js";
import { editorAddress, levelAddress } from "../addresses.js";
import { boardsOf } from "../calls.js";
import { levelAt, titleOf } from "../collections.js";
import { boardOf } from "../editor/convert.js";
import { savedGame } from "../store/games.js";

/** @type {Map<string, BoardOrError>} The last cards' boards by their text, to redraw them at once. */
let lastBoards = new Map();

/**
 * @param {Level[]} levels
 * @param {AbortSignal} signal
 * @returns {Promise<BoardOrError[]>}
 */
export async function boardsOfLevels(levels, signal) {
  const known = lastBoards;
  const wanted = levels.flatMap(({ kind, text }) =>
    text && !known.has(text) ? { kind, text } : [],
  );
  const fetched = wanted.length > 0 ? await boardsOf(wanted, signal) : [];
  for (const [index, { text }] of wanted.entries()) known.set(text, fetched[index]);
  const boards = levels.map(({ text = "", error }) => known.get(text) ?? { error });
  lastBoards = new Map(levels.flatMap(({ text }, index) => (text ? [[text, boards[index]]] : [])));
  return boards;
}

/** @param {Board} board */
function picture(board) {
  const view = new BoardView();
  view.show(board);
  view.stage.ariaHidden = "true";
  return view.stage;
}

/** @type {(kind: string, name: import("../../shared/icons.js").Icon) => HTMLElement} */
function badge(kind, name) {
  const properties = { className: `badge ${kind}`, role: "img", ariaLabel: say(kind) };
  return h("span", { ...properties, title: say(kind) }, icon(name));
}

/** @param {Puzzle} puzzle */
function progressBadge(puzzle) {
  const { moves, solutions } = savedGame(puzzle);
  return solutions.length > 0 ? badge("solved", "tick") : moves && badge("begun", "pause");
}

/**
 * @param {Home} home
 * @param {BoardOrError} drawn
 * @param {Child} controls
 */
export function card(home, { board, error }, controls) {
  const [level, title] = [levelAt(home), titleOf(home)];
  const number = title !== levelName(home.level) && h("span", "faint", `${home.level} `);
  const name = h("span", "name", number, title);
  /** @type {(href: string, ...children: Child[]) => HTMLElement} */
  const link = (href, ...children) => {
    const onclick = () => remember("collection", home.collection.id);
    return h("a", { id: `open-${level.id}`, className: "front", href, onclick }, ...children);
  };
  const front = () => {
    if (board && level.text) {
      const progress = progressBadge({ kind: level.kind, text: level.text });
      return link(levelAddress(home), picture(board), name, progress);
    }
    if (!level.draft) return h("div", "front", h("p", "invalid", causeOf(error ?? "")), name);
    const unfinished = badge("unfinished", "draw");
    return link(editorAddress(level), picture(boardOf(level.draft)), name, unfinished);
  };
  return h("div", { id: `card-${home.level}`, className: "card puzzle" }, front(), controls);
}
