// What survives a reload. Each puzzle has a key to itself, so that no tab ever writes another's.
// Every later release must open every version: add one, and convert the older here.

import type { Kind, Sheet } from "./protocol";
import { emptySheet, isSame } from "./sheet";

const VERSION = 2;
const PREFIX = "quandary.puzzle.";
/** In session storage, which is one tab's. */
const OPEN = "quandary.open.";
const VERSION_1 = "quandary";
/** The record of version 1 as it was when its sheets were last copied. */
const COPIED = "quandary.copied";

export interface Kept {
  id: string;
  sheet: Sheet;
  /** What the reader had to say about the puzzle, until it is changed. */
  notes: string[];
  /** Whether the user typed, pasted or changed it. */
  isOwn: boolean;
  /** When it was last opened or changed. */
  time: number;
}

/** The puzzles that the browser refused. They last as long as the tab. */
const unsaved = new Map<string, Kept>();
/** Fires `change` after each attempt to store. */
export const saving = new EventTarget();
let hasAskedToPersist = false;

/** Storage throws when it is full or turned off, and so does damaged JSON. */
function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

function areTexts(texts: unknown): boolean {
  return Array.isArray(texts) && texts.every((text) => typeof text === "string");
}

function isSheet({ kind, columns, cells, rules, words, title }: Sheet): boolean {
  const isGrid = Number.isInteger(columns) && columns > 0 && cells.length > 0 && cells.length % columns === 0;
  return (
    ["sudoku", "crossword"].includes(kind) && isGrid && areTexts(cells) && areTexts([rules, words, title])
  );
}

export function newId(): string {
  return crypto.getRandomValues(new BigUint64Array(1)).join();
}

/** A record that is damaged, or from a later release, is passed over and left as it is. */
export function load(id: string): Kept | undefined {
  const stored = (): Kept | undefined => {
    const { version, sheet, notes, isOwn, time } = JSON.parse(localStorage.getItem(PREFIX + id) ?? "");
    const isSound = version === VERSION && isSheet(sheet) && areTexts(notes) && Number.isFinite(time);
    return isSound ? { id, sheet, notes, isOwn, time } : undefined;
  };
  return unsaved.get(id) ?? attempt(stored);
}

/** The latest first. */
export function loadAll(): Kept[] {
  const keys = (attempt(() => Object.keys(localStorage)) ?? []).filter((key) => key.startsWith(PREFIX));
  const ids = new Set([...keys.map((key) => key.slice(PREFIX.length)), ...unsaved.keys()]);
  return [...ids].flatMap((id) => load(id) ?? []).sort((one, other) => other.time - one.time);
}

export function save(kept: Kept): void {
  unsaved.set(kept.id, kept);
  flush();
  if (!kept.isOwn || hasAskedToPersist) return;
  hasAskedToPersist = true;
  navigator.storage?.persist?.().catch(console.warn);
}

export function remove(id: string): void {
  unsaved.delete(id);
  attempt(() => localStorage.removeItem(PREFIX + id));
  flush();
}

/** Those that were refused before are tried again, since there may be room by now. */
function flush(): void {
  for (const { id, ...record } of unsaved.values()) {
    attempt(() => {
      localStorage.setItem(PREFIX + id, JSON.stringify({ version: VERSION, ...record }));
      unsaved.delete(id);
    });
  }
  saving.dispatchEvent(new Event("change"));
}

export function isSaved(id: string): boolean {
  return !unsaved.has(id);
}

export function areAllSaved(): boolean {
  return unsaved.size === 0;
}

/** The puzzle that this tab had open. */
export function loadOpen(kind: Kind): Kept | undefined {
  return load(attempt(() => sessionStorage.getItem(OPEN + kind)) ?? "");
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
  const known = [...sheetsOfVersion1(copied), ...loadAll().map(({ sheet }) => sheet)];
  for (const sheet of sheetsOfVersion1(text)) {
    if (known.some((other) => isSame(sheet, other))) continue;
    save({ id: newId(), sheet, notes: [], isOwn: true, time: Date.now() });
  }
  if (areAllSaved()) attempt(() => localStorage.setItem(COPIED, text));
}
