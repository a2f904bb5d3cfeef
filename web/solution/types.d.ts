type Status = "solved" | "valid" | "unsolvable" | "limit" | "invalid" | "rejected" | "missing";

/** One result of a run. `src/render/page/solution.rs` has the other side. */
interface Result {
  number: number;
  title: string;
  file: string | null;
  status: Status;
  /** Of the solution, in the puzzle's usual metric. */
  length: [number, Metric] | null;
  /** The metric in which it is proved shortest. */
  optimal: Metric | "slides" | null;
  /** In English. */
  verdict: string;
  /** Whether `moves` is only the next move of the solution. */
  isHint: boolean;
  /** Whether `board` is the position after some moves that were played. */
  isRest: boolean;
  /** Proved by a search that gave up. */
  lowerBound: [number, Metric | "slides"] | null;
  /** The part of the verdict that gives a cause or a note. */
  message: string | null;
  assumed: string[];
  loss: Loss | null;
  board: Board | null;
  moves: string;
}
