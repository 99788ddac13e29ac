// Entering a fill-in crossword: its size, blocks, starter letters and words.

import type { Picture } from "../board/board";
import { box, element, header, modes, sentence } from "../dom";
import { drafts } from "../keeping/draft";
import { LONGEST_TYPED, TOO_MANY_WORDS } from "../opening";
import type { Review } from "../solver/protocol";
import { Entry } from "./entry";
import { crosswordSizes } from "./sizes";
import { Squares } from "./squares";

export async function crosswordEntry(signal: AbortSignal): Promise<Node[]> {
  const draft = drafts.crossword;
  const sizes = crosswordSizes(draft, (change) => entry.act(change));
  const words = element("textarea", {
    "aria-label": "Words",
    placeholder: "Type or paste the words, with spaces, commas or line ends between them",
    rows: "3",
    spellcheck: "false",
    autocapitalize: "characters",
  });
  const entry: Entry = new Entry(
    draft,
    { label: "Fill-in crossword", hint, type: (key) => squares.type(key), update },
    signal,
  );
  const squares = new Squares(draft, entry);
  const mode = modes("A tap sets", ["Blocks", "Letters"], (name) => {
    squares.setsBlocks = name === "Blocks";
    entry.show();
  });
  words.oninput = () => entry.act(() => draft.change({ words: words.value }, "words"));
  words.onblur = () => entry.act();
  words.onpaste = (event) => {
    if ((event.clipboardData?.getData("text").length ?? 0) <= LONGEST_TYPED) return;
    event.preventDefault();
    entry.note.say(sentence(TOO_MANY_WORDS), "bad");
  };

  function hint(): string {
    if (draft.sheet.rules) return "This grid has slots or clues that the editor would lose, so it is fixed.";
    return "There is a word for every slot.";
  }

  function update(look?: Review): Partial<Picture> {
    const [{ sheet }, { cursor, letters, setsBlocks }] = [draft, squares];
    sizes.update();
    for (const control of mode.querySelectorAll("button")) control.disabled = sheet.rules !== "";
    // A file's own words count until others are typed, so they come back once an emptied box is left.
    const isEmptied = document.activeElement === words && words.value === "";
    const list = sheet.words || (sheet.rules && !isEmptied && look?.words.join(", ")) || "";
    if (words.value !== list) words.value = list;
    // A starter letter is in some word, so the words tell which script the pad needs.
    letters.update(list);
    [letters.pad.hidden, cursor.slots] = [setsBlocks, look?.slots ?? []];
    return { lit: setsBlocks ? [] : cursor.slot?.cells };
  }

  const dock = box("dock", box("tools", entry.undo, ...entry.tools), entry.actions());
  await entry.act();
  return [
    header("Fill-in", "#", entry.board.zoom, ...sizes.fields),
    entry.board.root,
    box("panel", mode, squares.letters.pad, words, entry.note.root, entry.unread, dock),
  ];
}
