// Making and comparing sheets.

import { BLOCK, type Kind, type Sheet } from "./protocol";

export const SUDOKU_SIDES = [4, 6, 9, 12, 16];

export function emptySheet(kind: Kind, rows: number, columns: number): Sheet {
  const cells = Array(rows * columns).fill("");
  return { kind, columns, cells, rules: "", words: "", title: "", isEdited: false, ignoresUnread: false };
}

/** An empty sheet of the same size, unless only a variant has that size. */
export function cleared({ kind, columns, cells }: Sheet): Sheet {
  const isOffered = kind === "crossword" || SUDOKU_SIDES.includes(columns);
  return isOffered ? emptySheet(kind, cells.length / columns, columns) : emptySheet(kind, 9, 9);
}

/** The sheet with its grid cut or extended at the right and the bottom. */
export function resized(sheet: Sheet, rows: number, columns: number): Sheet {
  const cell = (_: unknown, place: number): string => {
    const [row, column] = [Math.floor(place / columns), place % columns];
    return (column < sheet.columns && sheet.cells[row * sheet.columns + column]) || "";
  };
  return { ...sheet, columns, cells: Array.from({ length: rows * columns }, cell) };
}

export function isSame(one: Sheet, other: Sheet): boolean {
  const fields = Object.keys(one);
  return JSON.stringify(one, fields) === JSON.stringify(other, fields);
}

export function isBlank({ cells, rules, words }: Sheet): boolean {
  return !rules && !words.trim() && !cells.some(Boolean);
}

export function givens({ cells }: Sheet): number {
  return cells.filter((text) => text && text !== BLOCK).length;
}

export function wordsOf({ words }: Sheet): string[] {
  return words.split(/[\s,;]+/).filter(Boolean);
}

/** Whether a change takes away more than a correction does: one cell, or two words that become one. */
export function losesWork(before: Sheet, after: Sheet): boolean {
  const { cells } = resized(after, before.cells.length / before.columns, before.columns);
  const lostCells = before.cells.filter((text, place) => text && text !== cells[place]);
  const words = new Set(wordsOf(after));
  const lostWords = wordsOf(before).filter((word) => !words.has(word));
  return before.rules !== after.rules || lostCells.length > 1 || lostWords.length > 2;
}
