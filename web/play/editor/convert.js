// A draft as a board to draw and as a puzzle's text, and a position as a draft.

import { PLAYER } from "../../shared/game.js";
import { areaOf, cellsWith, symbolAt } from "../../shared/grid.js";
import { bare, isWithinLimits, LABELS, NONE, painted, RED_CAR, SIZES, sizeOf } from "./draft.js";

/** The first goes to one who lies across, as the solver has it. */
const GENERALS = ["关羽", "张飞", "赵云", "马超", "黄忠"];

/** @type {Record<string, string>} Ground and piece, as XSB. */
const XSB = { "_.": " ", "..": ".", _$: "$", ".$": "*", "_@": "@", ".@": "+" };

/** @param {Piece[]} pieces */
function named(pieces) {
  const generals = pieces.filter(({ cells }) => cells.length === 2);
  generals.sort((one, other) => areaOf(one.cells)[3] - areaOf(other.cells)[3]);
  return pieces.map((piece) => {
    const general = GENERALS[generals.indexOf(piece)] ?? "将";
    return { ...piece, name: { 1: "卒", 4: "曹操" }[piece.cells.length] ?? general };
  });
}

/**
 * Where a piece has to go, if anywhere.
 * @param {Draft} draft
 * @param {Piece} piece
 * @returns {Cell[]}
 */
function goalOf(draft, { cells, label = "" }) {
  const [left, top, width] = areaOf(cells);
  if (draft.mode === "huarong" && cells.length === 4)
    return cells.map(([x, y]) => [x - left + 1, y - top + 3]);
  if (draft.mode === "rush" && label === RED_CAR)
    return cells.map(([x, y]) => [x - left + sizeOf(draft)[0] - width, y]);
  return cellsWith(draft.goals, label);
}

/**
 * @param {Draft} draft
 * @returns {Board}
 */
export function boardOf(draft) {
  const { mode, ground } = draft;
  const rules = {
    sokoban: mode === "sokoban",
    rushHour: mode === "rush" || draft.rules.includes("rush-hour"),
    byShape: false,
    numbered: false,
  };
  if (mode === "sokoban") {
    const boxes = cellsWith(draft.pieces, "$").map((cell) => ({ cells: [cell] }));
    const player = { cells: cellsWith(draft.pieces, "@").slice(0, 1) };
    return { ...rules, ground, pieces: [player, ...boxes], goals: [], exit: null };
  }
  const labels = [...new Set(draft.pieces.join("").replaceAll(NONE, ""))];
  const pieces = labels.map((label) => ({ label, cells: cellsWith(draft.pieces, label) }));
  const goals = pieces.map((piece, index) => ({ cells: goalOf(draft, piece), pieces: [index] }));
  return {
    ...rules,
    ground,
    pieces: mode === "huarong" ? named(pieces) : pieces,
    goals: goals.filter(({ cells }) => cells.length > 0),
    exit: /** @type {const} */ ({ huarong: "d", rush: "r", blocks: null })[mode],
  };
}

/**
 * @param {Draft} draft
 * @returns {Puzzle}
 */
export function puzzleOf(draft) {
  const { mode, ground, pieces, rules } = draft;
  /** @type {(rows: string[], symbol: (ground: string, piece: string) => string) => string[]} */
  const over = (rows, symbol) =>
    ground.map((row, y) => row.replace(/./g, (it, x) => symbol(it, symbolAt(rows, [x, y]))));
  if (mode === "sokoban") {
    const rows = over(pieces, (ground, piece) => XSB[ground + piece] ?? "#").map((row) =>
      row.trimEnd(),
    );
    // A blank line would end the board.
    const text = rows
      .join("\n")
      .replace(/^\n+|\n+$/g, "")
      .replace(/^$/gm, "-");
    return { kind: "sokoban", text };
  }
  /** @param {string[]} rows */
  const grid = (rows) =>
    over(rows, (ground, piece) => (piece === NONE ? ground.replace("_", NONE) : piece));
  const board = boardOf(draft);
  const goals = board.goals.reduce(
    (rows, goal) => painted(rows, goal.cells, board.pieces[goal.pieces[0]].label ?? ""),
    draft.goals,
  );
  const ruleLines = (mode === "rush" ? ["rush-hour"] : rules).map((rule) => `Rule: ${rule}`);
  const goalLines = mode === "huarong" ? [] : ["Goal:", ...grid(goals)];
  return { kind: "klotski", text: `${[...ruleLines, ...grid(pieces), ...goalLines].join("\n")}\n` };
}

