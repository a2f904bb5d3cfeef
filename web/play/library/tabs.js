// The choice of a collection, and of a page of it.

import { addressOf } from "../../shared/address.js";
import { enable, h } from "../../shared/dom.js";
import { iconButton } from "../../shared/icons.js";
import { remember } from "../../shared/storage.js";
import { say } from "../../shared/words.js";
import { nameOf } from "../collections.js";
import { savedGame } from "../store/games.js";
import { PAGE_SIZE } from "./place.js";

/**
 * @param {Collection} collection
 * @param {boolean} isCurrent
 */
export function tab(collection, isCurrent) {
  const { id, puzzles } = collection;
  const isSolved = (/** @type {Level} */ { kind, text }) =>
    text && savedGame({ kind, text }).solutions.length > 0;
  const [solved, all] = [puzzles.filter(isSolved).length, puzzles.length];
  const link = {
    id: `tab-${id}`,
    className: "button",
    href: addressOf({ set: id }),
    ariaCurrent: isCurrent ? "true" : null,
    onclick: () => remember("collection", id),
  };
  const count = h("span", { title: say("solved-of", { solved, all }) }, `${solved}/${all}`);
  return h("a", link, h("b", {}, nameOf(collection)), count);
}

/**
 * @param {number} levels how many there are on all the pages
 * @param {number} page
 * @param {(page: number) => void} turnTo
 */
export function pager(levels, page, turnTo) {
  const pages = Math.ceil(levels / PAGE_SIZE);
  if (pages <= 1) return undefined;
  /** @param {number} to */
  const turn = (to) => to >= 1 && to <= pages && turnTo(to);
  const ranges = Array.from({ length: pages }, (_, index) => {
    const last = Math.min((index + 1) * PAGE_SIZE, levels);
    return h("option", { selected: index + 1 === page }, `${index * PAGE_SIZE + 1}–${last}`);
  });
  const menu = h("select", { id: "page", ariaLabel: say("puzzles") }, ...ranges);
  menu.onchange = () => turn(menu.selectedIndex + 1);
  const back = iconButton("left", say("previous-page"), () => turn(page - 1));
  const on = iconButton("right", say("next-page"), () => turn(page + 1));
  [back.id, on.id] = ["previous-page", "next-page"];
  enable(back, page > 1);
  enable(on, page < pages);
  return h("div", "pager", back, menu, on);
}
