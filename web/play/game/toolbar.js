// The buttons under the board of a game.

import { enable, h } from "../../shared/dom.js";
import { button, iconButton } from "../../shared/icons.js";
import { undoKeys } from "../../shared/keys.js";
import { recall, remember } from "../../shared/storage.js";
import { say } from "../../shared/words.js";

/**
 * @param {import("../../shared/player.js").Player} player
 * @param {import("./help.js").Help} help
 * @param {{ restart: () => void, next: (() => void) | undefined }} actions
 */
export function toolbar(player, help, { restart, next }) {
  const isBreak = (/** @type {number} */ index) => !player.steps[index]?.joined;
  const undo = () =>
    player.goTo(player.steps.findLastIndex((_, at) => at < player.at && isBreak(at)));
  const redo = () =>
    player.goTo(
      player.steps.findIndex((_, at) => at >= player.at && isBreak(at + 1)) + 1 || player.at,
    );
  const hint = () => help.hint();
  const buttons = {
    restart: iconButton("restart", say("restart"), restart, "R"),
    undo: iconButton("undo", say("undo"), undo, "Z"),
    redo: iconButton("redo", say("redo"), redo, "Y"),
    hint: button(say("hint"), hint, { icon: "hint", kind: "primary", key: "H" }),
    // It takes the place of Hint. In that of Do it, one tap too many would skip the win.
    next: button(say("next"), () => next?.(), { kind: "primary", key: "N" }),
    solve: button(say("solve"), () => help.solve()),
  };
  return {
    element: h("div", "toolbar", ...Object.values(buttons)),
    keys: { ...undoKeys(undo, redo), u: undo, backspace: undo, r: restart, h: hint },
    update() {
      const isWon = player.game.isSolved();
      for (const button of [buttons.restart, buttons.undo]) enable(button, player.at > 0);
      enable(buttons.redo, player.at < player.steps.length);
      enable(buttons.hint, !isWon);
      buttons.hint.hidden = isWon && next !== undefined;
      buttons.next.hidden = !buttons.hint.hidden;
    },
  };
}

/**
 * Four buttons that do what the arrow keys do, and one that shows or hides them.
 * @param {(direction: Direction) => void} go
 */
export function directionPad(go) {
  const icons = /** @type {const} */ ({ l: "left", u: "up", d: "down", r: "right" });
  const directions = /** @type {Direction[]} */ (Object.keys(icons));
  const buttons = directions.map((it) => iconButton(icons[it], say(`pad-${it}`), () => go(it)));
  const element = h("div", { className: "pad", role: "group" }, ...buttons);
  element.ariaLabel = say("direction-pad");
  /** @param {boolean} isOn */
  const show = (isOn) => {
    element.hidden = !isOn;
    toggle.ariaPressed = `${isOn}`;
  };
  const toggle = iconButton("pad", say("direction-pad"), () => {
    show(Boolean(element.hidden));
    remember("pad", !element.hidden);
  });
  show(recall("pad", false));
  return { element, toggle };
}