/**
 * The empty columns and rows before a Sokoban draft's first wall, which the solver leaves out.
 * @param {Draft} draft
 * @returns {Cell}
 */
export function marginOf({ ground }) {
  const [left] = areaOf(cellsWith(ground, "#."));
  return [left, ground.findIndex((row) => row.includes("#"))];
}

/**
 * An invalid Sokoban level as a draft, if it is written in plain rows.
 * @param {ReadLevel} level
 * @returns {Draft | undefined}
 */
export function draftOfSource({ kind, source = "" }) {
  const lines = source.trimEnd().split(/\r?\n/);
  if (kind !== "sokoban" || !lines.every((line) => /^[-_ #@+$*.]+$/.test(line))) return undefined;
  const [leastWidth, leastHeight] = SIZES.sokoban.least;
  const width = Math.max(leastWidth, ...lines.map((line) => line.length));
  const height = Math.max(leastHeight, lines.length);
  if (!isWithinLimits("sokoban", [width, height])) return undefined;
  /** @param {0 | 1} part of a key of `XSB` */
  const layer = (part) =>
    Array.from({ length: height }, (_, y) =>
      (lines[y] ?? "").padEnd(width).replace(/./g, (symbol) => {
        const key = Object.keys(XSB).find((key) => XSB[key] === symbol);
        return (key ?? (symbol === "#" ? "#." : "_."))[part];
      }),
    );
  return { ...bare("sokoban", [width, height]), ground: layer(0), pieces: layer(1) };
}

/** @type {(board: Board) => Mode} */
function modeOf({ sokoban, exit, byShape, ground }) {
  if (sokoban) return "sokoban";
  if (!exit || byShape || ground.join("").includes("-")) return "blocks";
  return exit === "d" ? "huarong" : "rush";
}

/** @param {Board} board */
export function canEdit(board) {
  const { sokoban, numbered, pieces, ground } = board;
  const hasLabels = sokoban || (!numbered && pieces.length <= LABELS.length);
  return hasLabels && isWithinLimits(modeOf(board), [ground[0].length, ground.length]);
}

/**
 * Labels of the editor's own, which are the board's where they can be.
 * @param {Board} board
 */
function labelsOf(board) {
  if (board.sokoban) return board.pieces.map((_, piece) => (piece === PLAYER ? "@" : "$"));
  const spare = [...LABELS].filter((label) => board.pieces.every((piece) => piece.label !== label));
  const red = modeOf(board) === "rush" ? board.goals[0].pieces[0] : undefined;
  return board.pieces.map(({ label = "" }, piece) => {
    if (piece === red) return RED_CAR;
    return LABELS.includes(label) ? label : (spare.shift() ?? label);
  });
}

/**
 * @param {import("../../shared/game.js").Game} game
 * @returns {Draft}
 */
export function draftOf(game) {
  const { board } = game;
  const [mode, labels] = [modeOf(board), labelsOf(board)];
  const ground = board.ground.map((row) => row.replace(board.sokoban ? / /g : /\./g, "_"));
  const draft = { ...bare(mode, [ground[0].length, ground.length]), ground };
  draft.pieces = draft.pieces.map((row, y) =>
    row.replace(/./g, (_, x) => labels[game.owner([x, y]) ?? -1] ?? NONE),
  );
  if (mode !== "blocks") return draft;
  for (const { cells, pieces } of board.goals) {
    const label = pieces
      .map((piece) => labels[piece])
      .find((it) => !draft.goals.join("").includes(it));
    draft.goals = painted(draft.goals, cells, label ?? NONE);
  }
  draft.rules = [board.rushHour ? ["rush-hour"] : [], board.byShape ? ["by-shape"] : []].flat();
  return draft;
}
