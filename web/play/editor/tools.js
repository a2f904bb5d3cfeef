// What each tool does to a draft, given the cells that a stroke has passed through.

import { areaOf, cellsWith, isSame, shifted, symbolAt } from "../../shared/grid.js";
import { bare, freeLabel, labelsOn, NONE, painted, RED_CAR, wiped, without } from "./draft.js";

/**
 * @typedef {(draft: Draft, cells: Cell[]) => Draft} Stroke
 * @typedef {{ name: string, guide: string, stroke: Stroke, look: Draft | "erase" | "move" }} Tool
 *   `name` and `guide` are the ids of messages
 */

/** @type {(draft: Draft, cells: Cell[]) => Draft} */
function cleared(draft, cells) {
  if (draft.mode === "sokoban") return { ...draft, pieces: painted(draft.pieces, cells, NONE) };
  return without(draft, labelsOn(draft.pieces, cells));
}

/** @type {Stroke} */
function erase(draft, cells) {
  const { goals, ...rest } = cleared(draft, cells);
  return {
    ...rest,
    ground: painted(draft.ground, cells, "_"),
    goals: wiped(goals, labelsOn(goals, cells)),
  };
}

/**
 * A stroke that begins on such ground takes it away.
 * @type {(symbol: string) => Stroke}
 */
const terrain = (symbol) => (draft, cells) => {
  const isOn = symbolAt(draft.ground, cells[0]) === symbol;
  const changed = isOn ? cells.filter((cell) => symbolAt(draft.ground, cell) === symbol) : cells;
  const ground = painted(draft.ground, changed, isOn ? "_" : symbol);
  return { ...(isOn || symbol === "." ? draft : cleared(draft, cells)), ground };
};

/** @type {(draft: Draft, cells: Cell[], symbol: string) => Draft} */
function stood(draft, cells, symbol) {
  const walls = cells.filter((cell) => symbolAt(draft.ground, cell) === "#");
  return {
    ...draft,
    ground: painted(draft.ground, walls, "_"),
    pieces: painted(draft.pieces, cells, symbol),
  };
}

/** @type {Stroke} */
const boxes = (draft, cells) =>
  symbolAt(draft.pieces, cells[0]) === "$"
    ? cleared(
        draft,
        cells.filter((cell) => symbolAt(draft.pieces, cell) === "$"),
      )
    : stood(draft, cells, "$");

/** @type {Stroke} */
const player = (draft, cells) =>
  stood({ ...draft, pieces: wiped(draft.pieces, "@") }, cells.slice(-1), "@");

/** @type {(draft: Draft, cell: Cell, label: string) => boolean} */
const isFreeFor = (draft, cell, label) =>
  symbolAt(draft.ground, cell) === "_" && [NONE, label].includes(symbolAt(draft.pieces, cell));

/**
 * The last place along a stroke that `isFit`, for the piece on which it began.
 * @param {Draft} draft
 * @param {Cell[]} cells
 * @param {(cell: Cell, label: string) => boolean} isFit
 */
function carried(draft, cells, isFit) {
  const label = labelsOn(draft.pieces, [cells[0]]);
  const own = cellsWith(draft.pieces, label);
  const places = cells.map((to) => own.map((cell) => shifted(shifted(cell, to), cells[0], -1)));
  return {
    label,
    place: places.findLast((place) => place.every((cell) => isFit(cell, label))) ?? own,
  };
}

/** @type {Stroke} */
function move(draft, cells) {
  const { label, place } = carried(draft, cells, (cell, label) => isFreeFor(draft, cell, label));
  return { ...draft, pieces: painted(wiped(draft.pieces, label), place, label) };
}

/**
 * A tap makes a piece's own place its goal, or takes its goal away.
 * @type {Stroke}
 */
function aim(draft, cells) {
  const { label, place } = carried(draft, cells, (cell) =>
    "_-".includes(symbolAt(draft.ground, cell)),
  );
  const goals = wiped(draft.goals, label + labelsOn(draft.goals, place));
  const isTakenAway = cells.length === 1 && draft.goals.join("").includes(label);
  return {
    ...draft,
    goals: isTakenAway ? wiped(draft.goals, label) : painted(goals, place, label),
  };
}

/**
 * Draws a piece, or more of one, for as far as the cells are free.
 * @type {Stroke}
 */
function shape(draft, cells) {
  const label = labelsOn(draft.pieces, [cells[0]]) || freeLabel(draft);
  if (!label) return draft;
  const end = cells.findIndex((cell) => !isFreeFor(draft, cell, label));
  const pieces = painted(draft.pieces, end < 0 ? cells : cells.slice(0, end), label);
  return {
    ...draft,
    pieces,
    goals: `${pieces}` === `${draft.pieces}` ? draft.goals : wiped(draft.goals, label),
  };
}

