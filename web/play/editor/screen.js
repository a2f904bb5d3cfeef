// The screen on which a board is drawn.

import { addressOf, keepInAddress } from "../../shared/address.js";
import { LOSSES } from "../../shared/captions.js";
import { enable, h } from "../../shared/dom.js";
import { button, iconButton } from "../../shared/icons.js";
import { keyGuide, onKeys } from "../../shared/keys.js";
import { settings } from "../../shared/settings.js";
import { recall, remember } from "../../shared/storage.js";
import { BoardView } from "../../shared/view.js";
import { draftFields, go, libraryAddress, puzzleFields } from "../places.js";
import { search } from "../solver.js";
import { Status } from "../status.js";
import { boardOf, puzzleOf } from "./convert.js";
import { draftIn, fresh, MODES, sizeOf } from "./draft.js";
import { faultOf } from "./faults.js";
import { modeTabs, palette, stepper } from "./panels.js";
import { handlePen } from "./pen.js";
import { TOOLS } from "./tools.js";
import { words } from "./words.js";

/** How long a draft has to rest before the solver takes a look at it, and how long that may last. */
const REST_MS = 250;
const LOOK_MS = 2000;

/**
 * The draft in the address, or else the last one of its kind.
 * @param {URLSearchParams} address
 */
function firstDraft(address) {
  const wanted = address.get("draw") || recall("mode", "");
  const mode = MODES.find((mode) => mode === wanted) ?? "sokoban";
  return (
    draftIn(address) ?? draftIn(new URLSearchParams(recall(`draft:${mode}`, ""))) ?? fresh(mode)
  );
}

/** @param {Visit} visit */
export function showEditor({ address, signal, show }) {
  const [view, status] = [new BoardView(), new Status()];
  const drafts = [firstDraft(address)];
  const { mode } = drafts[0];
  let at = 0;
  let looking = new AbortController();
  const draft = () => drafts[at];

  /** @param {number} index */
  function goTo(index) {
    at = Math.max(0, Math.min(index, drafts.length - 1));
    update();
  }

  /** @param {Draft} next */
  function change(next) {
    drafts.splice(at + 1, Infinity, next);
    goTo(at + 1);
  }

  function update() {
    const board = boardOf(draft());
    const fault = faultOf(mode, board);
    view.show(board);
    view.showFaults(fault?.cells ?? []);
    pen.showCursor();
    for (const part of steppers) part.update();
    enable(undo, at > 0);
    enable(redo, at + 1 < drafts.length);
    keepInAddress(draftFields(draft()));
    remember(`draft:${mode}`, addressOf(draftFields(draft())).slice(1));

    looking.abort();
    looking = new AbortController();
    const detail = tools.chosen().guide;
    if (fault) status.show({ tone: fault.cells ? "bad" : "warn", text: fault.text, detail });
    else invite(view, status, puzzleOf(draft()), detail, looking.signal);
  }

  const tools = palette(TOOLS[mode], update);
  /** @type {(cells: Cell[], isNew: boolean) => void} */
  const draw = (cells, isNew) => {
    if (!isNew) at--;
    change(tools.chosen().stroke(draft(), cells));
  };
  const pen = handlePen(view, { size: () => sizeOf(draft()), draw }, signal);
  const steppers = mode === "huarong" ? [] : [stepper(0, draft, change), stepper(1, draft, change)];
  const [back, on] = [() => goTo(at - 1), () => goTo(at + 1)];
  const [undo, redo] = [
    iconButton("undo", words.undo, back, "Z"),
    iconButton("redo", words.redo, on, "Y"),
  ];
  onKeys(
    { ...tools.keys, z: back, "ctrl+z": back, y: on, "ctrl+y": on, enter: () => status.act() },
    signal,
  );
  signal.addEventListener("abort", () => looking.abort());

  const home = iconButton("puzzles", words.puzzles, () => go(libraryAddress()));
  const clear = button(words.clear, () => change(fresh(mode, sizeOf(draft()))), { icon: "erase" });
  const card = h("section", "card group", ...steppers.map((it) => it.element), clear);
  const screen = h(
    "main",
    "screen editor",
    h("header", {}, home, h("div", "titles", h("h1", {}, words.heading)), undo, redo),
    modeTabs(mode),
    view.stage,
    h("div", "dock", tools.element, status.element),
    h("div", "side", card, keyGuide(words.editorKeys(TOOLS[mode].length)), settings()),
  );
  remember("mode", mode);
  show(words.draw, screen);
  update();
}

/**
 * Offers to play a draft, and says whether it can be solved if that is soon found out.
 * @param {BoardView} view
 * @param {Status} status
 * @param {Puzzle} puzzle
 * @param {string} detail
 * @param {AbortSignal} signal
 */
function invite(view, status, puzzle, detail, signal) {
  const act = () =>
    go(addressOf({ ...puzzleFields({ puzzle, title: words.untitled }), moves: "" }));
  const action = { label: words.playIt, act };
  status.show({ tone: "hint", text: words.ready, detail, action });
  /** @param {SearchEvent} news */
  const listen = (news) => {
    if (news.event === "solved")
      status.show({ tone: "good", text: words.canBeSolved, detail, action });
    if (news.event !== "unsolvable") return;
    view.showFaults(news.loss?.cells ?? []);
    const cause = news.loss ? LOSSES[news.loss.kind] : words.goalOutOfReach;
    status.show({ tone: "bad", text: words.neverSolvable, detail: cause, action });
  };
  /** @param {Error} error */
  const fail = ({ message }) =>
    signal.aborted || status.show({ tone: "warn", text: message, action });
  setTimeout(() => search({ puzzle, milliseconds: LOOK_MS }, signal, listen).catch(fail), REST_MS);
}
