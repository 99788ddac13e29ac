// Playing a puzzle: entries, pencil marks, mistakes on request, and hints in three stages.

import { Board, type Picture } from "../board/board";
import { Cursor, letterPad, lettersOf } from "../board/lettering";
import { NumberPad } from "../board/numbering";
import { cornersOf, keyTo } from "../board/scene";
import { closeButton, dialog, working } from "../dialogs";
import { box, button, counted, element, header, setPressed, statusLine } from "../dom";
import { games } from "../keeping/games";
import { Session } from "../keeping/session";
import { listenToKeys } from "../keys";
import { go } from "../route";
import { reader, solver } from "../solver/engine";
import { BLOCK, type Review, type Scene } from "../solver/protocol";
import { steps } from "./steps";
import { clock, Timer } from "./timer";
import { WordBank } from "./words";

const GUIDES = {
  sudoku: "Tap a cell, then a number.",
  crossword: "Tap a square, and again to turn. Then tap a word.",
  codeword: "Each number stands for a different letter.",
  fill: "",
};

function rulesOf({ about }: Review): Node[] {
  const show = (): void => {
    const list = element("ul", {}, ...about.map((rule) => element("li", {}, rule)));
    dialog("Rules", list, box("actions", closeButton()));
  };
  return about.length > 0 ? [button("This puzzle has further rules.", show, "notice", "next")] : [];
}

