// `src/page/` has the other side of most of these.

type Kind = "sokoban" | "klotski";

/** A board as XSB, or as `.klo` with no title. */
interface Puzzle {
  kind: Kind;
  text: string;
}

/** A level as the solver has read it. It has a text, or else a source. */
interface ReadLevel {
  kind: Kind;
  title: string | null;
  text?: string;
  /** The board of an invalid level, as it was written. */
  source?: string;
  error?: Translations | string;
  /** Its author, comments and solutions, as its file has them. */
  notes?: string;
  solutions?: string[];
}

interface ReadCollection {
  name: string;
  notes?: string;
  puzzles: ReadLevel[];
}

type BoardOrError = { board?: Board; error?: Translations | string };

interface ExportedLevel {
  puzzle: Puzzle;
  title: string | null;
  notes?: string;
  moves?: string;
}

interface ExportRequest {
  format: "text" | "collection" | "gif" | "html";
  levels: ExportedLevel[];
  /** About the collection that they are from. */
  notes?: string;
}

// Browsers keep the next four, so a later release has to read them as they are.

interface Level extends ReadLevel {
  id: string;
  /** Its board, if it has been drawn or changed in the editor, and the time of that. */
  draft?: Draft;
  drawn?: number;
}

interface Collection extends ReadCollection {
  id: string;
  /** Whether it is in the store, and so can be changed. */
  isOwn: boolean;
  /** When it was stored. */
  added: number;
  puzzles: Level[];
}

interface SavedLine {
  moves: string;
  /** How many steps at the end have been taken back, and can be redone. */
  undone?: number;
  /** How many steps each gesture made. */
  gestures?: number[];
}

/** The game in progress on one board. */
interface SavedGame extends SavedLine {
  /** Games that were left for another, the latest first. */
  earlier: SavedLine[];
  /** The player's shortest in each metric. */
  solutions: string[];
}

/** Asks for the rest of a solution. */
interface Question {
  puzzle: Puzzle;
  moves?: string;
  shortest?: Metric;
  milliseconds?: number;
}

interface NewPuzzle {
  kind: "sokoban" | "huarong" | "rush" | "tiles";
  difficulty: "easy" | "medium" | "hard" | "expert";
  seed: number;
}

interface SearchProgress {
  expanded: number;
  lowerBound: number | null;
  best: number | null;
}

interface SearchLimit {
  verdict: Translations | string;
  solution: string | null;
  lowerBound: number;
}

interface Loss {
  verdict: Translations;
  cause: Translations;
  /** The cells that `cause` speaks of. */
  faults: Cell[];
}

/** The numbers count moves. */
interface TurningPoint {
  verdict: Translations;
  /** Which move lost the level, unless it was lost from its start or nothing is known. */
  finding: Translations | null;
  solvableAfter: number | null;
  lostAfter: number | null;
}

type SearchEvent =
  | { event: "started"; id: number }
  | ({ event: "progress" } & SearchProgress)
  | { event: "solved"; solution: string }
  | ({ event: "generated"; solution: string } & Puzzle)
  | ({ event: "unsolvable" } & Loss)
  | ({ event: "limit" } & SearchLimit)
  | ({ event: "turningPoint" } & TurningPoint)
  | { event: "refused"; cause: Translations };

/** What `solver.js` exports, with a server and without one. */
interface Solver {
  call(name: string, body?: Blob | string, signal?: AbortSignal): Promise<Response>;
  /** Tells of a search as it goes, and ends with it. `signal` ends both without a word. */
  search(
    question: Question | { generate: NewPuzzle },
    signal: AbortSignal,
    listen: (event: SearchEvent) => void,
  ): Promise<void>;
  /** Has a search hand in its best. */
  stop(id: number): Promise<unknown>;
}

/** The time for which one screen is shown. */
interface Visit {
  address: URLSearchParams;
  /** Tells that it is over. */
  signal: AbortSignal;
  show: (title: string, screen: HTMLElement) => void;
}

/** Where a level stands. `level` counts from 1. */
interface Home {
  collection: Collection;
  level: number;
}

/** A puzzle that has been opened. */
interface Opened {
  puzzle: Puzzle;
  board: Board;
  title: string;
  /** If it is of a collection that is at hand. */
  home?: Home;
}

/** What the page has to say. */
interface Notice {
  text: string;
  detail?: string;
  tone?: "good" | "bad" | "warn" | "hint" | "busy";
  action?: { label: string; act: () => void };
}

type Mode = "sokoban" | "huarong" | "rush" | "blocks";

/** A board that is being drawn, as grids of one size. It need not be a puzzle yet. */
interface Draft {
  mode: Mode;
  /** As a board has it. */
  ground: string[];
  /** A piece's label, or `@` and `$`, and `.` for none. */
  pieces: string[];
  /** The same, for where free blocks have to go. */
  goals: string[];
  /** The values of `Rule:` lines. */
  rules: string[];
}
