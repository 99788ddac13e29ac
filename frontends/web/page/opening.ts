// Taking in a whole puzzle: pasted, from a file, or a sample.

import { closeButton, dialog, working } from "./dialogs";
import { box, button, element, reportTo } from "./dom";
import { filePicker, withinLimit } from "./files";
import { draftOf, drafts } from "./keeping/draft";
import { go } from "./route";
import { solver } from "./solver/engine";
import type { Kind, Opened, Sheet } from "./solver/protocol";

/** A longer text would freeze a box, so it is read as it is pasted. No fill-in has so long a list. */
export const LONGEST_TYPED = 100_000;
export const TOO_MANY_WORDS =
  "a fill-in's list is limited to 100 kB; to fill a grid from a dictionary, use Fill";
const LONGEST_SIDE = 100;

/** What is in the dialog's box and has not been read, so that closing the dialog does not lose it. */
let unfinished = "";

export async function read(source: Blob | string, expected?: Kind): Promise<Opened> {
  const file = withinLimit(new Blob([source]));
  const mayBeClassic =
    (expected ?? "sudoku") === "sudoku" && file.size < LONGEST_TYPED && !/[^\d\s.]/.test(await file.text());
  const classic = mayBeClassic ? await solver.call("openClassic", { file }) : null;
  const opened = classic ?? (await solver.call("open", { file, expected }));
  const { columns, cells } = opened.sheet;
  if (Math.max(columns, cells.length / columns) > LONGEST_SIDE) {
    throw new Error(
      `the page shows grids of up to ${LONGEST_SIDE} cells a side; the command solves larger ones`,
    );
  }
  return opened;
}

export async function play(sheet: Sheet): Promise<void> {
  await (await import("./screens/games")).start(sheet);
}

/** Makes a puzzle the draft of its kind, and shows it. */
export async function show(opened: Opened, isOwn = false): Promise<void> {
  const { sheet } = opened;
  if (sheet.kind === "codeword") return play(sheet);
  draftOf(sheet).replace({ ...opened, isOwn });
  go(sheet.kind === "sudoku" && location.hash === "#set" ? "#set" : `#${sheet.kind}`);
}

/** Opens the user's own text or file. One that could be of either kind is taken for the `expected` one. */
export async function open(source: Blob | string, expected?: Kind): Promise<void> {
  const taken = await working("Reading…", async () => {
    const file = withinLimit(new Blob([source]));
    return (expected === "crossword" && (await solver.call("wordList", { file }))) || read(file, expected);
  });
  if (typeof taken !== "string") return location.hash === "#play" ? play(taken.sheet) : show(taken, true);
  if (taken.length > LONGEST_TYPED) throw new Error(TOO_MANY_WORDS);
  drafts.crossword.change({ words: taken });
  go("#crossword");
}

export function askForPuzzle(expected?: Kind): void {
  const text = element("textarea", {
    "aria-label": "The puzzle's text",
    placeholder: "A Sudoku on one line or in rows, a link to one, or a crossword's grid and words",
    rows: "9",
    spellcheck: "false",
    autocapitalize: "off",
  });
  text.value = unfinished;
  text.oninput = () => {
    unfinished = text.value;
  };
  const problem = element("p", { role: "alert", class: "note bad" });
  const take = (source: Blob | string) =>
    open(source, expected).then(
      () => {
        if (source === unfinished) unfinished = "";
      },
      reportTo((message) => problem.replaceChildren(message)),
    );
  text.onpaste = (event) => {
    const pasted = event.clipboardData?.getData("text") ?? "";
    if (pasted.length <= LONGEST_TYPED) return;
    event.preventDefault();
    take(pasted);
  };
  const actions = box(
    "actions",
    closeButton(),
    ...filePicker("File…", take),
    button("Read", () => take(text.value), "primary"),
  );
  dialog("Paste or open a puzzle", text, problem, actions);
}
