// An exercise: a position in which nothing easier than one technique applies.

import { Board } from "../board/board";
import { NumberPad } from "../board/numbering";
import { keyTo, pictureOf } from "../board/scene";
import { working } from "../dialogs";
import { box, button, header, statusLine } from "../dom";
import { cellName } from "../keeping/sheet";
import { listenToKeys } from "../keys";
import { go } from "../route";
import { newSeed, reader, solver } from "../solver/engine";
import type { Scene } from "../solver/protocol";

/** The address has the seed, so that a reload or a link gives the same exercise. */
export async function practise(technique: string, seed: number, signal: AbortSignal): Promise<Node[]> {
  const another = (replaces = false): void => go(`#learn/${technique}/${newSeed()}`, replaces);
  if (!Number.isSafeInteger(seed) || seed < 0) {
    queueMicrotask(() => another(true));
    return [];
  }
  const { sheet, scenes } = await working("Looking for a position…", (tell) =>
    solver.call("exercise", { technique, seed }, (count) => tell(`${count} puzzles tried`)),
  );
  const [look, first] = [await reader.call("review", { sheet }), scenes[0] as Scene];
  signal.throwIfAborted();
  const [board, note, key, pad] = [
    new Board(technique, true),
    statusLine(),
    box("details"),
    new NumberPad(answer),
  ];
  const places = first.remove.length === 0;

  function answer(symbol: string): void {
    const place = board.selected;
    if (!symbol || !board.hasSelection || pad.root.hidden) return;
    const right = scenes.find((scene) =>
      [...scene.place, ...scene.remove].some((own) => own.place === place && own.symbol === symbol),
    );
    if (right) reveal(right, "Right. ", "good");
    else
      note.say(
        `No ${technique} ${places ? `puts ${symbol} in` : `removes ${symbol} from`} ${cellName(sheet, place)}. Try again.`,
        "bad",
      );
  }

  function reveal(scene: Scene, praise: string, tone: string): void {
    board.show(pictureOf(sheet, look, scene));
    note.say(praise + scene.text, `told ${tone}`);
    key.replaceChildren(keyTo(scene));
    [pad.root.hidden, shower.disabled] = [true, true];
    next.focus({ preventScroll: true });
  }

  const [shower, next] = [
    button("Show me", () => reveal(first, "", "")),
    button("Another", () => another(), "primary"),
  ];
  const marks = places ? [] : first.marks.map(({ place, symbol }) => ({ place, symbol }));
  board.show(pictureOf(sheet, look, { ...first, tinted: [], links: [], marks }));
  note.say(
    `${first.about} Tap a cell, then the number that ${technique} ${places ? "puts there" : "removes"}.`,
    "told",
  );
  pad.show(look.symbols);
  listenToKeys(board, { type: (pressed) => pad.type(pressed) }, signal);
  const dock = box("dock", pad.root, box("actions even", shower, next));
  return [header(technique, "#learn"), board.root, box("panel", note.root, key, dock)];
}
