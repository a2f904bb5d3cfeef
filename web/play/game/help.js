// Hints, solutions, and whether the position can still be solved.

import { captionOf, lengthName } from "../../shared/captions.js";
import { lineAt } from "../../shared/moves.js";
import { counted, say } from "../../shared/words.js";
import { Plan } from "./plan.js";
import { QUIET_MS, Query } from "./query.js";

/**
 * @typedef {import("./plan.js").Way} Way
 *
 * @typedef {object} Callbacks
 * @property {(played: Step[], way: Way) => void} showSolution
 * @property {() => Notice} idleNotice what to say when nothing has been asked
 */

export class Help {
  #parts;
  #callbacks;
  #isWatching = false;
  #isIdle = true;
  #isProposing = false;
  /** Ends the searches for what was last asked. */
  #asking = new AbortController();
  /** @type {Plan | undefined} The line that is drawn on the board. */
  #hint;
  /** @type {Step | undefined} The last step that was more than a walk. */
  #lastMove;

  /**
   * @param {import("./query.js").GameParts} parts
   * @param {Callbacks} callbacks
   */
  constructor(parts, callbacks) {
    this.#parts = parts;
    this.#callbacks = callbacks;
  }

  /** Has to be called when the player has changed. */
  update() {
    const { player } = this.#parts;
    const lastMove = player.played().findLast((it) => !player.board.sokoban || "pushed" in it);
    const line = this.#hint?.rest(player.game)?.steps;
    // A walk can be undone, so whatever was said or asked before it still holds.
    if (lastMove === this.#lastMove && !line && !this.#isIdle) return;
    this.#lastMove = lastMove;
    if (line) this.#showHint(line);
    else this.#reset();
  }

  /** @param {boolean} isWatching */
  watch(isWatching) {
    this.#isWatching = isWatching;
    this.#reset();
  }

  hint() {
    const { view, player } = this.#parts;
    const { game, board } = player;
    if (game.isSolved()) return;
    this.#findShortWay(({ steps }) => {
      const line = lineAt(board, steps);
      const { pushed, piece } = line[line.length - 1];
      this.#showHint(line);
      // A zoomed view may not have the piece in it.
      player.whenStill(() => view.camera.follow(game.place(pushed ?? piece)));
    });
  }

  /** A game that is won is solved again from its start. */
  solve() {
    const [{ player, solutions }, { showSolution }] = [this.#parts, this.#callbacks];
    const best = solutions.best.get(solutions.metric);
    if (player.game.isSolved()) showSolution([], { steps: best?.steps ?? player.played() });
    else this.#findShortWay((way) => showSolution(player.played(), way));
  }

  /** @param {Metric} shortest */
  prove(shortest) {
    const { player } = this.#parts;
    const played = player.game.isSolved() ? [] : player.played();
    this.clear();
    this.#ask(played, (way) => this.#callbacks.showSolution(played, way), shortest);
  }

  /**
   * Shows the pushes that a tap would make, for the player to confirm.
   * @param {Step[]} steps
   */
  propose(steps) {
    const { view, player, status } = this.#parts;
    const pushes = steps.filter((step) => step.pushed !== undefined);
    this.clear();
    this.#isProposing = true;
    view.showLine(player.game, pushes);
    status.show({
      tone: "hint",
      text: say("proposal", { length: counted(pushes.length, "pushes") }),
      detail: say("proposal.detail"),
      action: { label: say("take-hint"), act: () => player.make(steps) },
    });
  }

  withdrawProposal() {
    if (this.#isProposing) this.#reset();
  }

  /** Ends any search, and takes its marks off the board. */
  clear() {
    const { view, player } = this.#parts;
    this.#asking.abort();
    this.#asking = new AbortController();
    this.#hint = undefined;
    this.#isIdle = this.#isProposing = false;
    view.showLine(player.game, []);
    view.showFaults([]);
  }

  #reset() {
    const { player, status } = this.#parts;
    this.clear();
    if (player.game.isSolved()) return;
    this.#isIdle = !this.#isWatching;
    if (this.#isWatching) this.#check();
    else status.show(this.#callbacks.idleNotice());
  }

  #check() {
    const { player, status, solutions } = this.#parts;
    const reassure = () => status.show({ tone: "good", text: say("solvable") });
    // A block can always slide back, so a layout that has a solution keeps it.
    if (!player.board.sokoban && solutions.best.size > 0) reassure();
    else this.#findWay(reassure);
  }

  /** @param {(way: Way) => void} use */
  #findWay(use) {
    const { player, solutions } = this.#parts;
    this.clear();
    const known = solutions.wayFrom(player.game);
    // The player may have walked on by the time that an answer comes.
    if (known) use(known);
    else this.#ask(player.played(), (way) => use(solutions.wayFrom(player.game) ?? way));
  }

  /**
   * Finds the shortest way if a brief search can, and otherwise any.
   * @param {(way: Way) => void} use
   */
  #findShortWay(use) {
    const { player, status, solutions } = this.#parts;
    this.#findWay(async (way) => {
      if (!solutions.mayShorten(way)) return use(way);
      const { signal } = this.#asking;
      const wait = () => signal.aborted || status.show({ tone: "busy", text: say("proving") });
      const timer = setTimeout(wait, QUIET_MS);
      // If this search fails, the way that is known will do.
      await solutions.searchBriefly(player.played(), signal, solutions.metric).catch(() => {});
      clearTimeout(timer);
      if (!signal.aborted) use(solutions.wayFrom(player.game) ?? way);
    });
  }

  /**
   * @param {Step[]} played
   * @param {(way: Way) => void} found
   * @param {Metric} [shortest]
   */
  #ask(played, found, shortest) {
    /** @param {number} move */
    const goBack = (move) => {
      this.#parts.player.goTo(move);
      this.#check();
    };
    new Query(this.#parts, { played, shortest, found, goBack }, this.#asking.signal).start();
  }

  /** @param {Step[]} line */
  #showHint(line) {
    const { view, player, status, solutions } = this.#parts;
    const take = () => {
      player.make(line);
      this.hint();
    };
    this.#hint = new Plan(player.game, line);
    view.showLine(player.game, line);
    const way = solutions.wayFrom(player.game);
    const length = way && lengthName(player.board, way.steps);
    status.show({
      tone: "hint",
      text: captionOf(player.game, line),
      detail: length && say(way?.proved ? "to-go" : "to-go-unproved", { length }),
      action: { label: say("take-hint"), act: take },
    });
  }
}
