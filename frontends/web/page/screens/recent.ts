// The stored puzzles, to reopen or delete.

import { box, button, counted, dialog, element, header } from "../dom";
import { drafts, MOST_UNTOUCHED, recentPuzzles } from "../draft";
import { BLOCK, type Sheet } from "../protocol";
import { go } from "../route";
import { givens, wordsOf } from "../sheet";
import { isSaved, type Kept } from "../storage";

const SHOWN_AT_ONCE = 30;
/** In pixels, which are twice as fine as the style sheet's. */
const THUMBNAIL = 144;
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

function thumbnail({ columns, cells }: Sheet): HTMLElement {
  const rows = cells.length / columns;
  const side = THUMBNAIL / Math.max(rows, columns);
  const canvas = element("canvas", {
    width: String(THUMBNAIL),
    height: String(THUMBNAIL),
    "aria-hidden": "true",
  });
  const pen = canvas.getContext("2d");
  if (!pen) return canvas;
  const style = getComputedStyle(document.documentElement);
  const [ink, block, open] = ["--ink", "--block", "--wash"].map((name) => style.getPropertyValue(name));
  pen.translate((THUMBNAIL - columns * side) / 2, (THUMBNAIL - rows * side) / 2);
  Object.assign(pen, { font: `600 ${0.8 * side}px system-ui`, textAlign: "center", textBaseline: "middle" });
  cells.forEach((text, place) => {
    const [x, y] = [(place % columns) * side, Math.floor(place / columns) * side];
    Object.assign(pen, { fillStyle: text === BLOCK ? block : open }).fillRect(x, y, side - 1, side - 1);
    if (text === BLOCK) return;
    Object.assign(pen, { fillStyle: ink }).fillText(text, x + side / 2, y + 0.55 * side, side);
  });
  return canvas;
}

function name({ kind, title, columns, cells }: Sheet): string {
  return title || `${kind === "sudoku" ? "Sudoku" : "Fill-in"} ${cells.length / columns} × ${columns}`;
}

function content(sheet: Sheet): string {
  if (sheet.kind === "sudoku") return givens(sheet) > 0 ? counted(givens(sheet), "clue") : "No given digits";
  return wordsOf(sheet).slice(0, 8).join(", ") || (sheet.rules ? "From a file" : "No words");
}

function item(kept: Kept): HTMLElement {
  const { id, sheet, time } = kept;
  const draft = drafts[sheet.kind];
  const when = isSaved(id) ? WHEN.format(time) : "Not saved";
  const lines = [
    element("strong", {}, name(sheet)),
    ...[content(sheet), when].map((line) => element("small", {}, line)),
  ];
  const open = element(
    "button",
    { type: "button", class: "card" },
    thumbnail(sheet),
    element("span", {}, ...lines),
  );
  open.onclick = () => {
    draft.replace(kept);
    go(`#${sheet.kind}`);
  };

  function confirm(): void {
    const erase = (): void => {
      draft.delete(id);
      asking.close();
      row.remove();
    };
    const actions = box(
      "actions",
      button("Keep", () => asking.close()),
      button("Delete", erase, "danger"),
    );
    const asking = dialog(
      "Delete this puzzle?",
      element("p", {}, `${name(sheet)}: ${content(sheet)}`),
      actions,
    );
  }

  const row = element("li", {}, open, button(`Delete ${name(sheet)}`, confirm, "round", "clear"));
  return row;
}

export function recent(back: string): Node[] {
  const waiting = recentPuzzles();
  const list = element("ul", { class: "recent" });
  const more = button("Show older", extend, "quiet");
  const bound =
    "A puzzle that you typed, pasted or changed stays on this device until you delete it. " +
    `Of the others, the latest ${MOST_UNTOUCHED} stay.`;
  const note = element("p", { class: "note" }, waiting.length > 0 ? bound : "There are no puzzles here yet.");
  const page = box("shelf", list, more, note);

  function extend(): void {
    list.append(...waiting.splice(0, SHOWN_AT_ONCE).map(item));
    if (waiting.length === 0) more.remove();
  }

  extend();
  return [header("Recent puzzles", back), page];
}
