// Entering a fill-in crossword: its size, blocks, starter letters and words.

import { box, button, choice, element, header } from "../dom";
import { drafts } from "../draft";
import { BLOCK, type Review, type Sheet } from "../protocol";
import { losesWork, resized } from "../sheet";
import { Entry } from "./entry";

const SIDES = Array.from({ length: 24 }, (_, index) => index + 2);
const LETTER = /[\p{L}\p{N}]\p{M}*/gu;

/** A letter in upper case, unless it would then take two cells. */
function capital(letter: string) {
  return letter.toUpperCase().length === letter.length ? letter.toUpperCase() : letter;
}

export async function crosswordEntry(signal: AbortSignal) {
  const draft = drafts.crossword;
  let resizing: { whole: Sheet; result: Sheet } | undefined;
  const rowCount = () => draft.sheet.cells.length / draft.sheet.columns;
  const rows = choice("Rows", [], (count) => resize(+count, draft.sheet.columns));
  const columns = choice("Columns", [], (count) => resize(rowCount(), +count));
  const blocks = button("Blocks", () => setMode(true));
  const letters = button("Letters", () => setMode(false));
  const pad = element("div", { class: "pad letters", role: "group", "aria-label": "Letter pad" });
  const words = element("textarea", {
    "aria-label": "Words",
    placeholder: "Type or paste the words, with spaces, commas or line ends between them",
    rows: "3",
    spellcheck: "false",
    autocapitalize: "characters",
  });
  const entry = new Entry(draft, { label: "Fill-in crossword", hint, type, update }, signal);
  words.oninput = () => entry.act(() => draft.change({ words: words.value }, "words"));
  words.onblur = () => entry.act();
  entry.board.onTap = () => pad.hidden && type(BLOCK);

  function hint() {
    if (draft.sheet.rules) return "This grid has slots or clues that the editor would lose, so it is fixed.";
    return "There is a word for every slot.";
  }

  function setMode(setsBlocks: boolean) {
    blocks.setAttribute("aria-pressed", String(setsBlocks));
    letters.setAttribute("aria-pressed", String(!setsBlocks));
    pad.hidden = setsBlocks;
  }

  function type(key: string) {
    const place = entry.board.selected;
    const toggled = draft.sheet.cells[place] === BLOCK ? "" : BLOCK;
    const letter = key === "" ? "" : key.match(LETTER)?.map(capital)[0];
    const text = [BLOCK, " ", "."].includes(key) ? toggled : letter;
    if (text === undefined || draft.sheet.rules || !entry.board.hasSelection) return;
    entry.act(() => draft.setCell(place, text));
  }

  /** One change of size after another starts from the same grid, so going back restores what was cut off. */
  function resize(height: number, width: number): void {
    const whole = resizing?.result === draft.sheet ? resizing.whole : draft.sheet;
    const sheet = resized(whole, height, width);
    entry.act(() =>
      losesWork(whole, sheet) || losesWork(whole, draft.sheet)
        ? draft.replace({ sheet })
        : draft.change(sheet),
    );
    resizing = { whole, result: draft.sheet };
  }

  function update(look?: Review): void {
    const { sheet } = draft;
    for (const [{ select }, count] of [
      [rows, rowCount()],
      [columns, sheet.columns],
    ] as const) {
      select.replaceChildren(...[...new Set([...SIDES, count])].map((side) => new Option(String(side))));
      select.value = String(count);
    }
    for (const control of [rows.select, columns.select, blocks, letters])
      control.disabled = sheet.rules !== "";
    // A file's own words count until others are typed, so they come back once an emptied box is left.
    const isEmptied = document.activeElement === words && words.value === "";
    const list = sheet.words || (sheet.rules && !isEmptied && look?.words) || "";
    if (words.value !== list) words.value = list;
    // A starter letter is in some word, so the words tell which script the pad needs.
    const used = (list.normalize().match(LETTER) ?? []).map(capital);
    const keys = [...new Set([...used, ..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"])].sort();
    if (pad.dataset.keys === keys.join()) return;
    pad.dataset.keys = keys.join();
    const erase = button("Erase", () => type(""), "key", "erase");
    pad.replaceChildren(...keys.map((key) => button(key, () => type(key), "key")), erase);
  }

  const modes = element(
    "div",
    { class: "modes", role: "group", "aria-label": "A tap sets" },
    blocks,
    letters,
  );
  const tools = box("tools", ...entry.tools);
  setMode(true);
  await entry.act();
  return [
    header("Fill-in", "#", rows.field, columns.field),
    entry.board.root,
    box("panel", modes, pad, words, entry.note, entry.unread, box("dock", tools, entry.actions)),
  ];
}
