// The address of each screen. It says what to show, and the store says how far the person has come.

import { addressOf } from "../shared/address.js";

/**
 * Shows a screen, even if it is the one that is shown.
 * @param {string} address
 * @param {{ isFromGame: true }} [state] for the new entry in the history
 */
export function go(address, state) {
  try {
    if (address !== location.hash) history.pushState(state, "", address);
  } catch {
    // Safari refuses after many changes in a short time. This way is not counted, and fires the event.
    location.hash = address;
    return;
  }
  dispatchEvent(new HashChangeEvent("hashchange"));
}

/**
 * The list of levels, scrolled to a level's card if it has a home.
 * @param {Home} [home]
 */
export const homeAddress = (home) => addressOf({ set: home?.collection.id, at: home?.level });

/** @param {Home} home */
export const levelAddress = ({ collection, level }) => addressOf({ set: collection.id, level });

/**
 * The board is spelt out, so that the address outlives its collection.
 * @param {Omit<Opened, "board">} opened
 */
export function puzzleFields({ puzzle, title, home }) {
  return { set: home?.collection.id, level: home?.level, title, [puzzle.kind]: puzzle.text };
}

/** @param {URLSearchParams} address */
export function puzzleIn(address) {
  const kind = /** @type {Kind[]} */ (["sokoban", "klotski"]).find((kind) => address.has(kind));
  return kind && { kind, text: address.get(kind) ?? "" };
}

/** @param {Draft} draft */
export function draftFields({ mode, ground, pieces, goals, rules }) {
  const grids = { ground: ground.join("/"), pieces: pieces.join("/") };
  const ofBlocks = mode === "blocks" && { goals: goals.join("/"), rules: rules.join("/") };
  return { draw: mode, ...grids, ...ofBlocks };
}

/**
 * Where a level of the person's own is edited in place.
 * @param {Level} level
 */
export const editorAddress = ({ id }) => addressOf({ draw: "", drawing: id });
