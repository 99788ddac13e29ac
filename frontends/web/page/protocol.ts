// The shapes that cross between the page and the Rust side in `src/`.

export type Kind = "sudoku" | "crossword";

export const BLOCK = "#";

/** A puzzle as it is edited. It is also stored, so a change here needs a new version in `storage.ts`. */
export interface Sheet {
  kind: Kind;
  columns: number;
  /** In reading order: a symbol, `BLOCK`, or nothing. */
  cells: string[];
  /** What cells cannot say, as text that only the Rust side reads. */
  rules: string;
  words: string;
  title: string;
  /** Whether the user has changed a cell, so that a solution which came with the puzzle may no longer fit. */
  isEdited: boolean;
  /** Whether the user has affirmed that what was not read adds no rule. */
  ignoresUnread: boolean;
}

export interface Opened {
  sheet: Sheet;
  /** What the user should know about how it was read. */
  notes: string[];
}

export interface Review {
  regions: number[];
  symbols: string[];
  backdrop: string | null;
  rules: string | null;
  clashes: number[];
  broken: string[];
  obstacle: string | null;
  words: string;
  unread: string[];
  prose: string;
}

export interface Solution {
  cells: string[];
  text: string;
}

export interface Report {
  solutions: Solution[];
  complete: boolean;
  milliseconds: number;
  undos: number;
  reason: string | null;
  /** Whether a rule that was not read could change the verdict. There is none then. */
  isInDoubt: boolean;
  /** What the solution in the puzzle's file, or a further rule, means for the verdict. */
  finding: string | null;
}

export interface Explanation {
  clashes: number[];
  clues: string[];
  rules: string[];
}

export interface Frame {
  cells: string[];
  roles: string[];
  action: string | null;
  phrase: string | null;
  guesses: number;
  undos: number;
  solutions: number;
  reason: string | null;
}

export interface Calls {
  open(bytes: Uint8Array, expected?: Kind): Opened;
  generate(side: number, seed: number): Sheet;
  review(sheet: Sheet): Review;
  solve(sheet: Sheet, limit: number): Report;
  explain(sheet: Sheet): Explanation | null;
  watch(sheet: Sheet, preset: string): Frame;
  advance(steps: number): Frame;
}

export interface Request {
  id: number;
  name: keyof Calls;
  values: unknown[];
  /** For a new worker, if another has compiled it. */
  module?: WebAssembly.Module;
}

/** After a fatal error the worker is of no more use. */
export type Reply =
  | { module: WebAssembly.Module }
  | { id: number; result: unknown }
  | { id: number; error: string; isFatal: boolean };
