// A game while it is played: its moves, with undo and redo.

import { BLOCK, type Mark, type Review } from "../solver/protocol";
import { type Game, games, type Position } from "./games";
import { written } from "./sheet";

function toggled(symbols: string[], symbol: string): string[] {
  return symbols.includes(symbol) ? symbols.filter((own) => own !== symbol) : [...symbols, symbol].sort();
}

export class Session {
  /** The values that no entry rules out at a glance. The screen keeps them up to date. */
  possible: Mark[] = [];
  #history: Position[] = [];
  #undone: Position[] = [];
  /** Each game's latest session, so that its moves can still be undone after a look at another screen. */
  static #latest = new Map<string, Session>();

  constructor(
    public game: Game,
    readonly look: Review,
  ) {
    const last = Session.#latest.get(game.id);
    if (last?.game.time === game.time) [this.#history, this.#undone] = [last.#history, last.#undone];
    Session.#latest.set(game.id, this);
  }

  get canUndo(): boolean {
    return this.#history.length > 0;
  }

  get canRedo(): boolean {
    return this.#undone.length > 0;
  }

  /** The givens and the entries. */
  get cells(): string[] {
    return this.game.sheet.cells.map((_, place) => this.given(place) || (this.game.entries[place] ?? ""));
  }

  /** The pencil marks of the empty cells. */
  get marks(): Mark[] {
    const [{ marks, struck, isAutomatic }, cells] = [this.game, this.cells];
    const all = isAutomatic
      ? this.possible.filter(({ place, symbol }) => !struck[place]?.includes(symbol))
      : marks.flatMap((symbols, place) => symbols.map((symbol) => ({ place, symbol })));
    return all.filter(({ place }) => !cells[place]);
  }

  /** As a hint needs it. Until every empty cell has marks, they may be mere notes rather than all that is possible. */
  get grid(): (string | string[])[] {
    const marks = this.marks;
    const marksOf = (place: number): string[] =>
      marks.flatMap((own) => (own.place === place ? own.symbol : []));
    const grid = this.cells.map((symbol, place) => symbol || marksOf(place));
    return this.game.isAutomatic || grid.every(({ length }) => length > 0) ? grid : this.cells;
  }

  /** A block, or what the puzzle gives in a cell. */
  given(place: number): string {
    return (
      this.#twins(place)
        .map((twin) => this.game.sheet.cells[twin])
        .find(Boolean) ?? ""
    );
  }

  /** Writes entries, and takes pencil marks away. An empty symbol erases an entry, or else the cell's marks. */
  write(entries: Mark[], removed: Mark[] = []): void {
    const { marks, struck } = this.game;
    const open = entries.filter(({ place }) => !this.given(place));
    const all = open.flatMap(({ place, symbol }) =>
      this.#twins(place).map((twin) => ({ place: twin, symbol })),
    );
    const isWiped = (place: number): boolean =>
      !this.game.entries[place] && all.some((own) => own.place === place && !own.symbol);
    const lost = (place: number): string[] =>
      removed.flatMap((own) => (own.place === place ? own.symbol : []));
    this.#move({
      entries: written(this.game.entries, all),
      marks: marks.map((own, place) =>
        own.filter((symbol) => !isWiped(place) && !lost(place).includes(symbol)),
      ),
      struck: struck.map((own, place) => (isWiped(place) ? [] : [...own, ...lost(place)])),
    });
  }

  toggleMark({ place, symbol }: Mark): void {
    if (this.cells[place]) return;
    const [name, twins] = [this.game.isAutomatic ? "struck" : "marks", this.#twins(place)] as const;
    const symbols = toggled(this.game[name][place] ?? [], symbol);
    this.#move({ [name]: this.game[name].map((own, at) => (twins.includes(at) ? symbols : own)) });
  }

  toggleAutomatic(): void {
    this.#move({ isAutomatic: !this.game.isAutomatic });
  }

  undo(): void {
    this.#travel(this.#history, this.#undone);
  }

  redo(): void {
    this.#travel(this.#undone, this.#history);
  }

  save(part: Partial<Game>): void {
    this.game = { ...this.game, ...part, time: Date.now() };
    games.save(this.game);
  }

  /** Saves the time alone, so that it never undoes another tab's moves or brings a deleted game back. */
  saveTime(): void {
    const [{ id, seconds }, stored] = [this.game, games.load(this.game.id)];
    if (stored && stored.seconds < seconds) games.save({ ...stored, id, seconds });
  }

  /** Takes over what another tab has played. */
  reload(): void {
    const stored = games.load(this.game.id);
    if (stored && stored.time !== this.game.time) [this.game, this.#history, this.#undone] = [stored, [], []];
  }

  /** In a codeword, the cells that have the same number. */
  #twins(place: number): number[] {
    const { codes } = this.look;
    const isCoded = codes[place] && this.game.sheet.cells[place] !== BLOCK;
    return isCoded ? codes.flatMap((code, at) => (code === codes[place] ? at : [])) : [place];
  }

  #position(): Position {
    const { entries, marks, isAutomatic, struck } = this.game;
    return { entries, marks, isAutomatic, struck };
  }

  #move(part: Partial<Position>): void {
    const before = this.#position();
    if (JSON.stringify({ ...before, ...part }) === JSON.stringify(before)) return;
    this.#history.push(before);
    this.#undone = [];
    this.save({ ...part, isSolved: false });
  }

  #travel(from: Position[], to: Position[]): void {
    const next = from.pop();
    if (!next) return;
    to.push(this.#position());
    this.save({ ...next, isSolved: false });
  }
}
