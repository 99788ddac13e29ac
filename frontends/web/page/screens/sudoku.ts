// Entering a Sudoku with the number pad or the keyboard.

import { NumberPad } from "../board/numbering";
import { working } from "../dialogs";
import { box, button, counted, header } from "../dom";
import { drafts } from "../keeping/draft";
import { givens } from "../keeping/sheet";
import { newSeed, solver } from "../solver/engine";
import { BLOCK, type Review } from "../solver/protocol";
import { Entry } from "./entry";
import { sudokuSizes } from "./sizes";

/** A pad that writes givens on an entry screen's board. */
export function padFor(entry: () => Entry): NumberPad {
  return new NumberPad((symbol) => {
    const [{ selected: place, hasSelection }, draft] = [entry().board, drafts.sudoku];
    if (hasSelection && draft.sheet.cells[place] !== BLOCK)
      entry().act(() => draft.write([{ place, symbol }]));
  });
}

export async function sudokuEntry(signal: AbortSignal): Promise<Node[]> {
  const draft = drafts.sudoku;
  const [pad, sizes] = [padFor(() => entry), sudokuSizes(draft, (change) => entry.act(change))];
  const type = (key: string): void => pad.type(key, draft.sheet.cells[entry.board.selected]);
  const entry: Entry = new Entry(draft, { label: "Sudoku", hint, type, update }, signal);

  function hint({ unread }: Review): string {
    const [count, isSure] = [givens(draft.sheet), unread.length === 0 || draft.sheet.ignoresUnread];
    if (count > 0) return `${counted(count, "clue")}${isSure ? ", and no clashes" : ""}.`;
    return "Tap a cell, then a number.";
  }

  function update(look?: Review): undefined {
    sizes.update();
    if (look) pad.show(look.symbols);
  }

  function generate(): void {
    const question = { family: "sudoku", side: draft.sheet.columns, seed: newSeed() } as const;
    const made = working("Making a puzzle…", () => solver.call("invent", question));
    made.then((sheet) => entry.act(() => draft.replace({ sheet })), entry.note.complain);
  }

  const tools = box("tools", entry.undo, ...entry.tools, button("New", generate, "tool", "make"));
  await entry.act();
  return [
    header("Sudoku", "#", entry.board.zoom, ...sizes.fields),
    entry.board.root,
    box("panel", entry.note.root, entry.unread, box("dock", tools, pad.root, entry.actions())),
  ];
}
