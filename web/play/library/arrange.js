// The controls that change a collection of the person's own, each with Undo.

import { addressOf } from "../../shared/address.js";
import { enable, h } from "../../shared/dom.js";
import { button, iconButton } from "../../shared/icons.js";
import { onKeys } from "../../shared/keys.js";
import { causeOf, say } from "../../shared/words.js";
import { editorAddress, go } from "../addresses.js";
import { readText } from "../calls.js";
import { keepCollection, levelAt, nameOf, titleOf } from "../collections.js";
import { canEdit, draftOfSource } from "../editor/convert.js";
import { Status } from "../status.js";
import {
  changeLevel,
  newId,
  placeLevel,
  removeCollection,
  removeLevel,
  saveLevel,
} from "../store/levels.js";
import { ask, boardField } from "./dialog.js";

/** @type {{ text: string, isDeletion: boolean, undo: () => void }[]} */
let changes = [];

/**
 * The solver's own collections cannot be changed, so this opens a copy that can.
 * @param {Collection} collection
 */
export function arrangeCopy(collection) {
  const copy = keepCollection({
    ...collection,
    name: say("copy-of", { name: nameOf(collection) }),
  });
  go(addressOf({ set: copy.id, arrange: "" }));
}

/** A copy may have been edited on another screen, and undoing the copy would delete that work. */
export function keepOnlyDeletions() {
  changes = changes.filter(({ isDeletion }) => isDeletion);
}

export class Arranger {
  #status = new Status();
  #signal;
  /** The last change, with its Undo button. */
  element = h("aside", "toast", this.#status.element);

  /** @param {AbortSignal} signal ends it */
  constructor(signal) {
    this.#signal = signal;
    const close = () => {
      changes = [];
      this.#showLast();
    };
    this.#status.element.append(iconButton("close", say("close"), close));
    onKeys({ z: () => this.#undo(), "ctrl+z": () => this.#undo() }, signal);
    this.#showLast();
  }

  /** @param {Collection} collection */
  remove(collection) {
    this.#note("did-delete", nameOf(collection), removeCollection(collection.id));
  }

  /**
   * The buttons under a card. Outside Arrange, an invalid level has one to edit it.
   * @param {Home} home
   * @param {Board | undefined} board
   * @param {boolean} isArranging
   */
  controls(home, board, isArranging) {
    const [{ id, puzzles, isOwn }, level, name] = [home.collection, levelAt(home), titleOf(home)];
    if (!isOwn) return undefined;
    const isDrawable = level.draft ?? (board ? canEdit(board) : draftOfSource(level));
    const edit = () => (isDrawable ? go(editorAddress(level)) : this.#editText(home));
    if (!isArranging) {
      return !board && !level.draft && button(say("level-edit"), edit, { icon: "draw" });
    }
    /** @param {number} number */
    const moveTo = (number) => {
      if (puzzles[number - 1]) this.#note("did-move", name, placeLevel(id, level, number - 1));
    };
    const copy = () => {
      const twin = { ...level, id: newId(), title: say("copy-of", { name }) };
      this.#note("did-copy", name, placeLevel(id, twin, home.level));
    };
    const remove = () => this.#note("did-delete", name, removeLevel(id, level));
    const buttons = {
      edit: iconButton("draw", say("level-edit"), edit),
      rename: iconButton("name", say("level-rename"), () => this.#rename(home)),
      copy: iconButton("copy", say("level-copy"), copy),
      earlier: iconButton("left", say("level-earlier"), () => moveTo(home.level - 1)),
      later: iconButton("right", say("level-later"), () => moveTo(home.level + 1)),
      remove: iconButton("bin", say("level-delete"), remove),
    };
    for (const [job, button] of Object.entries(buttons)) button.id = `${job}-${level.id}`;
    enable(buttons.earlier, home.level > 1);
    enable(buttons.later, home.level < puzzles.length);
    return h(
      "div",
      { className: "controls", role: "group", ariaLabel: name },
      ...Object.values(buttons),
    );
  }

  /** @param {Home} home */
  #rename(home) {
    const [{ id, puzzles }, level] = [home.collection, levelAt(home)];
    const name = h("input", { type: "text", value: level.title ?? "", autofocus: true });
    const range = { min: "1", max: `${puzzles.length}` };
    const number = h("input", { type: "number", value: `${home.level}`, ...range });
    const submit = () => {
      const index = Math.max(Math.trunc(number.valueAsNumber || home.level), 1) - 1;
      const moveBack = placeLevel(id, level, index);
      changeLevel(level, { title: name.value.trim() || null });
      this.#note("did-change", titleOf(home), () => {
        moveBack();
        changeLevel(level, { title: level.title });
      });
    };
    const fields = [
      h("label", "field", say("level-name"), name),
      h("label", "field", say("level-number"), number),
    ];
    ask({ title: say("level-rename"), fields, verb: say("save"), submit }, this.#signal);
  }

  /**
   * For what the editor cannot draw.
   * @param {Home} home
   */
  #editText(home) {
    const level = levelAt(home);
    const field = boardField(say("level-text"), level.text ?? level.source ?? "");
    const submit = async () => {
      const [{ kind, text, error }, another] = (await readText(field.value)).puzzles;
      if (another || error) throw new Error(error ? causeOf(error) : say("one-level-only"));
      changeLevel(level, { kind, text, error: undefined, source: undefined });
      this.#note("did-change", titleOf(home), () => saveLevel(level));
    };
    ask({ title: titleOf(home), fields: [field], verb: say("save"), submit }, this.#signal);
  }

  /**
   * @param {string} id of the message that says what was done
   * @param {string} name
   * @param {() => void} undo
   */
  #note(id, name, undo) {
    changes.push({ text: say(id, { name }), isDeletion: id === "did-delete", undo });
    this.#showLast();
  }

  #undo() {
    changes.pop()?.undo();
    this.#showLast();
  }

  #showLast() {
    const text = changes.at(-1)?.text;
    const action = { label: say("undo"), act: () => this.#undo() };
    if (text) this.#status.show({ tone: "hint", text, action });
    else this.#status.hide();
  }
}
