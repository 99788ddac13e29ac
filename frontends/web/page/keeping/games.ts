// The puzzles that are being played, in storage and in a file.
// Every later release must open every version: add one, and convert the older here.

import type { Sheet } from "../solver/protocol";
import { isSame, isSheet } from "./sheet";
import { areTexts, askToPersist, attempt, newId, Shelf, type Stored } from "./shelf";

const FORMAT = "quandary games";

/** What a player has written, with an item for each cell. */
export interface Position {
  entries: string[];
  /** The pencil marks that were made by hand. */
  marks: string[][];
  /** Whether they are made automatically instead, and those that the player has then taken away. */
  isAutomatic: boolean;
  struck: string[][];
}

export interface Game extends Stored, Position {
  name: string;
  sheet: Sheet;
  seconds: number;
  isSolved: boolean;
}

function isGame({ name, sheet, entries, marks, struck, seconds }: Game): boolean {
  const fit = [entries, marks, struck].every(({ length }) => length === sheet.cells.length);
  return (
    isSheet(sheet) &&
    fit &&
    [[name], entries, ...marks, ...struck].every(areTexts) &&
    Number.isFinite(seconds)
  );
}

export const games = new Shelf<Game>("quandary.game.", 1, isGame);

/** A new game, or the one that is under way on the same puzzle. */
export function gameOf(sheet: Sheet, name: string): Game {
  const blank = sheet.cells.map(() => []);
  const position = { entries: sheet.cells.map(() => ""), marks: blank, isAutomatic: false, struck: blank };
  const game = games.loadAll().find((own) => !own.isSolved && isSame(own.sheet, sheet)) ?? {
    ...{ id: newId(), time: Date.now(), name, sheet, seconds: 0, isSolved: false },
    ...position,
  };
  games.save(game);
  askToPersist();
  return game;
}

export function exportGames(): Blob {
  const all = games.loadAll().map(({ id: _, ...game }) => game);
  return new Blob([JSON.stringify({ format: FORMAT, version: games.version, games: all })]);
}

/** Adds a file's games, and says how many were new. None is ever replaced. */
export function importGames(text: string): number {
  const file = attempt(() => JSON.parse(text));
  if (file?.format !== FORMAT || !Array.isArray(file.games))
    throw new Error("this is no file of exported games");
  if (file.version !== games.version)
    throw new Error("this file is from a later release; update the page first");
  const theirs: Game[] = file.games;
  const damaged = theirs.findIndex((game) => !attempt(() => isGame(game) && Number.isFinite(game.time)));
  if (damaged >= 0) throw new Error(`game ${damaged + 1} of the file is damaged, so none was imported`);
  const content = ({ sheet, entries, marks, struck }: Game): string =>
    JSON.stringify([sheet.cells, sheet.rules, sheet.words, entries, marks, struck]);
  const known = new Set(games.loadAll().map(content));
  const added = theirs.filter((game) => !known.has(content(game)));
  for (const game of added) games.save({ ...game, id: newId() });
  return added.length;
}
