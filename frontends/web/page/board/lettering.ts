// Typing along a crossword's words, and the pad of letters for it.

import { button, element } from "../dom";
import type { Slot } from "../solver/protocol";
import type { Board } from "./board";

const LETTER = /[\p{L}\p{N}]\p{M}*/gu;

/** A text's letters in upper case, except those that would then take two cells. */
export function lettersOf(text: string): string[] {
  const capital = (letter: string) =>
    letter.toUpperCase().length === letter.length ? letter.toUpperCase() : letter;
  return (text.normalize().match(LETTER) ?? []).map(capital);
}

export function slotName({ number, isDown }: Slot): string {
  return `${number} ${isDown ? "down" : "across"}`;
}

/** The word that the selected cell is in. Arrow keys set its direction, and Enter or a second tap turns it. */
export class Cursor {
  slots: Slot[] = [];
  #isDown = false;

  constructor(
    readonly board: Board,
    readonly redraw: () => void,
  ) {
    board.onSelect = redraw;
    board.onTap = (isAgain) => isAgain && this.turn();
    board.root.addEventListener("keydown", ({ key }) => {
      if (key === "Enter") this.turn();
      if (key.startsWith("Arrow")) this.turn(key === "ArrowDown" || key === "ArrowUp");
    });
  }

  get slot(): Slot | undefined {
    const own = this.slots.filter(
      ({ cells }) => this.board.hasSelection && cells.includes(this.board.selected),
    );
    return own.find(({ isDown }) => isDown === this.#isDown) ?? own[0];
  }

  turn(isDown = !this.slot?.isDown): void {
    this.#isDown = isDown;
    this.redraw();
  }

  /** Goes to the next cell of the word, or with -1 to the one before. */
  move(by: number): void {
    const { cells = [], isDown = false } = this.slot ?? {};
    const next = cells[cells.indexOf(this.board.selected) + by];
    if (next === undefined) return;
    this.#isDown = isDown;
    this.board.select(next, !document.activeElement?.closest(".pad"));
    this.board.reveal(next);
  }

  /** Types a letter and goes on. An empty one erases, and on an empty cell it first goes back. */
  type(letter: string, cells: string[], write: (place: number) => void): void {
    if (!this.board.hasSelection) return;
    if (!letter && !cells[this.board.selected]) this.move(-1);
    write(this.board.selected);
    if (letter) this.move(1);
  }
}

/** `update` takes a text whose letters the pad must have, beside A to Z. */
export function letterPad(type: (letter: string) => void): { pad: HTMLElement; update(text: string): void } {
  const pad = element("div", { class: "pad letters", role: "group", "aria-label": "Letter pad" });
  const update = (text: string): void => {
    const keys = [...new Set([...lettersOf(text), ..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"])].sort();
    if (pad.dataset.keys === keys.join()) return;
    pad.dataset.keys = keys.join();
    pad.replaceChildren(
      ...keys.map((key) => button(key, () => type(key), "key")),
      button("Erase", () => type(""), "key", "erase"),
    );
  };
  update("");
  return { pad, update };
}
