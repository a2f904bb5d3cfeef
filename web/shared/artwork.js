// Draws the ground and the pieces. One unit is one cell.

import { svg } from "./dom.js";
import { PLAYER } from "./game.js";
import { areaOf, cellsWith, isRectangle, keyOf } from "./grid.js";
import { PIECE_NAMES, say } from "./words.js";

/** @typedef {import("./grid.js").Area} Area */

const VEHICLE_HUES = 6;

/** @type {(kind: string, area: Area, inset?: number, rx?: number, drop?: number) => SVGElement} */
export const rectangle = (kind, [x, y, width, height], inset = 0, rx = 0, drop = 0) => {
  const size = { width: width - 2 * inset, height: height - 2 * inset };
  return svg("rect", { class: kind, x: x + inset, y: y + inset + drop, ...size, rx });
};

/**
 * Rounded rectangles that cover a shape, and overlap wherever two of its cells meet.
 * @param {string} kind
 * @param {Cell[]} cells
 */
export function silhouette(kind, cells, inset = 0.055, rx = 0.12, drop = 0) {
  const own = new Set(cells.map(keyOf));
  /** @type {(cell: Cell) => Area[]} */
  const areasFrom = ([x, y]) => {
    const [right, below] = [own.has(keyOf([x + 1, y])), own.has(keyOf([x, y + 1]))];
    if (right && below && own.has(keyOf([x + 1, y + 1]))) return [[x, y, 2, 2]];
    return [
      [x, y, right ? 2 : 1, 1],
      [x, y, 1, below ? 2 : 1],
    ];
  };
  const areas = isRectangle(cells) ? [areaOf(cells)] : cells.flatMap(areasFrom);
  return areas.map((area) => rectangle(kind, area, inset, rx, drop));
}

/** @type {(kind: string, cells: Cell[], drop?: number, inset?: number) => SVGElement} */
const squares = (kind, cells, drop = 0, inset = 0) => {
  const side = 1 - 2 * inset;
  const outlines = cells.map(
    ([x, y]) => `M${x + inset} ${y + inset + drop}h${side}v${side}h-${side}z`,
  );
  return svg("path", { class: kind, d: outlines.join("") });
};

/**
 * Browsers lay out very small text badly, so it is set large and scaled down.
 * @type {(kind: string, text: string, at: Cell, size: number) => SVGElement}
 */
const writing = (kind, text, [x, y], size) => {
  const transform = `translate(${x} ${y}) scale(${size / 20})`;
  return svg("text", { class: kind, transform, "font-size": 20 }, text);
};

/** @param {Cell[]} floor */
const chequer = (floor) =>
  squares(
    "chequer",
    floor.filter(([x, y]) => (x + y) % 2),
  );

/** @param {Board} board */
function sokobanGround({ ground }) {
  const [floor, walls] = [cellsWith(ground, "_."), cellsWith(ground, "#")];
  /** @param {Cell} cell */
  const goal = ([x, y]) => svg("circle", { class: "goal", cx: x + 0.5, cy: y + 0.5, r: 0.17 });
  return [
    squares("floor", floor),
    chequer(floor),
    ...cellsWith(ground, ".").map(goal),
    squares("wall side", walls, 0.04),
    squares("wall", walls, -0.06),
    squares("stone", walls, -0.06, 0.12),
  ];
}

/** @param {Board} board */
function blocksGround({ ground, goals, pieces, exit, numbered }) {
  const floor = cellsWith(ground, "_.-");
  // Every numbered tile has a goal, so marking them would say nothing.
  const targets = (numbered ? [] : goals).map(({ cells, pieces: [piece, ...others] }) => {
    const label = goals.length > 1 && others.length === 0 && pieces[piece].label;
    const shape = svg("g", { class: "target" }, ...silhouette("", cells, 0.02));
    return svg("g", {}, shape, label && writing("target-label", label, middleOf(cells), 0.42));
  });
  return [
    rectangle("frame", [0, 0, ground[0].length, ground.length], -0.28, 0.26),
    squares("floor tray", floor),
    chequer(floor),
    squares("gate", cellsWith(ground, "-"), 0, 0.08),
    exit && goals[0] && exitBeside(goals[0].cells, exit),
    ...targets,
  ];
}

