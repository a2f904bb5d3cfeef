/** `"klotski"` is any board of sliding blocks: Huarong Dao, Rush Hour, numbered tiles. */
export type Kind = "sokoban" | "klotski";

/** A puzzle or a collection in any notation that the command reads, or the bytes of such a file. */
export type Text = string | Uint8Array;

/** A number, or a range such as `"20-40"`, `"50-"` or `"-10"`. */
export type Range = number | string;

export interface Limits {
  /** For each puzzle, in seconds or as `"500ms"`. By default ten minutes, and `0` is none. */
  timeLimit?: number | string;
  /** For each puzzle, in the units of `stats.work`. It ends a search at the same place on any machine. */
  workLimit?: number | string;
  /** The bytes that the call's worker may take, from 8 MiB to 4 GiB. */
  memoryLimit?: number;
  /** Ends the call at once. Its promise is rejected with the signal's reason. */
  signal?: AbortSignal;
}

/** How each kind of puzzle is read. */
export interface Notation {
  sokoban: {
    /** What the characters or numbers mean, such as `"gym-sokoban"` or `"wall=0,floor=1,…"`. */
    legend?: string;
  };
  klotski: {
    /** Where the pieces have to end, in place of the layout's own goal. */
    goal?: string;
    /** Where the blank of numbered tiles ends. */
    blank?: "first" | "last";
    /** For a board with no goal: the side of its exit. */
    exit?: "left" | "right" | "top" | "bottom";
    /** For a board with no goal: the piece that has to reach the exit. */
    red?: string;
  };
}

export interface Metric {
  sokoban: "pushes" | "moves";
  klotski: "moves" | "slides" | "steps";
}

type ExactAlgorithm = "bfs" | "bidirectional" | "astar" | "ida";

/** How each kind of puzzle is searched. */
export interface Search {
  sokoban: {
    /** Proves the solution shortest. Without it, any good solution comes as soon as it can. */
    optimal?: Metric["sokoban"];
    algorithm?: "auto" | "fess" | ExactAlgorithm;
  };
  klotski: {
    /** What is minimised: moves by default, and steps for numbered tiles. */
    metric?: Metric["klotski"];
    /** Any solution soon, in place of a shortest one. */
    quick?: boolean;
    /** Insists on a proof for numbered tiles of more than 16 cells. */
    optimal?: boolean;
    algorithm?: "auto" | ExactAlgorithm;
    patternPieces?: number;
    /** `"blank"` writes a solution of numbered tiles as the blank's directions. */
    movesAs?: "pieces" | "blank";
  };
}

export type ReadOptions<K extends Kind> = Limits &
  Notation[K] & {
    /** Of bytes that have no byte order mark, such as `"gbk"`. UTF-8 by default. */
    encoding?: string;
  };

export type SolveOptions<K extends Kind> = ReadOptions<K> &
  Search[K] & {
    /** Starts from the position that these moves reach. The result is the rest of the solution. */
    after?: string;
    seed?: number | bigint;
  };

export interface Level {
  /** Which puzzle of a collection, from 1. A text that has several needs it. */
  level?: number;
}

export type EvaluateOptions<K extends Kind> = Limits &
  Notation[K] & {
    /** What distances count. Moves by default. */
    metric?: Metric[K];
    /** Settles `solvable` and `safe` alone, which is far cheaper. */
    solvableOnly?: boolean;
  };

/** What each kind of new puzzle is to be like. */
export interface Shape {
  sokoban: {
    /** Width by height with the outer wall, as `"10x10"`. */
    size?: string;
    boxes?: Range;
    /** The length of a shortest solution. */
    pushes?: Range;
    /** Boards whose walls, and any goals, are kept. */
    room?: string;
    /** Writes `board` in another program's characters or numbers. */
    legend?: string;
  };
  klotski: {
    kind?: "huarong" | "rush-hour" | "tiles";
    /** Of numbered tiles, as `"4x4"`. */
    size?: string;
    /** The length of a shortest solution. */
    moves?: Range;
  };
}

/** There is no time limit by default. */
export type GenerateOptions<K extends Kind> = Limits &
  Shape[K] & {
    /** 1 by default. */
    count?: number;
    difficulty?: Range;
    /** From easy to hard. */
    rising?: boolean;
    /** The hardest that each puzzle's limit finds. */
    hardest?: boolean;
    /** The same options and seed give the same puzzles. 1 by default. */
    seed?: number | bigint;
  };