export async function play(id: string, [view, number]: string[], signal: AbortSignal): Promise<Node[]> {
  const game = games.load(id);
  if (!game) throw new Error("this game is not on this device");
  const { sheet } = game;
  if (view === "steps") return steps(sheet, `#play/${id}`, Number(number), signal);
  solver.warm();
  const look = await reader.call("review", { sheet });
  signal.throwIfAborted();
  const [session, board, note, key] = [
    new Session(game, look),
    new Board(game.name, true),
    statusLine(),
    box("details"),
  ];
  const [timer, cursor] = [new Timer(session, show, signal), new Cursor(board, show)];
  const [numbers, letters] = [new NumberPad(put), letterPad(type)];
  const bank = new WordBank(look, cursor, (entries) => move(() => session.write(entries)));
  /** The stages of the hint that are still to be seen, the shown one first. */
  let stages: Scene[] = [];
  let [mistakes, isPencilling, isSpelling]: [number[], boolean, boolean] = [
    [],
    false,
    sheet.kind === "codeword",
  ];

  const undo = button("Undo", () => move(() => session.undo()), "tool", "undo");
  const redo = button("Redo", () => move(() => session.redo()), "tool", "redo");
  const pencil = button("Pencil", togglePencil, "tool", "edit");
  const automatic = button("Auto", () => move(() => session.toggleAutomatic()), "tool", "make");
  const spelling = button("Letters", toggleSpelling, "tool", "list");
  const checker = button("Check", () => check(true), "tool", "check");
  const [other, main] = [button("", leave), button("", proceed, "primary")];

  function togglePencil(): void {
    isPencilling = !isPencilling;
    isSpelling ||= isPencilling;
    show();
  }

  function toggleSpelling(): void {
    isSpelling = !isSpelling;
    show();
  }

  function put(symbol: string, place = board.selected): void {
    if (!board.hasSelection) return;
    move(() =>
      isPencilling && symbol ? session.toggleMark({ place, symbol }) : session.write([{ place, symbol }]),
    );
  }

  function type(pressed: string): void {
    const [letter = ""] = lettersOf(pressed);
    if (pressed === " ") togglePencil();
    else if (sheet.kind === "sudoku")
      numbers.type(pressed, isPencilling ? "" : session.game.entries[board.selected]);
    else if (isPencilling && (letter || !pressed)) put(letter);
    else if (letter || !pressed) cursor.type(letter, session.cells, (place) => put(letter, place));
  }

  /** Makes a move and shows it at once. Automatic marks and the verdict on a full grid follow. */
  function move(change?: () => void): void {
    if (timer.isPaused) return;
    change?.();
    [stages, mistakes] = [[], []];
    const { game, cells } = session;
    note.say(
      game.isSolved ? `Solved in ${clock(game.seconds)}.` : GUIDES[sheet.kind],
      game.isSolved ? "good" : "",
    );
    show();
    if (!game.isSolved && cells.every(Boolean)) check(false);
    if (!game.isAutomatic) return;
    reader.call("pencil", { sheet, grid: cells }).then((possible) => {
      session.possible = possible;
      show();
    }, note.complain);
  }

  /** Where the mistakes are is shown only on request. */
  async function check(isAsked: boolean): Promise<void> {
    const { cells, game } = session;
    const wrong = await working("Checking…", () => solver.call("mistakes", { sheet, grid: cells })).catch(
      note.complain,
    );
    if (!wrong || game.entries !== session.game.entries) return;
    if (wrong.length === 0 && cells.every(Boolean)) return move(() => session.save({ isSolved: true }));
    [stages, mistakes] = [[], isAsked ? wrong : []];
    if (!isAsked) note.say("The grid is full, but something is wrong. Check shows where.", "bad");
    else if (wrong.length > 0) note.say(`${counted(wrong.length, "cell is", "cells are")} wrong.`, "bad");
    else note.say("No mistakes so far.", "good");
    show();
  }

  /** Asks for a hint, gives more of it away, and at last carries it out. */
  async function proceed(): Promise<void> {
    const [{ game, grid }, [scene]] = [session, stages];
    if (game.isSolved) return go("#play");
    if (timer.isPaused) return timer.pause(false);
    if (scene && stages.length === 1) return move(() => carryOut(scene));
    const next = scene
      ? stages.slice(1)
      : await working("Looking for a hint…", () => solver.call("hint", { sheet, grid })).catch(note.complain);
    if (!next?.[0] || game.time !== session.game.time) return;
    stages = next;
    note.say(next[0].text, "told");
    show();
    board.reveal(next[0].place[0] && stages.length === 1 ? next[0].place[0].place : next[0].tinted[0]);
  }

  function carryOut({ technique, tinted: [place = 0], ...step }: Scene): void {
    if (technique === "mistake") session.write([{ place, symbol: "" }]);
    else session.write(step.place, step.remove);
  }

  function leave(): void {
    if (stages.length > 0) move();
    else go(`#play/${id}/steps`);
  }

  function picture(): Picture {
    const [{ cells }, [scene]] = [session, stages];
    const tags = (place: number) => [
      session.given(place) ? "given" : cells[place] && "entered",
      mistakes.includes(place) && "wrong",
      scene?.tinted.includes(place) && "look",
    ];
    const marks = scene?.marks.length ? scene.marks : session.marks;
    const corners = sheet.kind === "codeword" || scene ? cornersOf(look) : [];
    return {
      ...sheet,
      cells,
      tags,
      look,
      marks,
      links: scene?.links,
      corners,
      lit: scene ? [] : cursor.slot?.cells,
    };
  }

  function show(): void {
    const [{ isSolved, isAutomatic }, [scene]] = [session.game, stages];
    const hidden = {
      ...sheet,
      cells: sheet.cells.map((symbol) => (symbol === BLOCK ? BLOCK : "")),
      tags: () => [],
    };
    board.show(timer.isPaused ? hidden : picture());
    bank.show(session.cells);
    timer.show();
    key.replaceChildren(...(scene && stages.length === 1 ? [keyTo(scene)] : []));
    [undo.disabled, redo.disabled] = [!session.canUndo, !session.canRedo];
    [checker.disabled, other.disabled] = [timer.isPaused, timer.isPaused];
    setPressed(pencil, isPencilling);
    setPressed(automatic, isAutomatic);
    setPressed(spelling, isSpelling);
    // A hint takes the place of the keys, so that its words can be seen with the board.
    const pad =
      scene || timer.isPaused
        ? undefined
        : sheet.kind === "sudoku"
          ? numbers.root
          : isSpelling
            ? letters.pad
            : bank.root;
    for (const own of [numbers.root, letters.pad, bank.root]) own.hidden = own !== pad;
    other.textContent = scene ? "Close" : "Steps";
    const action = ["Hint", "Do it", "Show the step", "Which technique?"][stages.length] ?? "";
    main.textContent = isSolved ? "New puzzle" : timer.isPaused ? "Resume" : action;
  }

  function takeOver(): void {
    const { time } = session.game;
    session.reload();
    if (time !== session.game.time) move();
  }

  listenToKeys(board, { type, undo: () => undo.click(), redo: () => redo.click() }, signal);
  addEventListener("storage", takeOver, { signal });
  numbers.show(look.symbols);
  letters.update(look.words.join());
  cursor.slots = look.slots;
  const own = { sudoku: [automatic], crossword: [spelling], codeword: [], fill: [] }[sheet.kind];
  const tools = box("tools", undo, redo, pencil, ...own, checker);
  const dock = box("dock", tools, numbers.root, letters.pad, bank.root, box("actions", other, main));
  move();
  return [
    header(game.name, "#play", board.zoom, timer.root),
    board.root,
    box("panel", note.root, key, ...rulesOf(look), dock),
  ];
}