/**
 * @param {Cell[]} goal
 * @param {Direction} side
 */
function exitBeside(goal, side) {
  const [x, y, width, height] = areaOf(goal);
  /** @type {Area} */
  const gap = side === "d" ? [x, y + height, width, 0.29] : [x + width, y, 0.29, height];
  const arrow =
    side === "d"
      ? `M${x + width / 2 - 0.14} ${y + height + 0.08}l.14 .12 .14-.12`
      : `M${x + width + 0.08} ${y + 0.36}l.12 .14-.12 .14`;
  return svg("g", { class: "exit" }, rectangle("floor", gap), svg("path", { d: arrow }));
}

/** @param {Board} board */
export const drawGround = (board) => (board.sokoban ? sokobanGround(board) : blocksGround(board));

/**
 * Where a label goes.
 * @param {Cell[]} cells
 * @returns {Cell}
 */
function middleOf(cells) {
  const [x, y, width, height] = areaOf(isRectangle(cells) ? cells : [cells[cells.length >> 1]]);
  return [x + width / 2, y + height / 2 - 0.02];
}

/** @param {Piece} piece */
function lettering({ cells, label = "", name }) {
  const [[left, top, width, height], [x, y]] = [areaOf(cells), middleOf(cells)];
  if (!name) return [writing("", label, [x, y], label.length > 2 ? 0.3 : 0.42)];
  const called = name in PIECE_NAMES ? say(PIECE_NAMES[name]) : name;
  const romanised = called === name ? undefined : called;
  const [size, lift] = [width * height > 2 ? 0.64 : 0.44, romanised ? 0.08 : 0];
  const lines = height > width ? [...name] : [name];
  const first = y - lift - (lines.length - 1) * 0.27;
  const foot = first + (lines.length - 1) * 0.54 + size / 2 + 0.12;
  return [
    !name.startsWith(label) && writing("tag", label, [left + 0.19, top + 0.18], 0.16),
    ...lines.map((line, index) => writing("name", line, [x, first + index * 0.54], size)),
    romanised && writing("romanised", romanised, [x, foot], width > 1 ? 0.14 : 0.105),
  ];
}

/**
 * What decides a block's colour.
 * @param {Board} board
 * @param {number} index
 */
function roleOf({ pieces, goals, numbered, rushHour }, index) {
  const { cells, label = "" } = pieces[index];
  if (!numbered && goals.some((goal) => goal.pieces.includes(index))) return "goal-piece";
  if (rushHour) return `vehicle-${label.charCodeAt(0) % VEHICLE_HUES}`;
  const [, , width, height] = areaOf(cells);
  if (height === 1) return width === 1 ? "single" : "wide";
  return width === 1 ? "tall" : "other";
}

/** @param {Cell} cell */
const brace = ([x, y]) =>
  svg("path", {
    class: "brace",
    d: `M${x + 0.27} ${y + 0.24}h.46v.46h-.46zl.46 .46m0-.46l-.46 .46`,
  });

/** @param {Cell} cell */
const eyes = ([x, y]) =>
  [x + 0.37, x + 0.63].flatMap((cx) => [
    svg("circle", { class: "eye", cx, cy: y + 0.42, r: 0.105 }),
    svg("circle", { class: "pupil", cx, cy: y + 0.43, r: 0.055 }),
  ]);

/**
 * @param {Board} board
 * @param {number} index
 */
export function drawPiece(board, index) {
  const piece = board.pieces[index];
  /** @type {(role: string, inset: number, rx: number, details: Child[]) => SVGElement} */
  const solid = (role, inset, rx, details) => {
    const rim = silhouette("rim", piece.cells, inset - 0.085, rx + 0.07);
    const edge = silhouette("edge", piece.cells, inset, rx, 0.025);
    const face = silhouette("face", piece.cells, inset, rx, -0.03);
    return svg("g", { class: `piece ${role}` }, ...rim, ...edge, ...face, ...details);
  };
  if (!board.sokoban) return solid(roleOf(board, index), 0.055, 0.12, lettering(piece));
  // A board that is being drawn may have no player yet.
  if (index === PLAYER) return solid("player", 0.13, 0.37, piece.cells.flatMap(eyes));
  return solid("box", 0.11, 0.1, piece.cells.map(brace));
}
