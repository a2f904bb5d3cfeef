// The box in which the page says what it has found.

import { h } from "../shared/dom.js";
import { button, icon } from "../shared/icons.js";

/** @type {Record<string, import("../shared/icons.js").Icon>} No tone is told by colour alone. */
const ICONS = { good: "tick", bad: "close", warn: "question" };

export class Status {
  /** @type {Notice | undefined} */
  notice;
  #sign = h("span", "sign");
  #text = h("p", { className: "text", role: "status" });
  #detail = h("p", "detail");
  // One button serves every notice, so that it keeps the keyboard's focus.
  #button = button("", () => this.act());
  element = h(
    "div",
    { className: "status", hidden: true },
    this.#sign,
    h("div", "words", this.#text, this.#detail),
    this.#button,
  );

  /** @param {Notice} notice */
  show(notice) {
    const { text, detail = "", tone, action } = notice;
    this.element.className = `status ${tone ?? "idle"}`;
    this.element.hidden = false;
    this.#sign.replaceChildren(tone && tone in ICONS ? icon(ICONS[tone]) : "");
    if (text !== this.notice?.text) this.#text.textContent = text;
    this.#detail.textContent = detail;
    this.#button.hidden = !action;
    if (action?.label !== this.notice?.action?.label)
      this.#button.textContent = action?.label ?? "";
    this.notice = notice;
  }

  hide() {
    this.element.hidden = true;
    this.notice = undefined;
  }

  /** @param {unknown} error */
  complain(error) {
    this.show({ tone: "warn", text: error instanceof Error ? error.message : `${error}` });
  }

  act() {
    this.notice?.action?.act();
  }
}
