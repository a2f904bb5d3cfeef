// The page that `--render` writes.

import { keepInAddress, numberIn, readAddress } from "../shared/address.js";
import { enable, fill, h } from "../shared/dom.js";
import { goalCard } from "../shared/goal.js";
import { iconButton } from "../shared/icons.js";
import { keyGuide, onKeys } from "../shared/keys.js";
import { playbackKeys } from "../shared/playback.js";
import { applySettings, settings } from "../shared/settings.js";
import { BoardView } from "../shared/view.js";
import { goToMove, viewer } from "../shared/viewer.js";
import { addMessages, language, levelName, say, translated } from "../shared/words.js";
import { levelList, TONES } from "./levels.js";

/** @param {string} id */
const embedded = (id) => JSON.parse(document.getElementById(id)?.textContent ?? "");

addMessages(embedded("catalogue")[language]);
/** @type {Result[]} */
const results = embedded("data");
let current = 0;
/** Ends what belongs to the level that is open. */
let visit = new AbortController();

const boardView = new BoardView();
const levels = levelList(results, (index) => {
  openLevel(index);
  scrollTo(0, 0);
});
const parts = {
  title: h("h1"),
  place: h("p", "faint"),
  previous: iconButton("left", say("previous-level"), () => openLevel(current - 1), "P"),
  next: iconButton("right", say("next-level"), () => openLevel(current + 1), "N"),
  verdict: h("div"),
  dock: h("div", "dock"),
  goal: h("div", "slot"),
  moves: h("div", "slot"),
};

/**
 * @param {number} index
 * @param {string | null} [move] how many moves to start after
 */
function openLevel(index, move = null) {
  const result = results[index];
  if (!result) return;
  visit.abort();
  [current, visit] = [index, new AbortController()];
  keepInAddress({ level: index + 1 });
  document.title = parts.title.textContent = translated(result.title);
  parts.place.textContent =
    result.file && `${translated(result.file)} · ${levelName(result.number)}`;
  enable(parts.previous, index > 0);
  enable(parts.next, index + 1 < results.length);

  for (const part of [parts.dock, parts.goal, parts.moves]) part.replaceChildren();
  boardView.stage.hidden = !result.board;
  if (result.board) playOn(result.board, result, move);
  const [verdict, ...notes] = [result.verdict, ...result.notes].map(translated);
  fill(parts.verdict, [h("p", {}, verdict), ...notes.map((note) => h("p", "faint", note))]);
  parts.verdict.className = `verdict ${TONES[result.status]}`;
  levels.follow(index);
}

/**
 * @param {Board} board
 * @param {Result} result
 * @param {string | null} move
 */
function playOn(board, result, move) {
  const { moves, faults } = result;
  boardView.camera.moveTo(undefined, 1);
  const { player, controls, written } = viewer(boardView, {
    board,
    moves,
    heading: say(headingOf(result)),
    signal: visit.signal,
    fields: { level: current + 1 },
  });
  boardView.showFaults(faults);
  fill(parts.goal, [goalCard(board)]);
  if (player.steps.length > 0) {
    fill(parts.dock, [controls]);
    fill(parts.moves, [written]);
    goToMove(player, move);
  }
}

/**
 * The message that heads the list of moves.
 * @param {Result} result
 */
function headingOf({ status, isHint, isRest }) {
  if (isHint) return "hint";
  if (status !== "solved") return "move-list";
  return isRest ? "rest-of-solution" : "solution";
}

function openAddress() {
  const address = readAddress();
  openLevel(numberIn(address.get("level"), 1, results.length) - 1, address.get("move"));
}

function layOut() {
  const { title, place, previous, next, verdict, dock } = parts;
  const isList = results.length > 1;
  const header = h(
    "header",
    {},
    h("div", "titles", title, place),
    isList && previous,
    isList && next,
  );
  const isSokoban = results.some(({ board }) => board?.sokoban);
  const keys = [...playbackKeys(isSokoban), ...(isList ? ["key-level"] : [])];
  const side = h(
    "div",
    "side",
    isList && levels.element,
    parts.goal,
    parts.moves,
    keyGuide(keys),
    settings(),
  );
  document.body.append(
    h("main", isList ? "screen listed" : "screen", header, verdict, boardView.stage, dock, side),
  );
}

applySettings();
layOut();
onKeys({ n: () => openLevel(current + 1), p: () => openLevel(current - 1) });
addEventListener("hashchange", openAddress);
openAddress();
