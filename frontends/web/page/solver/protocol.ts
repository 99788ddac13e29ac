// The shapes that cross between the page and the Rust side in `src/`.

/** A `crossword` is a fill-in, and a `fill` is a constructor's grid. */
export type Kind = "sudoku" | "crossword" | "codeword" | "fill";

export const BLOCK = "#";

/** A puzzle as it is edited. It is also stored, so a change here needs a new version in `storage.ts`. */
export interface Sheet {
  kind: Kind;
  columns: number;
  /** In reading order: a symbol, `BLOCK`, or nothing. */
  cells: string[];
  /** What cells cannot say, as text that only the Rust side reads. */
  rules: string;
  /** A fill-in's words, or a fill's lines of `ENTRY: clue`. */
  words: string;
  title: string;
  author?: string;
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

export interface Slot {
  number: number;
  isDown: boolean;
  cells: number[];
}

export interface Review {
  regions: number[];
  symbols: string[];
  backdrop: string | null;
  rules: string | null;
  /** Each further rule in words. */
  about: string[];
  /** For each cell, the marks that are on it, in words. */
  labels: string[][];
  clashes: number[];
  broken: string[];
  obstacle: string | null;
  words: string[];
  slots: Slot[];
  /** A codeword's number for each cell. */
  codes: string[];
  /** How a fill's grid stands to the usual rules. */
  report: string;
  unread: string[];
  prose: string;
}

export interface Solution {
  cells: string[];
  text: string;
  /** A fill's scores, if its list has any. */
  assessment: {
    worst: number | null;
    mean: number | null;
    entries: { word: string; score: number | null }[];
  } | null;
}

/** What to change in a puzzle that has no solution, and where. */
interface Advice {
  advice: string[];
  suspects: number[];
}

export interface Report extends Advice {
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

export interface Explanation extends Advice {
  clashes: number[];
  clues: string[];
  rules: string[];
  /** Givens without which there is a solution, the likeliest first, each with what would make it unique. */
  typos: { place: number; meant: string[] }[];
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

/** A symbol in a cell, and what it is to a step. */
export interface Mark {
  place: number;
  symbol: string;
  part?: "" | "pattern" | "exception" | "removed" | "placed";
}

export interface Link {
  from: Mark;
  to: Mark;
  isStrong: boolean;
}

/** A step, or as much of one as a hint gives away. */
export interface Scene {
  text: string;
  technique: string;
  about: string;
  rating: string;
  known: Mark[];
  tinted: number[];
  marks: Mark[];
  links: Link[];
  place: Mark[];
  remove: Mark[];
}

/** What is known so far of a setter's draft. */
export interface Assessment {
  status?: "none" | "unique" | "multiple" | "unknown";
  marks?: Mark[];
  rating?: string;
  explanation?: Explanation;
}

export type Family = "sudoku" | "killer" | "jigsaw" | "fill-in" | "codeword";

interface About {
  sheet: Sheet;
}

/** For each cell, a symbol or nothing, or pencil marks. */
interface Played extends About {
  grid: (string | string[])[];
}

/** With no list, the built-in one. */
interface WithWords extends About {
  list?: File;
}

/** A `file` crosses as bytes beside the rest, and so does a reply that is a file. */
export interface Calls {
  openClassic(question: { file: Blob }): Opened | null;
  open(question: { file: Blob; expected?: Kind }): Opened;
  wordList(question: { file: Blob }): string | null;
  useWords(question: { file: File }): null;
  review(question: About): Review;
  solve(question: About & { limit: number }): Report;
  explain(question: WithWords): Explanation;
  watch(question: About & { preset: string }): Frame;
  advance(question: { steps: number }): Frame;
  invent(question: { family: Family; side: number; grade?: string; seed: number }): Sheet;
  exercise(question: { technique: string; seed: number }): { sheet: Sheet; scenes: Scene[] };
  mistakes(question: Played): number[];
  pencil(question: Played): Mark[];
  hint(question: Played): Scene[];
  step(question: About & { number: number }): { scene: Scene | null; count: number; solution: string[] };
  /** These two give the new `rules`. */
  draw(question: About & { heading: string; cells: number[] }): string;
  erase(question: About & { place: number }): string;
  assess(question: About): Assessment;
  fill(question: WithWords & { seed: number }): Report;
  /** Whether there are no others. */
  slotWords(question: WithWords & { slot: string; limit: number }): boolean;
  export(question: About & { form: string }): Blob;
  print(question: About & { file: Blob; boldAt: number }): Blob;
}

/** What a call reports on its way. The others report how many things they have tried, if anything. */
export type News<Name> = Name extends "assess"
  ? Assessment
  : Name extends "slotWords"
    ? { word: string; score: number | null }
    : number;

/** The first is small, and knows only classic Sudoku. */
export type ModuleName = "first" | "whole";

export interface Call {
  id: number;
  name: keyof Calls;
  question: { sheet?: Sheet; file?: Blob; list?: File; family?: Family };
}

export type Request = Call | { start: ModuleName; module: WebAssembly.Module };

/** After a fatal error the worker is of no more use. */
export type Reply = { id: number } & (
  | { news: unknown }
  | { result: unknown }
  | { error: string; isFatal: boolean }
);
