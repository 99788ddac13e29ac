// Making and comparing sheets.

import { BLOCK, type Kind, type Mark, type Sheet } from "../solver/protocol";
import { areTexts } from "./shelf";

export const SUDOKU_SIDES = [4, 6, 9, 12, 16];
const NAMES = { sudoku: "Sudoku", crossword: "Fill-in", codeword: "Codeword", fill: "Crossword" };

export function emptySheet(kind: Kind, rows: number, columns: number): Sheet {
  const cells = Array(rows * columns).fill("");
  return { kind, columns, cells, rules: "", words: "", title: "", isEdited: false, ignoresUnread: false };
}

/** Whether something from storage or a file is a sheet. It may throw if not. */
export function isSheet({ kind, columns, cells, rules, words, title, author = "" }: Sheet): boolean {
  const isGrid = Number.isInteger(columns) && columns > 0 && cells.length > 0 && cells.length % columns === 0;
  return kind in NAMES && isGrid && areTexts(cells) && areTexts([rules, words, title, author]);
}

export function nameOf({ kind, title, columns, cells }: Sheet): string {
  return title || `${NAMES[kind]} ${cells.length / columns} × ${columns}`;
}

/** The cells with some of them replaced. */
export function written(cells: string[], marks: Mark[]): string[] {
  const changed = [...cells];
  for (const { place, symbol } of marks) changed[place] = symbol;
  return changed;
}

export function cellName({ columns }: Sheet, place: number): string {
  return `r${Math.floor(place / columns) + 1}c${(place % columns) + 1}`;
}

/** An empty sheet of the same size, unless only a variant has that size. */
export function cleared({ kind, columns, cells }: Sheet): Sheet {
  const isOffered = kind !== "sudoku" || SUDOKU_SIDES.includes(columns);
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
  const fields = Object.keys({ ...one, ...other });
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

/** Whether a change takes away more than a correction does: one cell, one mark, or two words that become one. */
export function losesWork(before: Sheet, after: Sheet): boolean {
  const { cells } = resized(after, before.cells.length / before.columns, before.columns);
  const lostCells = before.cells.filter((text, place) => text && text !== cells[place]);
  const words = new Set(wordsOf(after));
  const lostWords = wordsOf(before).filter((word) => !words.has(word));
  const lines = new Set(after.rules.split("\n"));
  const lostLines = before.rules.split("\n").filter((line) => line && !lines.has(line));
  return lostLines.length > 1 || lostCells.length > 1 || lostWords.length > 2;
}
