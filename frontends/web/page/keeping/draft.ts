// The puzzle of each kind that is open in this tab, with its history. Whatever it replaces stays in storage.

import type { Mark, Sheet } from "../solver/protocol";
import { cleared, emptySheet, isBlank, isSame, losesWork, written } from "./sheet";
import { askToPersist, newId } from "./shelf";
import { type Kept, loadOpen, migrate, puzzles, saveOpen } from "./storage";

const MOST_UNDONE = 500;
/** How many samples, links and new puzzles stay that the user never changed. Their own all stay. */
export const MOST_UNTOUCHED = 20;

export class Draft {
  #kept: Kept;
  #history: Kept[] = [];
  #undone: Kept[] = [];
  #run?: string;

  constructor(empty: Sheet) {
    const stored = loadOpen(empty.kind) ?? puzzles.loadAll().find(({ sheet }) => sheet.kind === empty.kind);
    this.#kept = stored ?? { id: newId(), sheet: empty, notes: [], isOwn: false, time: 0 };
    if (stored) saveOpen(stored);
  }

  get sheet(): Sheet {
    return this.#kept.sheet;
  }

  get notes(): string[] {
    return this.#kept.notes;
  }

  get canUndo(): boolean {
    return this.#history.length > 0;
  }

  get canRedo(): boolean {
    return this.#undone.length > 0;
  }

  /** Edits the puzzle. Changes that follow each other in one `run`, such as typing words, are undone together. */
  change(part: Partial<Sheet>, run?: string): void {
    const sheet = { ...this.sheet, ...part };
    if (isSame(sheet, this.sheet)) return;
    this.#remember(run);
    this.#edit({ ...this.#kept, sheet, notes: [], isOwn: true });
  }

  write(marks: Mark[]): void {
    if (marks.every(({ place, symbol }) => this.sheet.cells[place] === symbol)) return;
    this.change({ cells: written(this.sheet.cells, marks), isEdited: true });
  }

  /** Opens another puzzle. One that is stored already is not stored twice. */
  replace({ sheet, notes = [], isOwn = false }: { sheet: Sheet } & Partial<Kept>): void {
    if (!isSame(sheet, this.sheet)) this.#remember();
    const twin = puzzles.loadAll().find((kept) => isSame(kept.sheet, sheet));
    this.#take({ id: twin?.id ?? newId(), sheet, notes, isOwn: isOwn || !!twin?.isOwn, time: 0 });
    this.#prune();
  }

  clear(): void {
    this.replace({ sheet: cleared(this.sheet) });
  }

  undo(): void {
    this.#travel(this.#history, this.#undone);
  }

  redo(): void {
    this.#travel(this.#undone, this.#history);
  }

  /** Deletes a stored puzzle, and closes it if it is the open one. */
  delete(id: string): void {
    puzzles.remove(id);
    if (id === this.#kept.id) this.clear();
  }

  #travel(from: Kept[], to: Kept[]): void {
    const next = from.pop();
    this.#run = undefined;
    if (!next) return;
    to.push(this.#kept);
    if (next.id !== this.#kept.id && isStored(next)) this.#take(next);
    else this.#edit(next);
  }

  #remember(run?: string): void {
    this.#undone = [];
    if (!run || run !== this.#run) this.#history = [...this.#history.slice(1 - MOST_UNDONE), this.#kept];
    this.#run = run;
  }

  /** Writes over the open puzzle, unless that would lose work, whether this tab's or another's. */
  #edit(next: Kept): void {
    const isSafe = isStored(this.#kept) && !losesWork(this.sheet, next.sheet);
    this.#take({ ...next, id: isSafe ? this.#kept.id : newId() });
  }

  #take(next: Kept): void {
    this.#kept = { ...next, time: Math.max(Date.now(), this.#kept.time + 1) };
    puzzles.save(this.#kept);
    saveOpen(this.#kept);
    if (next.isOwn) askToPersist();
  }

  /** An empty sheet is stored only so that a reload shows it. */
  #prune(): void {
    const all = puzzles.loadAll();
    const blanks = all.filter(({ sheet }) => sheet.kind === this.sheet.kind && isBlank(sheet));
    const untouched = all.filter(({ sheet, isOwn }) => !isOwn && !isBlank(sheet));
    for (const { id } of [...blanks, ...untouched.slice(MOST_UNTOUCHED)])
      if (id !== this.#kept.id) puzzles.remove(id);
  }
}

/** Whether the puzzle is in storage as it was left. Another tab may have changed or deleted it. */
function isStored({ id, sheet }: Kept): boolean {
  const stored = puzzles.load(id);
  return stored !== undefined && isSame(stored.sheet, sheet);
}

/** The stored puzzles that hold anything, the latest first. */
export function recentPuzzles(): Kept[] {
  migrate();
  return puzzles.loadAll().filter(({ sheet }) => !isBlank(sheet));
}

migrate();
export const drafts = {
  sudoku: new Draft(emptySheet("sudoku", 9, 9)),
  crossword: new Draft(emptySheet("crossword", 7, 7)),
  fill: new Draft(emptySheet("fill", 15, 15)),
};

/** A codeword has no editor, and is only played. */
export function draftOf({ kind }: Sheet): Draft {
  return drafts[kind === "codeword" ? "crossword" : kind];
}
