type Status = "solved" | "valid" | "unsolvable" | "limit" | "invalid" | "rejected" | "missing";

/** One result of a run. `src/report/shown.rs` has the other side. */
interface Result {
  number: number;
  title: Translations;
  file: Translations | null;
  status: Status;
  /** Of the solution, in the puzzle's usual metric. */
  length: [number, Metric] | null;
  verdict: Translations;
  /** What the verdict depends on. */
  notes: Translations[];
  /** Whether `moves` is only the next move of the solution. */
  isHint: boolean;
  /** Whether `board` is the position after some moves that were played. */
  isRest: boolean;
  /** The cells that show why a level is lost. */
  faults: Cell[];
  board: Board | null;
  moves: string;
}
