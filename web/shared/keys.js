// Keys that work anywhere on a page, unless the control in focus has its own use for them.

import { h } from "./dom.js";
import { say } from "./words.js";

/** @type {Record<string, Direction>} */
export const ARROWS = { arrowleft: "l", arrowup: "u", arrowright: "r", arrowdown: "d" };

/** A control keeps the focus after a click, but only one that was reached by Tab keeps the keys. */
let isFocusFromPointer = false;
addEventListener("pointerdown", () => {
  isFocusFromPointer = true;
});
addEventListener("keydown", ({ key }) => {
  if (key === "Tab") isFocusFromPointer = false;
});

/** @param {EventTarget | null} target */
export const takesText = (target) =>
  target instanceof Element &&
  target.closest("dialog, textarea, input:not([type=checkbox], [type=range])") !== null;

/**
 * @param {EventTarget | null} target
 * @param {string} key
 */
function belongsTo(target, key) {
  if (takesText(target)) return true;
  if (!(target instanceof Element) || isFocusFromPointer) return false;
  if (target.matches("select")) return true;
  if (target.matches("input[type=range]")) return key in ARROWS;
  return target.matches("button, a, input, summary") && (key === " " || key === "enter");
}

/**
 * Keys are named in lower case, after `ctrl+` for Control or Command.
 * @param {Record<string, (event: KeyboardEvent) => void>} actions
 * @param {AbortSignal} [signal] ends it
 */
export function onKeys(actions, signal) {
  /** @param {KeyboardEvent} event */
  const act = (event) => {
    const key = (event.ctrlKey || event.metaKey ? "ctrl+" : "") + event.key?.toLowerCase();
    if (!Object.hasOwn(actions, key) || event.altKey || belongsTo(event.target, key)) return;
    event.preventDefault();
    // Firefox would press a button that has the focus when Space is let go.
    if (isFocusFromPointer) dropFocus();
    actions[key](event);
  };
  addEventListener("keydown", act, { signal });
}

/**
 * The usual keys for Undo and Redo.
 * @param {() => void} undo
 * @param {() => void} redo
 */
export function undoKeys(undo, redo) {
  /** @param {KeyboardEvent} event */
  const either = ({ shiftKey }) => (shiftKey ? redo() : undo());
  return { z: either, "ctrl+z": either, y: redo, "ctrl+y": redo };
}

/** Gives Space and Enter back to the board, from the control that was last used. */
export function dropFocus() {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

/**
 * A reminder of some keys, for those who have a keyboard.
 * @param {string[]} ids of messages that say what a key does, and name it in `.keys`
 * @param {Record<string, number>} [variables]
 */
export function keyGuide(ids, variables) {
  /** @param {string} id */
  const entry = (id) => h("span", {}, h("kbd", {}, say(`${id}.keys`, variables)), ` ${say(id)}`);
  return h("p", "keys", ...ids.map(entry));
}
