// A grid of cells that follows taps and arrow keys, and reads well on a screen reader.

import { box, button, element, setPressed } from "../dom";
import { BLOCK, type Link, type Mark, type Review } from "../solver/protocol";
import { Backdrop } from "./backdrop";
import { Pencil } from "./pencil";

/** With more columns, a phone's cells are too small for a finger. */
const MOST_UNZOOMED = 12;

export interface Picture {
  columns: number;
  cells: string[];
  /** Words such as `given` or `clash` for a cell. They are both its classes and a part of its spoken name. */
  tags(place: number): (string | false | undefined)[];
  look?: Review;
  /** Whether each symbol has a colour of its own. */
  isColoured?: boolean;
  marks?: Mark[];
  links?: Link[];
  /** The small number in each cell's corner. */
  corners?: string[];
  /** The cells of the word that is being typed. */
  lit?: number[];
}

export class Board {
  readonly root: HTMLElement;
  selected = 0;
  /** Whether the selection shows. A board that opens on a filled cell has none, so a stray key changes nothing. */
  hasSelection = false;
  /** A tap on the cell that was selected already is `isAgain`. */
  onTap?: (isAgain: boolean) => void;
  onSelect?: () => void;
  /** For the header. It shows only for a large grid. */
  readonly zoom = button("Zoom", () => this.#zoom(this.zoom.ariaPressed !== "true"), "round", "zoom");
  #grid: HTMLElement;
  #paper: HTMLElement;
  #backdrop = new Backdrop();
  #links = box("links");
  #cells: HTMLElement[] = [];
  /** What each cell shows, so that only those which change are drawn. */
  #shown: string[] = [];
  #columns = 0;
  #symbols = 0;

  constructor(label: string, isEditable = false) {
    const attributes = { role: "grid", "aria-label": label, "aria-readonly": String(!isEditable) };
    this.#grid = element("div", attributes);
    this.#grid.onkeydown = (event) => this.#move(event);
    this.#paper = box("paper", this.#backdrop.root, this.#grid, this.#links);
    this.root = box("board", this.#paper);
    this.#zoom(false);
  }

  show({
    columns,
    cells,
    tags,
    look,
    isColoured,
    marks = [],
    links = [],
    corners = [],
    lit = [],
  }: Picture): void {
    if (columns !== this.#columns || cells.length !== this.#cells.length) {
      this.#build(columns, cells.length);
      if (!cells[0]) this.#select(0);
    }
    const [regions, symbols] = [
      look?.regions.length === cells.length ? look.regions : [],
      look?.symbols ?? [],
    ];
    // A large Sudoku opens zoomed for a finger. A crossword is typed along its words, and needs fewer taps.
    if (symbols.length !== this.#symbols) {
      this.#symbols = symbols.length;
      const isTouched = this.#grid.ariaReadOnly === "false" && matchMedia("(pointer: coarse)").matches;
      this.#zoom(isTouched && symbols.length > MOST_UNZOOMED && innerWidth < 600);
    }
    const pencil = new Pencil(marks, symbols, corners.length > 0 || !!look?.backdrop);
    this.#backdrop.show(look?.backdrop, columns, (place) => !!cells[place] || pencil.of(place).length > 0);
    this.#paper.className = `paper ${this.#backdrop.classes}`;
    this.#links.replaceChildren(...pencil.arrows(links, columns, cells.length / columns));
    this.#cells.forEach((cell, place) => {
      const [text, corner] = [cells[place] ?? "", cells[place] !== BLOCK && corners[place]];
      const [row, column] = [Math.floor(place / columns), place % columns];
      const own = text === BLOCK ? ["block"] : tags(place).filter(Boolean);
      const differs = (other: number) => regions[other] !== regions[place];
      const hue = isColoured ? symbols.indexOf(text) : -1;
      const classes = [
        ...own,
        row > 0 && differs(place - columns) && "top",
        column > 0 && differs(place - 1) && "left",
        hue >= 0 && "coloured",
        lit.includes(place) && "lit",
      ];
      const about = [
        corner && `number ${corner}`,
        ...own,
        ...(look?.labels[place] ?? []),
        pencil.spoken(place),
      ];
      const said = text === BLOCK ? own : [text || "empty", ...about];
      const [className, label] = [classes.filter(Boolean).join(" "), said.filter(Boolean).join(", ")];
      const state = [className, label, symbols.length, pencil.hasCorners].join();
      if (this.#shown[place] === state) return;
      this.#shown[place] = state;
      cell.className = className;
      cell.replaceChildren(text === BLOCK ? "" : text, ...pencil.drawn(place));
      if (corner)
        cell.append(element("span", { class: "corner", "data-text": corner, "aria-hidden": "true" }));
      cell.setAttribute("aria-label", `row ${row + 1}, column ${column + 1}: ${label}`);
      if (hue >= 0) cell.style.setProperty("--hue", String(25 + (360 * hue) / symbols.length));
    });
  }

  /** The cell at a point of the window, and how far from its middle that is, from 0 to 1. */
  at(x: number, y: number): { place: number; offset: number } | undefined {
    const { left, top, width } = this.#grid.getBoundingClientRect();
    const [across, down] = [x - left, y - top].map((own) => (own * this.#columns) / width) as [
      number,
      number,
    ];
    const place = Math.floor(down) * this.#columns + Math.floor(across);
    const offset = 2 * Math.hypot((across % 1) - 0.5, (down % 1) - 0.5);
    return across >= 0 && across < this.#columns && this.#cells[place] ? { place, offset } : undefined;
  }

  /** Scrolls a zoomed board to a cell. */
  reveal(place?: number): void {
    if (this.zoom.ariaPressed === "true")
      this.#cells[place ?? -1]?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  select(place: number, takesFocus = true): void {
    const isNew = place !== this.selected || !this.hasSelection;
    this.#select(place);
    if (takesFocus) this.#cells[this.selected]?.focus();
    if (isNew) this.onSelect?.();
  }

  #select(place: number): void {
    const mark = (isSelected: boolean) => {
      this.#cells[this.selected]?.setAttribute("tabindex", isSelected ? "0" : "-1");
      if (this.#grid.ariaReadOnly === "true") return;
      this.#cells[this.selected]?.setAttribute("aria-selected", String(isSelected));
    };
    mark(false);
    this.selected = Math.min(place, this.#cells.length - 1);
    mark(true);
    this.hasSelection = true;
  }

  #zoom(isZoomed: boolean): void {
    setPressed(this.zoom, isZoomed);
    this.root.classList.toggle("zoomed", isZoomed);
  }

  #build(columns: number, size: number) {
    [this.#columns, this.#shown, this.zoom.hidden] = [columns, [], columns <= MOST_UNZOOMED];
    if (this.zoom.hidden) this.#zoom(false);
    let [isAgain, wasTouched] = [false, false];
    this.#cells = Array.from({ length: size }, (_, place) => {
      const cell = element("div", { role: "gridcell", tabindex: "-1" });
      cell.onpointerdown = () => {
        isAgain = wasTouched && place === this.selected;
        wasTouched = true;
      };
      cell.onclick = () => {
        this.select(place);
        this.onTap?.(isAgain);
      };
      cell.onfocus = () => this.select(place, false);
      return cell;
    });
    const row = (_: unknown, index: number) =>
      element("div", { role: "row" }, ...this.#cells.slice(index * columns, (index + 1) * columns));
    this.#grid.replaceChildren(...Array.from({ length: size / columns }, row));
    this.root.style.setProperty("--columns", String(columns));
    this.root.style.setProperty("--rows", String(size / columns));
    this.#cells[0]?.setAttribute("tabindex", "0");
    [this.selected, this.hasSelection] = [0, false];
  }

  #move(event: KeyboardEvent) {
    const [place, columns] = [this.selected, this.#columns];
    const [start, end] = [place - (place % columns), place - (place % columns) + columns - 1];
    const target = {
      ArrowLeft: Math.max(start, place - 1),
      ArrowRight: Math.min(end, place + 1),
      ArrowUp: place - columns,
      ArrowDown: place + columns,
      Home: start,
      End: end,
    }[event.key];
    if (target === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    if (this.#cells[target]) this.select(target);
  }
}
