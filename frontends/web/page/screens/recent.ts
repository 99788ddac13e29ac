// The stored puzzles, to reopen or delete.

import { box, counted, element, header } from "../dom";
import { draftOf, MOST_UNTOUCHED, recentPuzzles } from "../keeping/draft";
import { givens, nameOf, wordsOf } from "../keeping/sheet";
import { type Kept, puzzles } from "../keeping/storage";
import { go } from "../route";
import type { Sheet } from "../solver/protocol";
import { card, shelf } from "./cards";

function content(sheet: Sheet): string {
  if (sheet.kind === "sudoku") return givens(sheet) > 0 ? counted(givens(sheet), "clue") : "No given digits";
  if (sheet.kind === "fill") return counted(givens(sheet), "letter");
  return wordsOf(sheet).slice(0, 8).join(", ") || (sheet.rules ? "From a file" : "No words");
}

export function recent(back: string): Node[] {
  const item = (kept: Kept): HTMLElement => {
    const { id, sheet, time } = kept;
    const open = (): void => {
      draftOf(sheet).replace(kept);
      go(back === "#set" && sheet.kind === "sudoku" ? back : `#${sheet.kind}`);
    };
    const about = {
      name: nameOf(sheet),
      content: content(sheet),
      time: puzzles.isSaved(id) ? time : undefined,
    };
    return card(sheet, about, open, () => draftOf(sheet).delete(id));
  };
  const all = recentPuzzles();
  const bound =
    "A puzzle that you typed, pasted or changed stays on this device until you delete it. " +
    `Of the others, the latest ${MOST_UNTOUCHED} stay.`;
  const note = element("p", { class: "note" }, all.length > 0 ? bound : "There are no puzzles here yet.");
  return [header("Recent puzzles", back), box("shelf", ...shelf(all, item), note)];
}