/** The lengths of a solution, which are `null` where there is none. */
export interface Figures {
  sokoban: {
    moves: number | null;
    pushes: number | null;
    box_changes: number | null;
    box_lines: number | null;
    pushing_sessions: number | null;
    player_lines: number | null;
  };
  klotski: {
    moves: number | null;
    slides: number | null;
    steps: number | null;
    /** The start rows, with the labels that `solution` uses. */
    board: string[] | null;
    /** Rows that show the pieces that have to reach a place. */
    goal: string[] | null;
  };
}

export interface Stats {
  algorithm: string | null;
  expanded: number;
  generated: number;
  seconds: number;
  peak_memory_bytes: number;
  table_entries: number;
  table_seconds: number;
  work: number;
}

/** The command's JSON result. Later versions may add keys. */
export type Result<K extends Kind = Kind> = Figures[K] & {
  schema: 1;
  /** A hash of the board, any given moves, and the options that change the answer. */
  id: string;
  file: null;
  level: number;
  title: string | null;
  /** `"unsolvable"` is proved. `"limit"` proves nothing. `"rejected"` is for given moves. */
  status: "solved" | "unsolvable" | "limit" | "invalid" | "rejected" | "missing";
  /** LURD, or `PIECE:PATH` items. At a limit, the best that was found. */
  solution: string | null;
  /** The metric in which `solution` is proved shortest. */
  optimal: Metric[K] | null;
  lower_bound: number | null;
  /** The cause of any status but `"solved"`, or a note. */
  message: string | null;
  stats: Stats;
  interrupted: boolean;
  version: string;
  seed: number;
  /** What the reader assumed where the text did not say. */
  assumed: string[];
  solution_number: number | null;
  solution_title: string | null;
};

/** It has these keys if there is a solution. */
export type Hint<K extends Kind = Kind> = Result<K> & {
  /** What to do next, in words. */
  hint?: string;
  /** The same as moves. */
  hint_moves?: string;
};

export type Generated<K extends Kind = Kind> = Result<K> & {
  difficulty: number;
  /** Rows of text, or with a numeric legend rows of numbers. */
  board: K extends "sokoban" ? string[] | number[][] : string[];
};

export interface Evaluation {
  schema: 1;
  status: "solved" | "unsolvable" | "limit" | "invalid";
  /** The length of a shortest solution. */
  distance: number | null;
  /** Every legal move, with the distance after it, or `null` where the position is then lost. */
  next: Record<string, number | null>;
  solvable: boolean | null;
  /** Every legal move, with whether a solution exists after it. */
  safe: Record<string, boolean>;
  message: string | null;
  assumed: string[];
}

/** Solves one puzzle. A board that cannot be read gives the status `"invalid"`. */
export const solve: <K extends Kind>(
  kind: K,
  text: Text,
  options?: SolveOptions<K> & Level,
) => Promise<Result<K>>;

/** Solves every puzzle of a collection, on all cores. The results are in its order. */
export const solveAll: <K extends Kind>(
  kind: K,
  text: Text,
  options?: SolveOptions<K>,
) => Promise<Result<K>[]>;

/** Says what to do next. Give all the moves so far as `after`, and following hints reaches the end. */
export const hint: <K extends Kind>(
  kind: K,
  text: Text,
  options?: SolveOptions<K> & Level,
) => Promise<Hint<K>>;

/** Replays a solution under the plain rules. The status is `"solved"`, or else `message` says why not. */
export const verify: <K extends Kind>(
  kind: K,
  text: Text,
  solution: string,
  options?: ReadOptions<K> & Level,
) => Promise<Result<K>>;

/**
 * Says how far a position is from solved, and what each move would do. Tables are kept from call to
 * call while the kind and the options stay the same. A list is much faster than a call for each.
 */
export const evaluate: <K extends Kind, Positions extends string | readonly string[]>(
  kind: K,
  positions: Positions,
  options?: EvaluateOptions<K>,
) => Promise<Positions extends string ? Evaluation : Evaluation[]>;

/**
 * Makes new puzzles, each with a shortest solution. If one cannot be made, the promise is rejected
 * with an error whose `results` are those before it.
 */
export const generate: <K extends Kind>(
  kind: K,
  options?: GenerateOptions<K>,
) => Promise<Generated<K>[]>;
