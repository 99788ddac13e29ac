// The stored puzzles that were entered, set or filled.
// Every later release must open every version: add one, and convert the older here.

import type { Kind, Sheet } from "../solver/protocol";
import { emptySheet, isSame, isSheet } from "./sheet";
import { areAllSaved, areTexts, askToPersist, attempt, newId, Shelf, type Stored } from "./shelf";

/** In session storage, which is one tab's. */
const OPEN = "quandary.open.";
const VERSION_1 = "quandary";
/** The record of version 1 as it was when its sheets were last copied. */
const COPIED = "quandary.copied";

export interface Kept extends Stored {
  sheet: Sheet;
  /** What the reader had to say about the puzzle, until it is changed. */
  notes: string[];
  /** Whether the user typed, pasted or changed it. */
  isOwn: boolean;
}

export const puzzles = new Shelf<Kept>(
  "quandary.puzzle.",
  2,
  ({ sheet, notes }) => isSheet(sheet) && areTexts(notes),
);

/** The puzzle that this tab had open. */
export function loadOpen(kind: Kind): Kept | undefined {
  return puzzles.load(attempt(() => sessionStorage.getItem(OPEN + kind)) ?? "");
}

export function saveOpen({ id, sheet }: Kept): void {
  attempt(() => sessionStorage.setItem(OPEN + sheet.kind, id));
}

function sheetsOfVersion1(text?: string | null): Sheet[] {
  const record = attempt(() => JSON.parse(text ?? ""));
  if (record?.version !== 1) return [];
  const sheets = [record.sudoku, record.crossword].map((old) => ({ ...emptySheet("sudoku", 0, 0), ...old }));
  return sheets.filter((sheet) => attempt(() => isSheet(sheet)));
}

/** Copies what is new in the record of version 1. That stays, since a tab of its release may still use it. */
export function migrate(): void {
  const [text, copied] = [VERSION_1, COPIED].map((key) => attempt(() => localStorage.getItem(key)));
  if (!text || text === copied) return;
  const known = [...sheetsOfVersion1(copied), ...puzzles.loadAll().map(({ sheet }) => sheet)];
  for (const sheet of sheetsOfVersion1(text)) {
    if (known.some((other) => isSame(sheet, other))) continue;
    puzzles.save({ id: newId(), sheet, notes: [], isOwn: true, time: Date.now() });
  }
  askToPersist();
  if (areAllSaved()) attempt(() => localStorage.setItem(COPIED, text));
}
