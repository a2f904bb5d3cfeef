// A board on the screen: where its pieces stand, and what is marked on it.

import { drawGround, drawPiece, rectangle, silhouette } from "./artwork.js";
import { Camera } from "./camera.js";
import { fill, h, svg } from "./dom.js";
import { PLAYER } from "./game.js";
import { beside, isRectangle, shifted, symbolAt, VECTORS } from "./grid.js";
import { say } from "./words.js";

/** @typedef {import("./game.js").Game} Game */

/** @param {Cell[]} points */
const pathThrough = (points) => `M${points.map(([x, y]) => `${x + 0.5} ${y + 0.5}`).join("L")}`;

/**
 * @param {Cell} start
 * @param {Step[]} steps
 */
function pointsAlong(start, steps) {
  const points = [start];
  for (const { direction } of steps) points.push(beside(points[points.length - 1], direction));
  return points;
}

/**
 * It leaves from the piece's front, and so covers no label.
 * @param {Cell[]} cells
 * @param {Step[]} steps
 */
function arrowFrom(cells, steps) {
  const [first, last] = [steps[0].direction, steps[steps.length - 1].direction];
  /** @param {Cell} cell */
  const depth = ([x, y]) => x * VECTORS[first][0] + y * VECTORS[first][1];
  const deepest = Math.max(...cells.map(depth));
  const front = cells.filter((cell) => depth(cell) === deepest);
  const [one, other] = [front[0], front[isRectangle(front) ? front.length - 1 : 0]];
  const points = pointsAlong([(one[0] + other[0]) / 2, (one[1] + other[1]) / 2], steps);
  const tip = beside(points[steps.length], last, 0.14);
  const [dx, dy] = VECTORS[last];
  const barbs = [-0.16, 0.16].map((side) => shifted(beside(tip, last, -0.17), [dy, dx], side));
  const shaft = [beside(points[0], first, 0.4), ...points.slice(1), tip];
  const d = pathThrough(shaft) + pathThrough([barbs[0], tip, barbs[1]]);
  return [svg("path", { class: "arrow halo", d }), svg("path", { class: "arrow", d })];
}

export class BoardView {
  element = svg("svg", { class: "board", role: "img", "aria-label": say("board") });
  /** The room that the board has. */
  stage = h("div", "stage", this.element);
  camera = new Camera(this.element);
  /** @type {Board | undefined} */
  #board;
  /** @type {SVGElement[]} */
  #pieces = [];
  #layers = {
    ghost: svg("g"),
    choices: svg("g"),
    line: svg("g"),
    faults: svg("g"),
    cursor: svg("g"),
  };

  /** @param {Board} board */
  show(board) {
    const [width, height] = [board.ground[0].length + 0.6, board.ground.length + 0.6];
    this.element.style.maxWidth = `${width * (board.sokoban ? 84 : 124)}px`;
    this.stage.style.setProperty("--shape", `${width / height}`);
    this.camera.frame([board.ground[0].length, board.ground.length]);
    this.#board = board;
    this.#pieces = board.pieces.map((_, index) => drawPiece(board, index));
    for (const layer of Object.values(this.#layers)) layer.replaceChildren();
    const { ghost, ...above } = this.#layers;
    fill(this.element, [...drawGround(board), ghost, ...this.#pieces, ...Object.values(above)]);
    for (const piece of board.pieces.keys()) this.place(piece, [0, 0]);
  }

  /**
   * @param {number} piece
   * @param {Cell} offset from its start, which may be between two cells
   */
  place(piece, [dx, dy]) {
    const cell = this.#board?.pieces[piece].cells[0];
    if (!this.#board || !cell) return;
    const ground = symbolAt(this.#board.ground, shifted(cell, [Math.round(dx), Math.round(dy)]));
    this.#pieces[piece].setAttribute("transform", `translate(${dx} ${dy})`);
    this.#pieces[piece].classList.toggle("home", ground === ".");
  }

  /**
   * Marks the piece that `line` moves, with its path and where it ends.
   * @param {Game} game
   * @param {Step[]} line
   */
  showLine(game, line) {
    const isWalk = (/** @type {Step} */ step) => game.board.sokoban && step.pushed === undefined;
    const [walk, moves] = [line.filter(isWalk), line.filter((step) => !isWalk(step))];
    const piece = moves.length > 0 ? (moves[0].pushed ?? moves[0].piece) : undefined;
    this.#single("next", piece);
    const trail = walk.length > 0 && pointsAlong(game.place(PLAYER), walk);
    /** @type {Child[]} */
    const under = [trail && svg("path", { class: "trail", d: pathThrough(trail) })];
    if (piece !== undefined) {
      const end = pointsAlong(game.offsets[piece], moves)[moves.length];
      under.push(svg("g", { class: "ghost" }, ...silhouette("", game.cells(piece, end), 0.1)));
    }
    fill(this.#layers.ghost, under);
    fill(this.#layers.line, piece === undefined ? [] : arrowFrom(game.cells(piece), moves));
  }

  /**
   * Marks the piece that the player holds, and the cells that it can go to.
   * @param {number | undefined} piece
   * @param {Cell[]} cells
   */
  showChoices(piece, cells = []) {
    this.#single("held", piece);
    /** @param {Cell} cell */
    const dot = ([x, y]) => svg("circle", { class: "choice", cx: x + 0.5, cy: y + 0.5, r: 0.09 });
    fill(this.#layers.choices, cells.map(dot));
  }

  /** @param {Cell[]} cells */
  showFaults(cells) {
    /** @param {Cell} cell */
    const mark = ([x, y]) => {
      const cross = svg("path", { d: `M${x + 0.77} ${y + 0.07}l.16 .16m0-.16l-.16 .16` });
      const badge = svg("circle", { cx: x + 0.85, cy: y + 0.15, r: 0.2 });
      return svg("g", { class: "fault" }, rectangle("", [x, y, 1, 1], 0.03, 0.16), badge, cross);
    };
    fill(this.#layers.faults, cells.map(mark));
  }

  /** @param {Cell | undefined} cell */
  showCursor(cell) {
    fill(this.#layers.cursor, [cell && rectangle("cursor", [...cell, 1, 1], 0.02, 0.12)]);
  }

  /**
   * Gives a class to one piece, or to none.
   * @param {string} kind
   * @param {number | undefined} piece
   */
  #single(kind, piece) {
    this.element.querySelector(`.${kind}`)?.classList.remove(kind);
    if (piece !== undefined) this.#pieces[piece].classList.add(kind);
  }
}
