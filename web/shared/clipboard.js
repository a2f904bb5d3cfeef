// Buttons that copy.

import { h } from "./dom.js";
import { button } from "./icons.js";
import { say } from "./words.js";

/**
 * `navigator.clipboard` is missing over plain HTTP, which is how a phone reaches `solve play`.
 * @param {string} text
 */
function copyText(text) {
  const field = h("textarea", { className: "unseen", value: text, readOnly: true });
  document.body.append(field);
  field.focus({ preventScroll: true });
  field.select();
  const isCopied = document.execCommand("copy");
  field.remove();
  return isCopied;
}

/**
 * @param {string} label
 * @param {() => string | undefined} text
 * @param {import("./icons.js").Icon} [icon]
 */
export function copyButton(label, text, icon = "copy") {
  const element = button(label, copy, { icon });
  const caption = /** @type {HTMLElement} */ (element.lastElementChild);
  caption.ariaLive = "polite";
  function copy() {
    const copied = text();
    if (copied === undefined) return;
    caption.textContent = copyText(copied) ? say("copied") : say("not-copied");
    element.focus({ preventScroll: true });
    setTimeout(() => caption.replaceChildren(label), 1500);
  }
  return element;
}
