// A list of steps and a place in it, which the board on the screen glides after.
//
// It is a solution being watched, and equally a game: what lies ahead is what can be redone.

import { Game, moversOf, PLAYER } from "./game.js";
import { beside } from "./grid.js";
import { endsOf, lineAt } from "./moves.js";

const lessMotion = matchMedia("(prefers-reduced-motion)");

export class Player {
  /** How many of the steps have been taken. */
  at = 0;
  isPlaying = false;
  speed = 1;
  /** @type {Step[]} It is replaced whenever it changes. */
  steps = [];
  /** @type {(() => void)[]} */
  #listeners = [];
  #timer = 0;

  #view;
  /** The steps that the screen shows, which is a fraction while a piece is on its way. */
  #time = 0;
  #shown;
  /** @type {number | undefined} */
  #frame;
  /** @type {(() => void) | undefined} */
  #onStill;

  /**
   * @param {import("./view.js").BoardView} view
   * @param {Board} board
   */
  constructor(view, board) {
    this.board = board;
    this.game = new Game(board);
    this.#shown = new Game(board);
    this.#view = view;
    view.show(board);
  }

  /** @param {() => void} listener */
  onChange(listener) {
    this.#listeners.push(listener);
  }

  played() {
    return this.steps.slice(0, this.at);
  }

  nextLine() {
    return lineAt(this.board, this.steps, this.at);
  }

  /**
   * @param {number} at
   * @param {"glide" | "jump" | "play"} [how]
   */
  goTo(at, how = "glide") {
    clearTimeout(this.#timer);
    this.#onStill = undefined;
    this.#seek(at);
    this.isPlaying = how === "play" && this.at < this.steps.length;
    if (how === "jump" || lessMotion.matches) this.#draw(this.at);
    if (this.#frame === undefined) this.#glide(performance.now());
    for (const listener of this.#listeners) listener();
  }

  /**
   * Replaces all the steps.
   * @param {Step[]} steps
   */
  load(steps, at = steps.length) {
    this.#seek(0);
    this.#draw(0);
    this.steps = steps;
    this.goTo(at, "jump");
  }

  /**
   * Makes `steps` as one gesture. What lies ahead is dropped, unless it starts with them.
   * @param {Step[]} steps
   * @param {"glide" | "jump"} [how]
   */
  make(steps, how) {
    if (steps.length === 0) return;
    const [next, ...later] = this.steps.slice(this.at + steps.length);
    const isAhead = steps.every(({ piece, direction }, index) => {
      const ahead = this.steps[this.at + index];
      return ahead?.piece === piece && ahead.direction === direction;
    });
    this.#draw(Math.min(this.#time, this.at));
    this.steps = [
      ...this.played(),
      ...steps.map((step, index) => ({ ...step, joined: index > 0 })),
      ...(isAhead && next ? [{ ...next, joined: false }, ...later] : []),
    ];
    this.goTo(this.at + steps.length, how);
  }

  /**
   * @param {Metric} metric
   * @param {"glide" | "play"} [how]
   */
  forwards(metric, how) {
    const end = endsOf(this.board, this.steps, metric).find((end) => end > this.at);
    this.goTo(end ?? this.steps.length, how);
  }

  /** @param {Metric} metric */
  backwards(metric) {
    this.goTo(endsOf(this.board, this.steps, metric).findLast((end) => end < this.at) ?? 0);
  }

  playOrPause() {
    if (this.isPlaying) return this.goTo(this.at);
    if (this.at === this.steps.length) this.goTo(0, "jump");
    const advance = () => {
      this.forwards("moves", "play");
      const rest = (this.board.sokoban ? 160 : 720) / this.speed;
      if (this.isPlaying) this.#timer = window.setTimeout(advance, rest);
    };
    advance();
  }

  /**
   * Calls `act` once the board on the screen has caught up, unless another move comes first.
   * @param {() => void} act
   */
  whenStill(act) {
    if (this.#frame === undefined) act();
    else this.#onStill = act;
  }

  /** Leaves the view alone from now on. */
  close() {
    clearTimeout(this.#timer);
    if (this.#frame !== undefined) cancelAnimationFrame(this.#frame);
  }

  /** @param {number} at */
  #seek(at) {
    while (this.at < Math.min(at, this.steps.length)) this.game.make(this.steps[this.at++]);
    while (this.at > Math.max(at, 0)) this.game.make(this.steps[--this.at], -1);
  }

  /** @param {number} since */
  #glide(since) {
    this.#frame = undefined;
    if (this.#time === this.at) return this.#onStill?.();
    this.#frame = requestAnimationFrame((now) => {
      const gap = this.at - this.#time;
      const stride = (Math.max(9, 7 * Math.abs(gap)) * Math.max(now - since, 0)) / 1000;
      this.#draw(stride >= Math.abs(gap) ? this.at : this.#time + Math.sign(gap) * stride);
      this.#glide(now);
    });
  }

  /** @param {number} time */
  #draw(time) {
    const [from, to] = [Math.floor(this.#time), Math.floor(time)];
    const [first, last] = [Math.min(from, to), Math.max(from, to)];
    const passed = this.steps.slice(first, last);
    if (to < from) passed.reverse();
    for (const step of passed) this.#shown.make(step, to < from ? -1 : 1);
    const { offsets } = this.#shown;
    const touched = new Set(this.steps.slice(first, last + 1).flatMap(moversOf));
    for (const piece of touched) this.#view.place(piece, offsets[piece]);
    for (const piece of time > to ? moversOf(this.steps[to]) : []) {
      this.#view.place(piece, beside(offsets[piece], this.steps[to].direction, time - to));
    }
    if (time !== this.#time && this.board.sokoban) {
      const direction = this.steps[to]?.direction ?? "l";
      this.#view.camera.follow(beside(this.#shown.place(PLAYER), direction, time - to));
    }
    this.#time = time;
  }
}
