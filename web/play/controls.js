// Controls that several screens have.

import { h } from "../shared/dom.js";
import { iconButton } from "../shared/icons.js";
import { say } from "../shared/words.js";

/** A square that a finger can hit. */
const ZOOMED_PIXELS = 36;

/**
 * @param {string} id of a message that has a `.detail`
 * @param {(isOn: boolean) => void} onSwitch
 */
export function labelledSwitch(id, onSwitch) {
  const input = h("input", { type: "checkbox", role: "switch" });
  input.onchange = () => onSwitch(input.checked);
  const label = h("span", {}, h("b", {}, say(id)), h("span", "faint", say(`${id}.detail`)));
  return { element: h("label", "switch", label, input), input };
}

/**
 * Switches between the whole board and a close view. It shows only where squares are small.
 * @param {import("../shared/view.js").BoardView} view
 * @param {() => Cell | undefined} focus the cell to zoom in on
 * @param {AbortSignal} signal ends it
 */
export function zoomButton({ camera, element: board }, focus, signal) {
  const toggle = () => {
    const cell = focus();
    const zoom = camera.zoom > 1 ? 1 : ZOOMED_PIXELS / camera.squarePixels();
    camera.moveTo(cell && [cell[0] + 0.5, cell[1] + 0.5], zoom);
  };
  const element = iconButton("zoom", say("zoom"), toggle);
  const update = () => {
    element.ariaPressed = `${camera.zoom > 1}`;
    const isUseful = camera.zoom > 1 || camera.squarePixels() < 0.8 * ZOOMED_PIXELS;
    element.classList.toggle("unneeded", !isUseful);
  };
  camera.onZoom = update;
  const resizes = new ResizeObserver(() => {
    camera.moveTo();
    update();
  });
  resizes.observe(/** @type {Element} */ (board.parentElement));
  signal.addEventListener("abort", () => resizes.disconnect());
  return { element, update };
}
