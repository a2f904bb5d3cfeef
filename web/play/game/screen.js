// The screen on which a puzzle is played.

import { addressOf, keepInAddress } from "../../shared/address.js";
import { lengthName } from "../../shared/captions.js";
import { h } from "../../shared/dom.js";
import { PLAYER } from "../../shared/game.js";
import { goalCard } from "../../shared/goal.js";
import { ARROWS, dropFocus, keyGuide, onKeys } from "../../shared/keys.js";
import { lengthOf, writeMoves } from "../../shared/moves.js";
import { Player } from "../../shared/player.js";
import { settings } from "../../shared/settings.js";
import { BoardView } from "../../shared/view.js";
import { say } from "../../shared/words.js";
import { go, puzzleFields } from "../addresses.js";
import { zoomButton } from "../controls.js";
import { share } from "../share.js";
import { Status } from "../status.js";
import { blockControls } from "./blocks.js";
import { counts } from "./counts.js";
import { Help } from "./help.js";
import { gamesCard, heading, helpCard } from "./panels.js";
import { Progress } from "./progress.js";
import { sokobanControls } from "./sokoban.js";
import { Solutions } from "./solutions.js";
import { directionPad, toolbar } from "./toolbar.js";

/** @type {Record<string, Direction>} */
const MOVE_KEYS = { ...ARROWS, a: "l", w: "u", d: "r", s: "d" };
const KEY_GUIDE = ["key-undo", "key-restart", "key-hint", "key-take-hint", "key-level"];

/**
 * @param {Opened} opened
 * @param {Visit} visit
 */
export function showGame(opened, visit) {
  const [{ board, title }, { signal, show }] = [opened, visit];
  const [view, status, solutions] = [new BoardView(), new Status(), Solutions.of(opened)];
  const player = new Player(view, board);
  const progress = new Progress(opened, player, visit);

  /** @type {import("./help.js").Callbacks} */
  const callbacks = {
    showSolution(played, { steps, proved }) {
      const [moves, solution] = [writeMoves(board, played), writeMoves(board, steps)];
      go(addressOf({ ...puzzleFields(opened), moves, solution, proved }), { isFromGame: true });
    },
    idleNotice: () => idleNotice(opened, player, progress),
  };
  const help = new Help({ view, player, status, solutions }, callbacks);
  const controls = (board.sokoban ? sokobanControls : blockControls)(view, player, help);
  const levels = heading(opened);
  const tools = toolbar(player, help, { restart: () => progress.restart(), next: levels.next });
  const [tally, games] = [counts(player, solutions, progress), gamesCard(board, progress)];
  const best = () => solutions.best.get(solutions.metric)?.steps;
  const solution = () => (player.game.isSolved() ? player.played() : best());
  const sharing = share(opened, solution, () => player.played());

  solutions.onNews = () => {
    tally.update();
    sharing.update();
    if (player.game.isSolved() && status.notice?.tone === "good") congratulate();
  };
  const congratulate = () => status.show(winNotice(player, solutions));
  let hasMovesInAddress = true;
  const update = () => {
    // The store holds the game. With moves in it, an old address would stand for an old game.
    if (hasMovesInAddress && !progress.isFromLink) keepInAddress(puzzleFields(opened));
    hasMovesInAddress = progress.isFromLink;
    for (const part of [help, tools, tally, games, sharing]) part.update();
    if (!player.game.isSolved()) return;
    congratulate();
    solutions.offer(player.played());
  };
  player.onChange(update);
  signal.addEventListener("abort", () => {
    help.clear();
    player.close();
  });

  const moveKeys = Object.entries(MOVE_KEYS).map(([key, way]) => [
    key,
    () => {
      dropFocus();
      controls.go(way);
    },
  ]);
  const keys = { ...Object.fromEntries(moveKeys), ...controls.keys, ...tools.keys, ...levels.keys };
  onKeys({ ...keys, enter: () => status.act() }, signal);

  const pad = directionPad(controls.go);
  const zoom = zoomButton(
    view,
    () => (board.sokoban ? player.game.place(PLAYER) : undefined),
    signal,
  );
  const strip = h("div", "strip", pad.toggle, tally.element, zoom.element);
  const dock = h("div", "dock", status.element, pad.element, tools.element);
  const side = h(
    "div",
    "side",
    goalCard(board),
    helpCard(opened, player, help),
    sharing.element,
    games.element,
    keyGuide([...(board.sokoban ? ["key-walk"] : ["key-choose", "key-slide"]), ...KEY_GUIDE]),
    settings(),
  );
  show(title, h("main", "screen working game", levels.element, strip, view.stage, dock, side));
  update();
  // The player has not asked for it, and so is not told if it fails.
  solutions.searchStart(signal).catch(() => {});
}

/**
 * How to play, or the way back to a game that the board does not show.
 * @param {Opened} opened
 * @param {Player} player
 * @param {Progress} progress
 * @returns {Notice}
 */
function idleNotice({ puzzle, board }, player, progress) {
  const { moves, earlier } = progress.saved;
  const label = say("back-to-game");
  if (progress.isFromLink && moves) {
    return { text: say("from-link"), action: { label, act: () => progress.showOwnGame() } };
  }
  if (player.at === 0 && earlier.length > 0) {
    return {
      text: say("game-set-aside"),
      action: { label, act: () => progress.resume(earlier[0]) },
    };
  }
  if (board.sokoban || board.exit) return { text: say(`how-to-play-${puzzle.kind}`) };
  return { text: say(board.numbered ? "how-to-play-tiles" : "how-to-play-blocks") };
}

/**
 * @param {Player} player
 * @param {Solutions} solutions
 * @returns {Notice}
 */
function winNotice(player, { best, metric }) {
  const [played, known] = [player.played(), best.get(metric)];
  const isUnbeatable = known?.isProved && known.length === lengthOf(player.board, played, metric);
  return {
    tone: "good",
    text: say("won", { length: lengthName(player.board, played) }),
    detail: isUnbeatable ? say(`unbeatable-${metric}`) : undefined,
  };
}
