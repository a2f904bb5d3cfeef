// The header of a game, and the cards beside it.

import { addressOf } from "../../shared/address.js";
import { lengthName } from "../../shared/captions.js";
import { enable, fill, h } from "../../shared/dom.js";
import { button, iconButton } from "../../shared/icons.js";
import { metricsOf } from "../../shared/moves.js";
import { say } from "../../shared/words.js";
import { draftFields, editorAddress, go, homeAddress, levelAddress } from "../addresses.js";
import { levelAt, nameOf } from "../collections.js";
import { labelledSwitch } from "../controls.js";
import { canEdit, draftOf } from "../editor/convert.js";
import { lineOf } from "./progress.js";

/** It lasts from level to level, and is off again at the next visit. */
let isWatching = false;

/** @param {Opened} opened */
export function heading({ title, home }) {
  /** @param {1 | -1} way */
  const neighbour = (way) => {
    if (!home) return undefined;
    const { collection } = home;
    let level = home.level + way;
    while (collection.puzzles[level - 1] && !collection.puzzles[level - 1].text) level += way;
    const address = levelAddress({ collection, level });
    return collection.puzzles[level - 1] ? () => go(address) : undefined;
  };
  const [previous, next] = [neighbour(-1), neighbour(1)];
  const keys = { p: () => previous?.(), n: () => next?.() };
  const back = iconButton("left", say("previous-level"), keys.p, "P");
  const on = iconButton("right", say("next-level"), keys.n, "N");
  enable(back, previous !== undefined);
  enable(on, next !== undefined);
  const place =
    home && `${nameOf(home.collection)} · ${home.level}/${home.collection.puzzles.length}`;
  const element = h(
    "header",
    {},
    iconButton("puzzles", say("puzzles"), () => go(homeAddress(home))),
    h("div", "titles", h("h1", {}, title), place && h("p", "faint", place)),
    home && back,
    home && on,
  );
  return { element, keys, next };
}

/**
 * @param {Opened} opened
 * @param {import("../../shared/player.js").Player} player
 * @param {import("./help.js").Help} help
 */
export function helpCard({ board, home }, player, help) {
  const watching = labelledSwitch("watch", (isOn) => {
    isWatching = isOn;
    help.watch(isOn);
  });
  watching.input.checked = isWatching;
  help.watch(isWatching);
  const proofs = metricsOf(board).map((metric) =>
    button(say(`prove-${metric}`), () => {
      help.prove(metric);
      scrollTo(0, 0);
    }),
  );
  const editPosition = () => go(addressOf(draftFields(draftOf(player.game))));
  const edits = [
    button(say("edit-position"), editPosition, { icon: "draw" }),
    home?.collection.isOwn &&
      button(say("edit-level"), () => go(editorAddress(levelAt(home))), { icon: "draw" }),
  ];
  const stack = h("div", "stack", ...proofs, ...(canEdit(board) ? edits : []));
  return h("section", "card group", watching.element, stack);
}

/**
 * The player's best solutions and earlier games, each to go back to.
 * @param {Board} board
 * @param {import("./progress.js").Progress} progress
 */
export function gamesCard(board, progress) {
  const stack = h("div", "stack");
  const element = h("section", "card group", h("h2", {}, say("my-games")), stack);
  /** @type {(id: string, saved: SavedLine) => Child} */
  const entry = (id, saved) =>
    button(say(id, { length: lengthName(board, lineOf(board, saved).steps) }), () => {
      progress.resume(saved);
      scrollTo(0, 0);
    });
  let shown = "";
  function update() {
    const { solutions, earlier } = progress.saved;
    const contents = `${solutions}/${earlier.map(({ moves }) => moves)}`;
    if (contents === shown) return;
    shown = contents;
    element.hidden = solutions.length + earlier.length === 0;
    fill(stack, [
      ...solutions.map((moves) => entry("best-game", { moves })),
      ...earlier.map((saved) => entry("earlier-game", saved)),
    ]);
  }
  return { element, update };
}
