// Taking in a whole puzzle: pasted, from a file, or a sample.

import { box, button, dialog, element, reportTo } from "./dom";
import { drafts } from "./draft";
import { reader } from "./engine";
import type { Kind, Opened } from "./protocol";
import { go } from "./route";

const MOST_BYTES = 64 * 2 ** 20;
const LONGEST_SIDE = 100;

/** What is in the dialog's box and has not been read, so that closing the dialog does not lose it. */
let unfinished = "";

export async function read(source: Blob | string, expected?: Kind): Promise<Opened> {
  const blob = new Blob([source]);
  if (blob.size > MOST_BYTES) throw new Error("the file is over the limit of 64 MiB");
  const opened = await reader.call("open", new Uint8Array(await blob.arrayBuffer()), expected);
  const { columns, cells } = opened.sheet;
  if (Math.max(columns, cells.length / columns) > LONGEST_SIDE) {
    throw new Error(
      `the page shows grids of up to ${LONGEST_SIDE} cells a side; the command solves larger ones`,
    );
  }
  return opened;
}

/** Makes a puzzle the draft of its kind, and shows it. */
export function show(opened: Opened, isOwn = false): void {
  drafts[opened.sheet.kind].replace({ ...opened, isOwn });
  go(`#${opened.sheet.kind}`);
}

/** Opens the user's own text or file. One that could be of either kind is taken for the `expected` one. */
export async function open(source: Blob | string, expected?: Kind): Promise<void> {
  show(await read(source, expected), true);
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
  const picker = element("input", { type: "file", hidden: "" });
  picker.onchange = () => {
    if (picker.files?.[0]) take(picker.files[0]);
    picker.value = "";
  };
  const actions = box(
    "actions",
    button("Close", () => shown.close()),
    button("File…", () => picker.click()),
    button("Read", () => take(text.value), "primary"),
  );
  const shown = dialog("Paste or open a puzzle", text, problem, picker, actions);
}
