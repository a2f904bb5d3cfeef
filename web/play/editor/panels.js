// The controls around a draft.

import { addressOf } from "../../shared/address.js";
import { enable, h } from "../../shared/dom.js";
import { icon, iconButton } from "../../shared/icons.js";
import { BoardView } from "../../shared/view.js";
import { say } from "../../shared/words.js";
import { labelledSwitch } from "../controls.js";
import { boardOf } from "./convert.js";
import { isWithinLimits, MODES, resized, sizeOf } from "./draft.js";

/**
 * @typedef {import("./tools.js").Tool} Tool
 * @typedef {import("./drawing.js").Drawing} Drawing
 */

/** @param {Mode} current */
export function modeTabs(current) {
  const tabs = MODES.map((mode) => {
    const link = { id: `mode-${mode}`, href: addressOf({ draw: mode }) };
    return h("a", { ...link, ariaCurrent: mode === current ? "true" : null }, say(`mode-${mode}`));
  });
  return h("nav", "segments", ...tabs);
}

/** @param {Draft} sample */
function picture(sample) {
  const view = new BoardView();
  view.show(boardOf(sample));
  view.element.ariaHidden = "true";
  return view.element;
}

/**
 * @param {Tool[]} tools
 * @param {() => void} onChoice
 */
export function palette(tools, onChoice) {
  let chosen = 0;
  /** @param {number} index */
  const choose = (index) => {
    chosen = index;
    for (const [at, button] of buttons.entries()) button.ariaPressed = `${at === index}`;
    onChoice();
  };
  const buttons = tools.map(({ name, look }, index) => {
    const properties = {
      className: "tool",
      ariaPressed: `${index === chosen}`,
      onclick: () => choose(index),
    };
    return h(
      "button",
      properties,
      typeof look === "string" ? icon(look) : picture(look),
      h("span", {}, say(name)),
    );
  });
  return {
    element: h("div", { className: "palette", role: "group", ariaLabel: say("tools") }, ...buttons),
    keys: Object.fromEntries(tools.map((_, index) => [index + 1, () => choose(index)])),
    chosen: () => tools[chosen],
  };
}

/**
 * @param {0 | 1} axis
 * @param {Drawing} drawing
 */
export function stepper(axis, drawing) {
  const id = ["width", "height"][axis];
  /** @param {1 | -1} by */
  const isAllowed = (by) => {
    const size = sizeOf(drawing.draft);
    size[axis] += by;
    return isWithinLimits(drawing.draft.mode, size);
  };
  /** @param {1 | -1} by */
  const step = (by) => isAllowed(by) && drawing.change(resized(drawing.draft, axis, by));
  const less = iconButton("minus", say(`${id}.less`), () => step(-1));
  const more = iconButton("plus", say(`${id}.more`), () => step(1));
  const value = h("output");
  return {
    element: h("div", "stepper", h("span", {}, say(id)), less, value, more),
    update() {
      value.textContent = `${sizeOf(drawing.draft)[axis]}`;
      enable(less, isAllowed(-1));
      enable(more, isAllowed(1));
    },
  };
}

/**
 * @param {string} rule the value of a `Rule:` line
 * @param {Drawing} drawing
 */
export function ruleSwitch(rule, drawing) {
  const { element, input } = labelledSwitch(`rule-${rule}`, (isOn) => {
    const others = drawing.draft.rules.filter((it) => it !== rule);
    drawing.change({ ...drawing.draft, rules: isOn ? [...others, rule] : others });
  });
  const update = () => {
    input.checked = drawing.draft.rules.includes(rule);
  };
  return { element, update };
}

/** @param {Drawing} drawing */
export function nameField(drawing) {
  const labels = { ariaLabel: say("level-name"), placeholder: say("drawing-name") };
  const element = h("input", { type: "text", className: "titles", ...labels });
  element.oninput = () => drawing.rename(element.value.trim() || null);
  element.onkeydown = ({ key, isComposing }) => {
    if (key === "Enter" && !isComposing) element.blur();
  };
  const update = () => {
    const title = drawing.level?.title ?? "";
    if (title !== element.value.trim()) element.value = title;
  };
  return { element, update };
}
