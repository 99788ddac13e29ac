// The menus for a grid's size.

import { choice } from "../dom";
import type { Draft } from "../keeping/draft";
import { emptySheet, losesWork, resized, SUDOKU_SIDES } from "../keeping/sheet";
import type { Sheet } from "../solver/protocol";

const SIDES = Array.from({ length: 24 }, (_, index) => index + 2);

export interface Sizes {
  fields: HTMLElement[];
  update(): void;
}

type Act = (change: () => void) => unknown;

function offer(
  select: HTMLSelectElement,
  sides: number[],
  side: number,
  name: (side: number) => string,
): void {
  if (select.value === String(side)) return;
  select.replaceChildren(...[...new Set([...sides, side])].map((own) => new Option(name(own), String(own))));
  select.value = String(side);
}

export function sudokuSizes(draft: Draft, act: Act): Sizes {
  /** What was on the board when the user left each size. */
  const left = new Map<number, Sheet>();
  const resize = (side: number): void => {
    left.set(draft.sheet.columns, draft.sheet);
    draft.replace({ sheet: left.get(side) ?? emptySheet("sudoku", side, side) });
  };
  const { select, field } = choice("Size", [], (side) => act(() => resize(+side)));
  return {
    fields: [field],
    update: () => offer(select, SUDOKU_SIDES, draft.sheet.columns, (side) => `${side} × ${side}`),
  };
}

export function crosswordSizes(draft: Draft, act: Act): Sizes {
  let resizing: { whole: Sheet; result: Sheet } | undefined;
  const rowCount = () => draft.sheet.cells.length / draft.sheet.columns;
  const rows = choice("Rows", [], (count) => act(() => resize(+count, draft.sheet.columns)));
  const columns = choice("Columns", [], (count) => act(() => resize(rowCount(), +count)));

  /** One change of size after another starts from the same grid, so going back restores what was cut off. */
  function resize(height: number, width: number): void {
    const whole = resizing?.result === draft.sheet ? resizing.whole : draft.sheet;
    const sheet = resized(whole, height, width);
    if (losesWork(whole, sheet) || losesWork(whole, draft.sheet)) draft.replace({ sheet });
    else draft.change(sheet);
    resizing = { whole, result: draft.sheet };
  }

  function update(): void {
    offer(rows.select, SIDES, rowCount(), String);
    offer(columns.select, SIDES, draft.sheet.columns, String);
    rows.select.disabled = columns.select.disabled = draft.sheet.rules !== "";
  }

  return { fields: [rows.field, columns.field], update };
}
