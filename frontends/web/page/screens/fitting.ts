// The words that fit a slot, each shown as it is proved to lead to a whole fill.

import { slotName } from "../board/lettering";
import { box, button, counted, element, statusLine } from "../dom";
import { solver } from "../solver/engine";
import type { Sheet, Slot } from "../solver/protocol";

const AT_ONCE = 30;

export class Fitting {
  #note = statusLine();
  #words = element("div", { class: "chips bank", role: "group", "aria-label": "Words that fit" });
  #bar = element("progress", { "aria-label": "Proving words" });
  readonly root = box("details", this.#note.root, this.#words, this.#bar);
  #asked: unknown[] = [];

  constructor(readonly take: (word: string, slot: Slot) => void) {}

  /** With no slot, it only stops what it was doing. */
  show(sheet: Sheet, slot: Slot | undefined, list: File | undefined): void {
    const asked = [sheet.cells, slot?.cells.join(), list];
    if (asked.every((part, at) => part === this.#asked[at])) return;
    if (!this.#bar.hidden) solver.cancel();
    [this.#asked, this.#bar.hidden] = [asked, true];
    this.#words.replaceChildren();
    if (!slot) this.#note.say("Tap a square, and again to turn.");
    else if (slot.cells.every((place) => sheet.cells[place]))
      this.#note.say(`${slotName(slot)} is full. Erase letters to see other words.`);
    else this.#ask(sheet, slot, list, AT_ONCE);
  }

  #ask(sheet: Sheet, slot: Slot, list: File | undefined, limit: number): void {
    const [asked, name, seen] = [this.#asked, slotName(slot), new Set<string>()];
    const hear = ({ word, score }: { word: string; score: number | null }): void => {
      if (asked !== this.#asked || seen.add(word).size <= this.#words.childElementCount) return;
      const chip = button(word.toUpperCase(), () => this.take(word, slot), "chip");
      this.#words.append(chip);
      if (score !== null) chip.append(element("small", {}, String(score)));
    };
    const end = (areAll: boolean): void => {
      if (asked !== this.#asked) return;
      this.#note.say(
        seen.size > 0
          ? `${name}: ${areAll ? "" : "the best "}${counted(seen.size, "word")}.`
          : `No word in ${name} leads to a fill.`,
      );
      const more = button(
        "More",
        () => {
          more.remove();
          this.#ask(sheet, slot, list, 4 * limit);
        },
        "chip quiet",
      );
      if (!areAll) this.#words.append(more);
    };
    this.#note.say(`Proving words for ${name}…`);
    this.#bar.hidden = false;
    const proving = solver
      .call("slotWords", { sheet, list, slot: name, limit }, hear)
      .then(end, this.#note.complain);
    proving.finally(() => {
      if (asked === this.#asked) this.#bar.hidden = true;
    });
  }
}
