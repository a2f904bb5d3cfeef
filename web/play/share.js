// Copies and downloads of one puzzle.

import { addressOf } from "../shared/address.js";
import { copyButton } from "../shared/clipboard.js";
import { enable, h } from "../shared/dom.js";
import { button } from "../shared/icons.js";
import { writeMoves } from "../shared/moves.js";
import { say } from "../shared/words.js";
import { puzzleFields } from "./addresses.js";
import { exported } from "./calls.js";
import { levelAt } from "./collections.js";
import { EXTENSIONS, saveFile } from "./download.js";
import { Status } from "./status.js";

/**
 * `update` has to be called when there may be a new solution.
 * @param {Opened} opened
 * @param {() => Step[] | undefined} solution from the start
 * @param {() => Step[]} [played] what a link holds, and a picture if there is no solution
 */
export function share(opened, solution, played) {
  const { puzzle, board, title, home } = opened;
  const status = new Status();
  /** @type {(label: string, format: ExportRequest["format"], extension: string) => Child} */
  const download = (label, format, extension) => {
    const fetchFile = async () => {
      const known = solution();
      const moves = writeMoves(board, known ?? played?.() ?? []);
      const level = home && levelAt(home);
      // A level's file keeps its own title, whatever the page calls it in this language.
      const ownTitle = format === "text" && level?.title;
      const levels = [{ puzzle, title: ownTitle || title, moves, notes: level?.notes }];
      element.ariaBusy = "true";
      try {
        const file = await exported({ format, levels, notes: home?.collection.notes });
        saveFile(file, `${title}.${extension}`);
        if (known) status.hide();
        else status.show({ tone: "warn", text: say("saved-without-solution") });
      } catch (error) {
        status.complain(error);
      }
      element.ariaBusy = "false";
    };
    const element = button(label, fetchFile, { icon: "download" });
    element.ariaLabel = say("download", { format: label });
    return element;
  };

  const link = () => {
    if (!played) return location.href;
    const moves = writeMoves(board, played()) || null;
    return new URL(addressOf({ ...puzzleFields(opened), moves }), location.href).href;
  };
  const heading = board.sokoban ? "" : `Title: ${title}\n`;
  const copySolution = copyButton(say("copy-solution"), () => {
    const steps = solution();
    return steps && writeMoves(board, steps);
  });
  const buttons = [
    copyButton(say("copy-board"), () => `${heading}${puzzle.text.trimEnd()}\n`),
    copySolution,
    copyButton(say("copy-link"), link, "link"),
    download(EXTENSIONS[puzzle.kind].toUpperCase(), "text", EXTENSIONS[puzzle.kind]),
    download("GIF", "gif", "gif"),
    download(say("web-page"), "html", "html"),
  ];
  const grid = h("div", "pairs", ...buttons);
  return {
    element: h("section", "card group", h("h2", {}, say("share")), grid, status.element),
    update: () => enable(copySolution, solution() !== undefined),
  };
}
