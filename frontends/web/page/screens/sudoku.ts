// Entering a Sudoku with the number pad or the keyboard.

import { box, button, choice, counted, dialog, element, header } from "../dom";
import { drafts } from "../draft";
import { solver } from "../engine";
import { BLOCK, type Review, type Sheet } from "../protocol";
import { emptySheet, givens, SUDOKU_SIDES } from "../sheet";
import { Entry } from "./entry";

export async function sudokuEntry(signal: AbortSignal) {
  const draft = drafts.sudoku;
  const pad = element("div", { class: "pad", role: "group", "aria-label": "Number pad" });
  const erase = button("Erase", () => put(""), "key", "erase");
  let symbols: string[] = [];

  /** What was on the board when the user left each size. */
  const left = new Map<number, Sheet>();

  const size = choice("Size", [], (side) => entry.act(() => resize(+side)));
  const entry = new Entry(draft, { label: "Sudoku", hint, type, update }, signal);

  function hint({ unread }: Review): string {
    const [count, isSure] = [givens(draft.sheet), unread.length === 0 || draft.sheet.ignoresUnread];
    if (count > 0) return `${counted(count, "clue")}${isSure ? ", and no clashes" : ""}.`;
    return "Tap a cell, then a number.";
  }

  function resize(side: number): void {
    left.set(draft.sheet.columns, draft.sheet);
    draft.replace({ sheet: left.get(side) ?? emptySheet("sudoku", side, side) });
  }

  function put(symbol: string) {
    const place = entry.board.selected;
    if (entry.board.hasSelection && draft.sheet.cells[place] !== BLOCK)
      entry.act(() => draft.setCell(place, symbol));
  }

  /** A key continues the cell's symbol if it can, so that 1 and then 2 make 12. */
  function type(key: string) {
    const find = (text: string) => symbols.find((symbol) => symbol.toLowerCase() === text.toLowerCase());
    const symbol = key && (find(draft.sheet.cells[entry.board.selected] + key) ?? find(key));
    if (symbol || ["", " ", ".", "0"].includes(key)) put(symbol ?? "");
  }

  function update(look?: Review) {
    const { columns } = draft.sheet;
    const sides = [...new Set([...SUDOKU_SIDES, columns])];
    size.select.replaceChildren(...sides.map((side) => new Option(`${side} × ${side}`, String(side))));
    size.select.value = String(columns);
    if (!look || look.symbols.join() === symbols.join()) return;
    symbols = look.symbols;
    pad.replaceChildren(...symbols.map((symbol) => button(symbol, () => put(symbol), "key")), erase);
    pad.style.setProperty(
      "--keys",
      String(Math.min(9, symbols.length < 6 ? 5 : Math.ceil((symbols.length + 1) / 2))),
    );
  }

  async function generate() {
    const [seed = 0] = crypto.getRandomValues(new Uint32Array(1));
    const cancel = button("Cancel", () => waiting.close());
    const waiting = dialog("Making a puzzle…", element("progress"), box("actions", cancel));
    waiting.addEventListener("close", () => solver.cancel(), { signal });
    const made = solver.call("generate", draft.sheet.columns, seed).finally(() => waiting.close());
    await made.then((sheet) => entry.act(() => draft.replace({ sheet })), entry.complain);
  }

  const tools = box("tools", ...entry.tools, button("New", generate, "tool", "make"));
  await entry.act();
  return [
    header("Sudoku", "#", size.field),
    entry.board.root,
    box("panel", entry.note, entry.unread, box("dock", tools, pad, entry.actions)),
  ];
}
