// Icons, and the buttons that bear them.

import { h, svg } from "./dom.js";

/** Strokes on a grid of 24. */
const ICONS = {
  first: "M6 6v12M18 6l-7 6 7 6",
  last: "M18 6v12M6 6l7 6-7 6",
  back: "M11 5l-7 7 7 7M4 12h16",
  left: "M15 5l-7 7 7 7",
  right: "M9 5l7 7-7 7",
  farLeft: "M12 6l-6 6 6 6M19 6l-6 6 6 6",
  farRight: "M12 6l6 6-6 6M5 6l6 6-6 6",
  play: "M8 5.5v13l10.5-6.5z",
  pause: "M8 6h2v12H8zM14 6h2v12h-2z",
  theme: "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16v16M12 8.5h7M12 12h8M12 15.5h7",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  undo: "M9 5L4 10l5 5M4 10h11a4.5 4.5 0 0 1 0 9h-3",
  redo: "M15 5l5 5-5 5M20 10H9a4.5 4.5 0 0 0 0 9h3",
  restart: "M4 4v5h5M4.6 9A8 8 0 1 1 4.3 14",
  hint: "M10 21h4M9.5 17.5c0-3.5-3.5-4-3.5-8.5a6 6 0 0 1 12 0c0 4.5-3.5 5-3.5 8.5z",
  puzzles: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
  draw: "M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
  paste: "M9 3h6v4H9zM9 5H5v16h14V5h-4M9 12h6M9 16h4",
  open: "M3 19V5h6l2 3h10v11z",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  link: "M9.5 14.5l5-5M11 6.5l1.5-1.5a4.6 4.6 0 0 1 6.5 6.5L17.5 13M13 17.5L11.5 19A4.6 4.6 0 0 1 5 12.5L6.5 11",
  close: "M6 6l12 12M18 6L6 18",
  tick: "M5 12.5l5 5 9-10.5",
  question: "M8.5 9a3.5 3.5 0 1 1 5.5 2.9c-1.3.9-2 1.4-2 2.8M12 19v.1",
  erase: "M20 20H9l-5-5L14 5l6 6-9 9M9 10l6 6",
  move: "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3",
  up: "M5 15l7-7 7 7",
  down: "M5 9l7 7 7-7",
  pad: "M9 3h6v6h6v6h-6v6H9v-6H3V9h6z",
  zoom: "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13M15.5 15.5L20 20M8 10.5h5M10.5 8v5",
  name: "M5 7V5h14v2M12 5v14M9 19h6",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  plus: "M12 6v12M6 12h12",
  minus: "M6 12h12",
};

/** @typedef {keyof typeof ICONS} Icon */

/** @param {Icon} name */
export function icon(name) {
  const attributes = { class: `icon icon-${name}`, viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: ICONS[name] }));
}

/**
 * @param {string} label
 * @param {() => void} onclick
 * @param {{ icon?: Icon, kind?: string, key?: string }} [look] `key` does the same
 */
export function button(label, onclick, { icon: name, kind = "", key } = {}) {
  const title = key ? `${label} (${key})` : "";
  const properties = { className: `button ${kind}`, title, onclick: () => onclick() };
  return h("button", properties, name && icon(name), h("span", {}, label));
}

/**
 * A button with no words on it.
 * @param {Icon} name
 * @param {string} label
 * @param {() => void} onclick
 * @param {string} [key]
 */
export function iconButton(name, label, onclick, key) {
  const title = key ? `${label} (${key})` : label;
  const properties = { className: "button round", ariaLabel: label, title };
  return h("button", { ...properties, onclick: () => onclick() }, icon(name));
}
