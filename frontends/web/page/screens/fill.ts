// Constructing a crossword: its grid and theme, the words that fit, a fill, and its clues.

import type { Picture } from "../board/board";
import { lettersOf } from "../board/lettering";
import { cornersOf } from "../board/scene";
import { closeButton, dialog, working } from "../dialogs";
import { box, button, choice, element, header, listed, modes, statusLine } from "../dom";
import { faultOf, forgetFault, rememberFault } from "../faults";
import { filePicker, withinLimit } from "../files";
import { drafts } from "../keeping/draft";
import { loadList, saveList } from "../keeping/list";
import { newSeed, solver } from "../solver/engine";
import type { Review, Sheet, Slot } from "../solver/protocol";
import { Clues } from "./clues";
import { Entry } from "./entry";
import { Fitting } from "./fitting";
import { exportFill } from "./sharing";
import { crosswordSizes } from "./sizes";
import { Squares } from "./squares";

const SYMMETRIES: Record<string, (place: number, sheet: Sheet) => number[]> = {
  Rotational: (place, { cells }) => [cells.length - 1 - place],
  "Left to right": (place, { columns }) => [place + columns - 1 - 2 * (place % columns)],
  None: () => [],
};

export async function fill(signal: AbortSignal): Promise<Node[]> {
  let [list, mode, report] = [await loadList(), "Blocks", ""];
  signal.throwIfAborted();
  const [draft, sizes] = [drafts.fill, crosswordSizes(drafts.fill, (change) => entry.act(change))];
  const entry: Entry = new Entry(
    draft,
    { label: "Your crossword", hint, type: (key) => squares.type(key), update },
    signal,
  );
  const [squares, fitting, clues] = [
    new Squares(draft, entry),
    new Fitting(place),
    new Clues(draft, point, () => entry.show()),
  ];
  const symmetry = choice(
    "Symmetry",
    Object.keys(SYMMETRIES).map((name) => [name, name]),
    () => {},
  );
  const shaping = box("choices three", ...sizes.fields, symmetry.field);
  const tabs = modes("Work on", ["Blocks", "Letters", "Words", "Clues"], (name) => {
    [mode, squares.setsBlocks] = [name, name === "Blocks"];
    entry.show();
  });
  /** What there is to say of the grid that the last fill gave. */
  let filled: { cells: string[]; text: string } | undefined;

  /** The grid's figures, and the first of the usual rules that it breaks. */
  function hint(look: Review): string {
    const [figures = "", ...lines] = look.report.split("\n");
    const broken = lines.find((line) => line.startsWith("fault"));
    return filled?.cells === draft.sheet.cells ? filled.text : [figures, broken].filter(Boolean).join("; ");
  }

  function place(word: string, { cells }: Slot): void {
    const letters = lettersOf(word);
    entry.act(() => draft.write(cells.map((place, at) => ({ place, symbol: letters[at] ?? "" }))));
  }

  function point({ cells, isDown }: Slot): void {
    entry.board.select(cells[0] ?? 0, false);
    squares.cursor.turn(isDown);
  }

  function update(look?: Review): Partial<Picture> {
    const { cursor, letters } = squares;
    [cursor.slots, report] = [look?.slots ?? [], look?.report ?? ""];
    sizes.update();
    letters.update(draft.sheet.cells.join(""));
    const panels = { Blocks: shaping, Letters: letters.pad, Words: fitting.root, Clues: clues.root };
    for (const [name, panel] of Object.entries(panels)) panel.hidden = name !== mode;
    if (!signal.aborted) fitting.show(draft.sheet, mode === "Words" ? cursor.slot : undefined, list);
    if (mode === "Clues") clues.show(cursor.slots);
    return { corners: look && cornersOf(look), lit: mode === "Blocks" ? [] : cursor.slot?.cells };
  }

  async function fillTheRest(): Promise<void> {
    const { sheet } = draft;
    fitting.show(sheet, undefined, list);
    const [found] = (await working("Filling…", () => solver.call("fill", { sheet, list, seed: newSeed() })))
      .solutions;
    if (!found) {
      entry.note.say("No fill.", "bad");
      rememberFault(
        sheet,
        faultOf(
          sheet,
          await working("There is no fill. Looking for the cause…", () =>
            solver.call("explain", { sheet, list }),
          ),
        ),
      );
    } else if (sheet.cells === draft.sheet.cells) {
      const { worst, mean, entries = [] } = found.assessment ?? {};
      const scores =
        typeof mean === "number" ? ` The worst score is ${worst}, and the mean ${mean.toFixed(1)}.` : "";
      const unlisted = scores
        ? entries.flatMap(({ word, score }) => (score === null ? word.toUpperCase() : []))
        : [];
      const warning = unlisted.length > 0 ? ` Not in the list: ${listed(unlisted)}.` : "";
      draft.write(found.cells.map((symbol, place) => ({ place, symbol: symbol.toUpperCase() })));
      filled = {
        cells: draft.sheet.cells,
        text: `Filled.${warning}${scores} For another fill, undo and fill again.`,
      };
    }
    await entry.act();
  }

  function chooseList(): void {
    const note = statusLine();
    const take = async (file?: File): Promise<void> => {
      fitting.show(draft.sheet, undefined, list);
      if (file)
        await working("Reading the list…", () => solver.call("useWords", { file: withinLimit(file) }));
      [list, filled] = [file, undefined];
      forgetFault();
      entry.act();
      await saveList(file).catch(() =>
        Promise.reject(new Error("the list is in use, but this browser has no room to keep it")),
      );
      shown.close();
    };
    const about = `${list ? `${list.name} is in use, and is kept on this device` : "The built-in list of common English words is in use"}. A list has a word on each line, perhaps with a score, as in APPLE;50.`;
    const actions = box(
      "actions even",
      ...(list ? [button("Built-in list", () => take().catch(note.complain))] : []),
      ...filePicker("Load a file…", (file) => take(file).catch(note.complain), "primary"),
    );
    const shown = dialog(
      "Word list",
      element("p", {}, about),
      note.root,
      actions,
      box("actions", closeButton()),
    );
  }

  squares.partners = (place) => SYMMETRIES[symmetry.select.value]?.(place, draft.sheet) ?? [];
  const filler = button("Fill the rest", () => fillTheRest().catch(entry.note.complain), "primary");
  const actions = box(
    "actions",
    button("Export", () => exportFill(draft, report)),
    filler,
  );
  const dock = box("dock", box("tools", entry.undo, entry.redo, ...entry.tools), actions);
  await entry.act();
  solver.warm();
  return [
    header("Fill", "#", entry.board.zoom, button("Word list", chooseList, "", "list")),
    entry.board.root,
    box("panel", tabs, shaping, squares.letters.pad, fitting.root, clues.root, entry.note.root, dock),
  ];
}
