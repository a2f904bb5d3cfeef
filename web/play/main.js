// Shows the screen that the address asks for.

import { readAddress } from "../shared/address.js";
import { h } from "../shared/dom.js";
import { applySettings } from "../shared/settings.js";
import { addMessages, language, say } from "../shared/words.js";
import { go, homeAddress, puzzleIn } from "./addresses.js";
import { messageFiles } from "./calls.js";
import { openPuzzle } from "./collections.js";
import { showEditor } from "./editor/screen.js";
import { showGame } from "./game/screen.js";
import { showLibrary } from "./library/screen.js";
import { showSolution } from "./solution.js";
import { Status } from "./status.js";
import { onStore, openStore } from "./store/records.js";
import { inheritedRecords } from "./store/release-0.2.js";

const TOPICS = ["common", "moves", "playback", "library", "game", "editor", "titles"];

let leaving = new AbortController();

/** @param {Visit} visit */
async function showScreen(visit) {
  const { address, signal } = visit;
  if (address.has("draw")) return showEditor(visit);
  if (!address.has("level") && !puzzleIn(address)) return showLibrary(visit);
  const opened = await openPuzzle(visit);
  signal.throwIfAborted();
  return (address.has("solution") ? showSolution : showGame)(opened, visit);
}

/** @type {Visit["show"]} */
function replaceScreen(title, screen) {
  const [focused, before] = [document.activeElement?.id ?? "", document.querySelector("main")];
  document.title = `${title} · solve`;
  before?.remove();
  document.body.prepend(screen);
  if (before?.className !== screen.className) scrollTo(0, 0);
  document.getElementById(focused)?.focus({ preventScroll: true });
}

function follow() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  /** @type {Visit["show"]} */
  const show = (title, screen) => signal.aborted || replaceScreen(title, screen);
  showScreen({ address: readAddress(), signal, show }).catch((error) => {
    const status = new Status();
    const action = { label: say("puzzles"), act: () => go(homeAddress()) };
    status.show({ tone: "warn", text: say("cannot-open"), detail: error.message, action });
    show(say("cannot-open"), h("main", "failure", status.element));
  });
}

/** The warning stays from screen to screen, until it is closed. */
function warnOfUnsavedChanges() {
  const status = new Status();
  const action = { label: say("close"), act: () => status.hide() };
  document.body.append(h("aside", { className: "banner", role: "alert" }, status.element));
  onStore("failure", () => {
    status.show({ tone: "bad", text: say("not-kept"), detail: say("not-kept.detail"), action });
  });
}

const [messages] = await Promise.all([
  messageFiles(language, TOPICS),
  openStore(inheritedRecords()),
]);
addMessages(messages);
applySettings();
warnOfUnsavedChanges();
// The browser would scroll before a screen is drawn, so the list of levels does it itself.
history.scrollRestoration = "manual";
addEventListener("hashchange", follow);
follow();
