// A solution written out: as text to copy, and as a list of moves to click.

import { briefCaptionOf } from "./captions.js";
import { copyButton } from "./clipboard.js";
import { fill, h, makeCurrent } from "./dom.js";
import { Game } from "./game.js";
import { lineAt, writeMoves } from "./moves.js";
import { say } from "./words.js";

/**
 * A row for each line, and how many steps have been taken when it is over.
 * @param {import("./player.js").Player} player
 */
function rowsOf(player) {
  const { board, steps } = player;
  const game = new Game(board);
  /** @type {{ row: HTMLElement, end: number }[]} */
  const rows = [];
  for (let from = 0; from < steps.length; ) {
    const line = lineAt(board, steps, from);
    const end = from + line.length;
    const row = h(
      "button",
      { className: "row", tabIndex: -1, onclick: () => player.goTo(end, "jump") },
      h("span", "number", `${rows.length + 1}`),
      h("span", "name", briefCaptionOf(game, line)),
      h("code", "aside", writeMoves(board, line)),
    );
    rows.push({ row, end });
    for (const step of line) game.make(step);
    from = end;
  }
  return rows;
}

/**
 * `update` has to be called when the player has changed.
 * @param {import("./player.js").Player} player
 * @param {string} heading
 */
export function moveList(player, heading) {
  const text = h("p", { className: "letters", tabIndex: 0 });
  // The playback keys reach every row, so the rows are no stops for the Tab key.
  const list = h("div", { className: "list", role: "group", ariaLabel: say("move-list") });
  const copy = copyButton(say("copy"), () => writeMoves(player.board, player.steps));
  /** @type {{ steps?: Step[], rows: ReturnType<typeof rowsOf> }} */
  let written = { rows: [] };

  function update() {
    if (written.steps !== player.steps) {
      written = { steps: player.steps, rows: rowsOf(player) };
      text.textContent = writeMoves(player.board, player.steps);
      fill(
        list,
        written.rows.map(({ row }) => row),
      );
    }
    makeCurrent(list, written.rows.find(({ end }) => player.at > 0 && end >= player.at)?.row);
  }

  const head = h("div", "heading", h("h2", {}, heading), copy);
  return { element: h("section", "card move-list", head, text, list), update };
}