/**
 * The size of the car or truck that a stroke outlines, if it does.
 * @param {Cell[]} cells
 * @returns {Cell | undefined}
 */
function vehicleAlong(cells) {
  const [, , width, height] = areaOf(cells);
  return [2, 3].includes(width * height) ? [width, height] : undefined;
}

/**
 * Puts down a rectangle over the stroke's end. It covers as much of the stroke as it can, and then
 * as few other pieces.
 * @param {Cell} size
 * @param {(draft: Draft) => string} [rivals] the labels of which there may be only one
 * @param {string} [ownLabel]
 * @returns {Stroke}
 */
const stamp =
  (size, rivals = () => "", ownLabel) =>
  (before, cells) => {
    if (labelsOn(before.pieces, [cells[0]])) return move(before, cells);
    const draft = without(before, rivals(before));
    const shape = (draft.mode === "rush" && !ownLabel && vehicleAlong(cells)) || size;
    const block = cellsWith(bare(draft.mode, shape).ground, "_");
    const places = block
      .map((grip) => block.map((cell) => shifted(shifted(cell, cells[cells.length - 1]), grip, -1)))
      .filter((place) => place.every((cell) => symbolAt(draft.ground, cell) === "_"));
    /** @param {Cell[]} place */
    const missed = (place) => cells.filter((cell) => !place.some((it) => isSame(it, cell))).length;
    /** @param {Cell[]} place */
    const covered = (place) => labelsOn(draft.pieces, place).length;
    const [place] = places.sort((a, b) => missed(a) - missed(b) || covered(a) - covered(b));
    const emptied = place && cleared(draft, place);
    const label = emptied && (ownLabel ?? freeLabel(emptied));
    return label ? { ...emptied, pieces: painted(emptied.pieces, place, label) } : before;
  };

/** @param {Draft} draft */
const caoCaos = ({ pieces }) =>
  [...new Set(pieces.join(""))]
    .filter((it) => it !== NONE && cellsWith(pieces, it).length === 4)
    .join("");

/** @type {Cell} */
const ONE_CELL = [1, 1];

/**
 * A tool, with a picture of what it draws.
 * @type {(mode: Mode, name: string, guide: string, stroke: Stroke, size?: Cell) => Tool}
 */
function tool(mode, name, guide, stroke, size = ONE_CELL) {
  return { name, guide, stroke, look: stroke(bare(mode, size), [[0, 0]]) };
}

/** @type {(mode: Mode, name: string, size: Cell, rivals?: (draft: Draft) => string, label?: string) => Tool} */
const stampTool = (mode, name, size, rivals, label) =>
  tool(mode, name, "guide-stamp", stamp(size, rivals, label), size);

/** @type {Tool} */
const ERASER = { name: "tool-erase", guide: "guide-erase", stroke: erase, look: "erase" };
const WALL = tool("sokoban", "tool-wall", "guide-paint", terrain("#"));
const GOAL_SAMPLE = { ...bare("blocks", [2, 1]), pieces: ["A."], goals: [".A"] };

/** @type {Record<Mode, Tool[]>} */
export const TOOLS = {
  sokoban: [
    WALL,
    tool("sokoban", "tool-box", "guide-paint", boxes),
    tool("sokoban", "tool-goal", "guide-paint", terrain(".")),
    tool("sokoban", "tool-player", "guide-player", player),
    ERASER,
  ],
  huarong: [
    stampTool("huarong", "tool-cao-cao", [2, 2], caoCaos),
    stampTool("huarong", "tool-across", [2, 1]),
    stampTool("huarong", "tool-upright", [1, 2]),
    stampTool("huarong", "tool-soldier", [1, 1]),
    ERASER,
  ],
  rush: [
    stampTool("rush", "tool-red-car", [2, 1], () => RED_CAR, RED_CAR),
    stampTool("rush", "tool-car-across", [2, 1]),
    stampTool("rush", "tool-car-upright", [1, 2]),
    stampTool("rush", "tool-truck-across", [3, 1]),
    stampTool("rush", "tool-truck-upright", [1, 3]),
    WALL,
    ERASER,
  ],
  blocks: [
    {
      name: "tool-piece",
      guide: "guide-piece",
      stroke: shape,
      look: { ...bare("blocks", [2, 2]), pieces: ["A.", "AA"] },
    },
    { name: "tool-goal", guide: "guide-goal", stroke: aim, look: GOAL_SAMPLE },
    { name: "tool-move", guide: "guide-move", stroke: move, look: "move" },
    WALL,
    tool("blocks", "tool-gate", "guide-gate", terrain("-")),
    ERASER,
  ],
};
