// Writing a fill's clues. Each is kept under its entry, so it follows the word through refills.

import { slotName } from "../board/lettering";
import { element, field } from "../dom";
import type { Draft } from "../keeping/draft";
import type { Slot } from "../solver/protocol";

function cluesOf(text: string): Map<string, string> {
  return new Map([...text.matchAll(/^([^:\n]+): (.*)$/gm)].map(([, entry = "", clue = ""]) => [entry, clue]));
}

export class Clues {
  readonly root = element("div", { class: "clues", role: "group", "aria-label": "Clues", tabindex: "0" });
  /** The entries that the fields are for, and the text that they hold. */
  #shown = ["", ""];

  constructor(
    readonly draft: Draft,
    readonly onFocus: (slot: Slot) => void,
    readonly onInput: () => void,
  ) {}

  show(slots: Slot[]): void {
    const { cells, words } = this.draft.sheet;
    const entryOf = (slot: Slot): string => slot.cells.map((place) => cells[place] || "_").join("");
    const entries = slots.map((slot) => slotName(slot) + entryOf(slot)).join();
    if (entries === this.#shown[0] && words === this.#shown[1]) return;
    this.#shown = [entries, words];
    const [clues, inOrder] = [cluesOf(words), [...slots].sort((a, b) => Number(a.isDown) - Number(b.isDown))];
    const fields = inOrder.map((slot) => {
      const entry = entryOf(slot);
      const own = field(`${slotName(slot)}: ${entry}`, clues.get(entry) ?? "", (clue) =>
        this.#write(entry, clue),
      );
      own.input.disabled = entry.includes("_");
      own.input.onfocus = () => this.onFocus(slot);
      return own.field;
    });
    this.root.replaceChildren(...fields);
  }

  #write(entry: string, clue: string): void {
    const clues = [...cluesOf(this.draft.sheet.words).set(entry, clue)].filter(([, own]) => own.trim());
    this.#shown[1] = clues.map(([own, text]) => `${own}: ${text}\n`).join("");
    this.draft.change({ words: this.#shown[1] }, `clue ${entry}`);
    this.onInput();
  }
}
