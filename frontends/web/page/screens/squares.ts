// Setting the blocks and the letters of a crossword's grid.

import { Cursor, letterPad, lettersOf } from "../board/lettering";
import type { Draft } from "../keeping/draft";
import { BLOCK } from "../solver/protocol";
import type { Entry } from "./entry";

export class Squares {
  readonly cursor: Cursor;
  readonly letters = letterPad((letter) => this.type(letter));
  /** Whether a tap sets a block. */
  setsBlocks = true;
  /** The cells that get a block along with one. */
  partners = (_place: number): number[] => [];

  constructor(
    readonly draft: Draft,
    readonly entry: Entry,
  ) {
    this.cursor = new Cursor(entry.board, () => entry.show());
    entry.board.onTap = (isAgain) => (this.setsBlocks ? this.type(BLOCK) : isAgain && this.cursor.turn());
  }

  type(key: string): void {
    const [{ draft, entry }, { cells, rules }, [letter = ""]] = [this, this.draft.sheet, lettersOf(key)];
    if (rules || !entry.board.hasSelection) return;
    const write = (place: number, symbol: string): void => {
      const places = symbol === BLOCK || cells[place] === BLOCK ? [place, ...this.partners(place)] : [place];
      const marks = places.map((own) => ({
        place: own,
        symbol: own === place || symbol === BLOCK ? symbol : "",
      }));
      // A block that goes takes only blocks with it.
      entry.act(() =>
        draft.write(marks.filter((own) => own.symbol || own.place === place || cells[own.place] === BLOCK)),
      );
    };
    const { selected } = entry.board;
    if ([BLOCK, " ", "."].includes(key)) write(selected, cells[selected] === BLOCK ? "" : BLOCK);
    else if (letter || !key) this.cursor.type(letter, cells, (place) => write(place, letter));
  }
}
