// The level that the editor has open, and its drafts for Undo. Each change is saved in its place.

import { Game } from "../../shared/game.js";
import { boardsOf } from "../calls.js";
import {
  MY_LEVELS,
  myLevels,
  newId,
  ownCollections,
  placeLevel,
  saveLevel,
} from "../store/levels.js";
import { boardOf, canEdit, draftOf, draftOfSource, puzzleOf } from "./convert.js";
import { draftIn, fresh, MODES } from "./draft.js";
import { faultOf } from "./faults.js";

/** @type {Drawing | undefined} It keeps its Undo while the level is tried out. */
let latest;

/** @type {(one: Draft | undefined, other: Draft) => boolean} */
const isSameDraft = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/**
 * @param {Omit<Level, "kind">} level
 * @param {Draft} draft its new board
 * @returns {Level}
 */
export function withDraft({ id, title, notes, solutions }, draft) {
  const { kind, text } = puzzleOf(draft);
  const contents = faultOf(draft, boardOf(draft)) ? { source: text } : { text };
  return { id, kind, title, notes, solutions, draft, drawn: Date.now(), ...contents };
}

/**
 * @param {string | null} id
 * @returns {Home | undefined}
 */
function homeOf(id) {
  for (const collection of ownCollections()) {
    const index = collection.puzzles.findIndex((level) => level.id === id);
    if (index >= 0) return { collection, level: index + 1 };
  }
  return undefined;
}

/** @param {string | null} id */
function levelWith(id) {
  const home = homeOf(id);
  return home?.collection.puzzles[home.level - 1];
}

/**
 * Nothing, if the editor cannot draw it.
 * @param {Level} level
 * @param {AbortSignal} signal
 */
export async function draftOfLevel(level, signal) {
  const { kind, text, draft } = level;
  if (draft || !text) return draft ?? draftOfSource(level);
  const [{ board }] = await boardsOf([{ kind, text }], signal);
  return board && canEdit(board) ? draftOf(new Game(board)) : undefined;
}

/** @param {Mode | undefined} mode */
function newestDrawing(mode) {
  const drawings = myLevels().puzzles.filter(
    ({ draft }) => draft && draft.mode === (mode ?? draft.mode),
  );
  return drawings.toSorted((a, b) => (a.drawn ?? 0) - (b.drawn ?? 0)).at(-1);
}

export class Drawing {
  #drafts;
  #at = 0;

  /**
   * The level that an address names, or else the draft that it spells out, or else the newest drawing.
   * @param {Visit} visit
   */
  static async open({ address, signal }) {
    const mode = MODES.find((mode) => mode === address.get("draw"));
    const spelt = draftIn(address) ?? (address.has("new") ? fresh(mode ?? "sokoban") : undefined);
    const level = levelWith(address.get("drawing")) ?? (spelt ? undefined : newestDrawing(mode));
    const draft = level && (await draftOfLevel(level, signal));
    signal.throwIfAborted();
    if (!level || !draft) latest = new Drawing(newId(), spelt ?? fresh(mode ?? "sokoban"));
    else if (latest?.id !== level.id || !isSameDraft(draft, latest.draft)) {
      latest = new Drawing(level.id, draft);
    }
    return latest;
  }

  /**
   * @param {string} id of its level, which the store does not have until something is drawn
   * @param {Draft} draft
   */
  constructor(id, draft) {
    this.id = id;
    this.#drafts = [draft];
  }

  get draft() {
    return this.#drafts[this.#at];
  }

  get home() {
    return homeOf(this.id);
  }

  get level() {
    return levelWith(this.id);
  }

  /** @param {1 | -1} way 1 is Redo, and -1 is Undo */
  canStep(way) {
    return this.#at + way in this.#drafts;
  }

  /** @param {1 | -1} way */
  step(way) {
    if (!this.canStep(way)) return;
    this.#at += way;
    this.#saveDraft();
  }

  /** @param {Draft} draft */
  change(draft) {
    if (this.#push(draft)) this.#saveDraft();
  }

  /** @param {string | null} title */
  rename(title) {
    this.#save({ ...(this.level ?? withDraft({ id: this.id, title }, this.draft)), title });
  }

  /** Takes in what another tab has drawn, as one more step that can be undone. */
  followStore() {
    const draft = this.level?.draft;
    if (draft) this.#push(draft);
  }

  /**
   * Tells whether it is new.
   * @param {Draft} draft
   */
  #push(draft) {
    if (isSameDraft(draft, this.draft)) return false;
    this.#drafts.splice(++this.#at, Infinity, draft);
    return true;
  }

  #saveDraft() {
    this.#save(withDraft(this.level ?? { id: this.id, title: null }, this.draft));
  }

  /** @param {Level} level */
  #save(level) {
    if (this.level) saveLevel(level);
    else placeLevel(MY_LEVELS, level);
  }
}
