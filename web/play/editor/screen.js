// The screen on which a board is drawn.

import { addressOf, keepInAddress } from "../../shared/address.js";
import { enable, h } from "../../shared/dom.js";
import { cellsWith, shifted } from "../../shared/grid.js";
import { button, iconButton } from "../../shared/icons.js";
import { keyGuide, onKeys, undoKeys } from "../../shared/keys.js";
import { settings } from "../../shared/settings.js";
import { BoardView } from "../../shared/view.js";
import { causeOf, say, translated } from "../../shared/words.js";
import { draftFields, editorAddress, go, homeAddress, puzzleFields } from "../addresses.js";
import { readText } from "../calls.js";
import { levelAt, titleOf } from "../collections.js";
import { zoomButton } from "../controls.js";
import { addressOfKept, keep, onPaste } from "../library/import.js";
import { search } from "../solver.js";
import { Status } from "../status.js";
import { MY_LEVELS } from "../store/levels.js";
import { onStore } from "../store/records.js";
import { boardOf, marginOf, puzzleOf } from "./convert.js";
import { sizeOf } from "./draft.js";
import { Drawing, draftOfLevel } from "./drawing.js";
import { faultOf } from "./faults.js";
import { modeTabs, nameField, palette, ruleSwitch, stepper } from "./panels.js";
import { handlePen } from "./pen.js";
import { TOOLS } from "./tools.js";

/** How long a draft has to stay the same before it is searched, and how long the search may last. */
const SEARCH_DELAY_MS = 250;
const SEARCH_MS = 2000;
const KEY_GUIDE = ["tool", "cursor", "tap", "drag", "undo", "paste", "play-drawing"];

/** @param {Visit} visit */
export async function showEditor(visit) {
  const { signal, show } = visit;
  const drawing = await Drawing.open(visit);
  const [view, status, { mode }] = [new BoardView(), new Status(), drawing.draft];
  let searching = new AbortController();
  /** What the screen was last brought up to date with. */
  let shown = drawing.draft;

  function update() {
    shown = drawing.draft;
    const board = boardOf(shown);
    const fault = faultOf(shown, board);
    view.show(board);
    view.showFaults(fault?.cells ?? []);
    pen.showCursor();
    for (const part of [...options, zoom]) part.update();
    enable(undo, drawing.canStep(-1));
    enable(redo, drawing.canStep(1));

    searching.abort();
    searching = new AbortController();
    const detail = say(tools.chosen().guide);
    const text = fault && say(fault.id, fault.variables);
    if (text) status.show({ tone: fault.cells ? "bad" : "warn", text, detail });
    else offerToPlay(view, status, drawing, detail, searching.signal);
  }

  function followStore() {
    drawing.followStore();
    name.update();
    // The grids are there for a browser that does not have the level.
    keepInAddress({ ...draftFields(drawing.draft), drawing: drawing.level?.id });
    if (drawing.draft !== shown) update();
  }

  const tools = palette(TOOLS[mode], update);
  /** @param {Cell[]} cells */
  const stroked = (cells) => tools.chosen().stroke(drawing.draft, cells);
  /** @type {import("./pen.js").Canvas} */
  const canvas = {
    size: () => sizeOf(drawing.draft),
    preview: (cells) => view.show(boardOf(stroked(cells))),
    finish(cells) {
      const before = shown;
      if (cells.length > 0) drawing.change(stroked(cells));
      if (shown === before) update();
    },
  };
  const pen = handlePen(view, canvas, signal);
  const options = [
    ...(mode === "huarong" ? [] : [stepper(0, drawing), stepper(1, drawing)]),
    ...(mode === "blocks" ? ["rush-hour", "by-shape"].map((it) => ruleSwitch(it, drawing)) : []),
  ];
  const name = nameField(drawing);
  const zoom = zoomButton(view, () => cellsWith(drawing.draft.pieces, "@")[0], signal);
  const [back, on] = [() => drawing.step(-1), () => drawing.step(1)];
  const [undo, redo] = [
    iconButton("undo", say("undo"), back, "Z"),
    iconButton("redo", say("redo"), on, "Y"),
  ];
  onKeys({ ...tools.keys, ...undoKeys(back, on), enter: () => status.act() }, signal);
  onPaste((text) => openPasted(text, signal).catch((error) => status.complain(error)), signal);
  onStore("change", followStore, signal);
  signal.addEventListener("abort", () => searching.abort());

  const home = iconButton("puzzles", say("puzzles"), () => go(homeAddress(drawing.home)));
  const startAnother = () => go(addressOf({ draw: mode, new: "" }));
  const another = button(say("new-drawing"), startAnother, { icon: "plus" });
  const card = h("section", "card group", another, ...options.map((it) => it.element));
  const guide = keyGuide(
    KEY_GUIDE.map((it) => `key-${it}`),
    { tools: TOOLS[mode].length },
  );
  const screen = h(
    "main",
    "screen working editor",
    h("header", {}, home, name.element, zoom.element, undo, redo),
    modeTabs(mode),
    view.stage,
    h("div", "dock", status.element, tools.element),
    h("div", "side", card, guide, settings()),
  );
  show(say("draw"), screen);
  update();
  followStore();
}

/**
 * A pasted board becomes a new drawing. Anything else opens as it would from the list of levels.
 * @param {string} text
 * @param {AbortSignal} signal
 */
async function openPasted(text, signal) {
  const contents = await readText(text);
  const [first] = contents.puzzles;
  const isDrawable = await draftOfLevel({ ...first, id: "" }, signal);
  if (!isDrawable && contents.puzzles.every((it) => it.error)) {
    throw new Error(causeOf(first.error ?? ""));
  }
  const home = keep(contents);
  const isDrawing = isDrawable && home.collection.id === MY_LEVELS;
  go(isDrawing ? editorAddress(levelAt(home)) : addressOfKept(home));
}

/**
 * Offers to play a drawing, and says whether it can be solved if that is soon found out.
 * @param {BoardView} view
 * @param {Status} status
 * @param {Drawing} drawing
 * @param {string} detail
 * @param {AbortSignal} signal
 */
function offerToPlay(view, status, drawing, detail, signal) {
  const { draft } = drawing;
  const puzzle = puzzleOf(draft);
  const act = () => {
    const { home, level } = drawing;
    // A level that was only looked at keeps its own text, which its saved game goes by.
    const own = level?.text ? { kind: level.kind, text: level.text } : puzzle;
    go(
      addressOf(puzzleFields({ puzzle: own, title: home ? titleOf(home) : say("untitled"), home })),
    );
  };
  const action = { label: say("play-drawing"), act };
  status.show({ tone: "hint", text: say("ready"), detail, action });
  /** @param {SearchEvent} news */
  const listen = (news) => {
    if (news.event === "solved") {
      status.show({ tone: "good", text: say("can-be-solved"), detail, action });
    }
    if (news.event !== "unsolvable") return;
    view.showFaults(news.faults.map((cell) => shifted(cell, marginOf(draft))));
    // The solver's cause for sliding blocks advises pasting a goal, which here is drawn.
    const cause = puzzle.kind === "sokoban" ? translated(news.cause) : say("goal-out-of-reach");
    status.show({ tone: "bad", text: translated(news.verdict), detail: cause, action });
  };
  /** @param {Error} error */
  const fail = ({ message }) =>
    signal.aborted || status.show({ tone: "warn", text: message, action });
  const start = () => search({ puzzle, milliseconds: SEARCH_MS }, signal, listen).catch(fail);
  setTimeout(start, SEARCH_DELAY_MS);
}
