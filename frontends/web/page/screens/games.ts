// Starting a game, and the games that are under way.

import { working } from "../dialogs";
import { box, button, choice, counted, element, header, statusLine } from "../dom";
import { download, filePicker, withinLimit } from "../files";
import { exportGames, type Game, gameOf, games, importGames } from "../keeping/games";
import { nameOf } from "../keeping/sheet";
import { askForPuzzle, read } from "../opening";
import { go } from "../route";
import { newSeed, solver } from "../solver/engine";
import type { Family, Sheet } from "../solver/protocol";
import { card, shelf } from "./cards";
import { clock } from "./timer";

const SUDOKU_GRADES = { easy: 9, medium: 9, hard: 9, expert: 9 };
/** Each family's name, and the side of its grid at each grade that it can have. */
const FAMILIES: Record<Family, [string, Record<string, number>]> = {
  sudoku: ["Sudoku", { ...SUDOKU_GRADES, extreme: 9 }],
  killer: ["Killer", SUDOKU_GRADES],
  jigsaw: ["Jigsaw", SUDOKU_GRADES],
  "fill-in": ["Fill-in", { easy: 7, medium: 11 }],
  codeword: ["Codeword", { easy: 7, medium: 9, hard: 11 }],
};

let chosen: { family: Family; grade: string } = { family: "sudoku", grade: "easy" };

export async function invent(family: Family, grade: string): Promise<Game> {
  const [name, sides] = FAMILIES[family];
  const question = { family, grade, side: sides[grade] ?? 9, seed: newSeed() };
  return gameOf(
    await working("Making a puzzle…", () => solver.call("invent", question)),
    `${name}, ${grade}`,
  );
}

/** Refuses a puzzle that has no solution. */
async function checked(sheet: Sheet): Promise<Game> {
  await working("Checking the puzzle…", () => solver.call("mistakes", { sheet, grid: [] }));
  return gameOf(sheet, nameOf(sheet));
}

export async function start(sheet: Sheet): Promise<void> {
  go(`#play/${(await checked(sheet)).id}`);
}

/** A link stands for the game on its puzzle. */
export async function linked(text: string): Promise<Node[]> {
  go(`#play/${(await checked((await read(text)).sheet)).id}`, true);
  return [];
}

function item(game: Game): HTMLElement {
  const { id, name, sheet, entries, seconds, isSolved, time } = game;
  const content = isSolved
    ? `Solved in ${clock(seconds)}`
    : `${entries.filter(Boolean).length} filled in, ${clock(seconds)}`;
  const shown = { ...sheet, cells: sheet.cells.map((given, place) => given || (entries[place] ?? "")) };
  const about = { name, content, time: games.isSaved(id) ? time : undefined };
  return card(
    shown,
    about,
    () => go(`#play/${id}`),
    () => games.remove(id),
  );
}

export function gameList(): Node[] {
  const [note, list] = [statusLine(), box("shelf")];
  const names = Object.entries(FAMILIES).map(([family, [name]]): [string, string] => [family, name]);
  const [family, grade] = [choice("Puzzle", names, choose), choice("Grade", [], choose)];
  const begin = (): unknown =>
    invent(chosen.family, chosen.grade).then(({ id }) => go(`#play/${id}`), note.complain);

  function choose(): void {
    const grades = Object.keys(FAMILIES[family.select.value as Family][1]);
    const wanted = grade.select.value || chosen.grade;
    grade.select.replaceChildren(...grades.map((name) => new Option(name)));
    grade.select.value = grades.includes(wanted) ? wanted : (grades.at(-1) ?? "");
    chosen = { family: family.select.value as Family, grade: grade.select.value };
  }

  function showGames(): void {
    const all = games.loadAll();
    list.replaceChildren(...(all.length > 0 ? [element("h2", {}, "Your games"), ...shelf(all, item)] : []));
    exporter.disabled = all.length === 0;
  }

  async function take(file: File): Promise<void> {
    const count = importGames(await withinLimit(file).text());
    note.say(count > 0 ? `Imported ${counted(count, "game")}.` : "All of those games are here already.");
    showGames();
  }

  const exporter = button("Export", () => download("quandary-games.json", exportGames()), "tool", "download");
  const tools = box(
    "tools",
    button("Paste", () => askForPuzzle(), "tool", "open"),
    exporter,
    ...filePicker("Import", (file) => take(file).catch(note.complain), "tool", "upload"),
  );
  family.select.value = chosen.family;
  choose();
  showGames();
  solver.warm();
  const maker = [
    box("choices", family.field, grade.field),
    box("actions", button("New puzzle", begin, "primary")),
  ];
  return [header("Play", "#"), box("shelf narrow", ...maker, tools, note.root, list)];
}
