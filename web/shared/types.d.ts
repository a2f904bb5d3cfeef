/** `[x, y]` from the top left, or the way from one cell to another. */
type Cell = [number, number];
type Direction = "l" | "u" | "r" | "d";
type Metric = "pushes" | "moves" | "steps";

/** A start position and its rules. `src/report/board.rs` has the other side. */
interface Board {
  sokoban: boolean;
  /** Rows of `#` wall, `_` floor, `.` goal, `-` gate, and a space for the outside. */
  ground: string[];
  /** In Sokoban, the player and then the boxes. */
  pieces: Piece[];
  /** Of sliding blocks: where a piece has to go, and the pieces that would do. */
  goals: { cells: Cell[]; pieces: number[] }[];
  exit: Direction | null;
  rushHour: boolean;
  byShape: boolean;
  numbered: boolean;
}

interface Piece {
  cells: Cell[];
  label?: string;
  /** Its traditional name in Huarong Dao. */
  name?: string;
}

/** One piece goes by one cell, and may push another ahead of it. */
interface Step {
  piece: number;
  direction: Direction;
  pushed?: number;
  /** Whether it was made in one gesture with the step before, so that they are undone together. */
  joined?: boolean;
}

/** A message of the solver, in each language. */
type Translations = Record<"en" | "zh", string>;

/** What can be put into an element. Text always stays text. */
type Child = Node | string | false | null | undefined;
