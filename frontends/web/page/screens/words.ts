// A fill-in's words while it is played: which are placed, and a tap to place one.

import { type Cursor, lettersOf } from "../board/lettering";
import { button, element } from "../dom";
import type { Mark, Review } from "../solver/protocol";

export class WordBank {
  readonly root = element("div", { class: "chips bank", role: "group", "aria-label": "Words" });
  #chips: { letters: string[]; chip: HTMLButtonElement }[];

  constructor(
    readonly look: Review,
    readonly cursor: Cursor,
    write: (entries: Mark[]) => void,
  ) {
    const place = (letters: string[]) =>
      write((cursor.slot?.cells ?? []).map((place, at) => ({ place, symbol: letters[at] ?? "" })));
    const words = look.words
      .map(lettersOf)
      .sort((a, b) => a.length - b.length || a.join().localeCompare(b.join()));
    this.#chips = words.map((letters) => ({
      letters,
      chip: button(letters.join(""), () => place(letters), "chip"),
    }));
    this.root.append(...this.#chips.map(({ chip }) => chip));
  }

  /** Only the words as long as the selected slot can be tapped, and those are brought into view. */
  show(cells: string[]): void {
    const placed = this.look.slots.map((slot) =>
      slot.cells.map((place) => cells[place]?.toUpperCase() || " ").join(""),
    );
    for (const { letters, chip } of this.#chips) {
      const at = placed.indexOf(letters.join(""));
      if (at >= 0) placed.splice(at, 1);
      chip.classList.toggle("used", at >= 0);
      chip.ariaLabel = `${letters.join("")}${at >= 0 ? ", placed" : ""}`;
      chip.disabled = letters.length !== this.cursor.slot?.cells.length;
    }
    const first = this.#chips.find(({ chip }) => !chip.disabled)?.chip;
    if (first && this.root.dataset.top !== String(first.offsetTop)) {
      this.root.dataset.top = String(first.offsetTop);
      this.root.scrollTop = first.offsetTop;
    }
  }
}
