// A grid of cells that follows taps and arrow keys, and reads well on a screen reader.

import { box, element } from "./dom";
import { BLOCK, type Review } from "./protocol";

// The side of a cell in the SVG that the puzzle crate draws.
const SVG_CELL = 48;

export interface Picture {
  columns: number;
  cells: string[];
  /** Words such as `given` or `clash` for a cell. They are both its classes and a part of its spoken name. */
  tags(place: number): (string | false | undefined)[];
  look?: Review;
  /** Whether each symbol has a colour of its own. */
  isColoured?: boolean;
}

export class Board {
  readonly root: HTMLElement;
  selected = 0;
  /** Whether the selection shows. A board that opens on a filled cell has none, so a stray key changes nothing. */
  hasSelection = false;
  onTap?: () => void;
  #grid: HTMLElement;
  #backdrop = box("backdrop");
  #drawn?: string | null;
  #cells: HTMLElement[] = [];
  #columns = 0;

  constructor(label: string, isEditable = false) {
    const attributes = { role: "grid", "aria-label": label, "aria-readonly": String(!isEditable) };
    this.#grid = element("div", attributes);
    this.#grid.onkeydown = (event) => this.#move(event);
    this.#backdrop.ariaHidden = "true";
    this.root = box("board", box("paper", this.#backdrop, this.#grid));
  }

  show({ columns, cells, tags, look, isColoured }: Picture) {
    if (columns !== this.#columns || cells.length !== this.#cells.length) {
      this.#build(columns, cells.length);
      if (!cells[0]) this.select(0, false);
    }
    const regions = look?.regions.length === cells.length ? look.regions : [];
    this.#draw(look?.backdrop);
    for (const mark of this.#backdrop.querySelectorAll(".candidate")) {
      const along = (axis: string) => Math.floor(Number(mark.getAttribute(axis)) / SVG_CELL);
      mark.setAttribute("visibility", cells[along("y") * columns + along("x")] ? "hidden" : "visible");
    }
    this.#cells.forEach((cell, place) => {
      const text = cells[place] ?? "";
      const [row, column] = [Math.floor(place / columns), place % columns];
      const said = text === BLOCK ? ["block"] : [text || "empty", ...tags(place)].filter(Boolean);
      const differs = (other: number) => regions[other] !== regions[place];
      const hue = isColoured ? (look?.symbols.indexOf(text) ?? -1) : -1;
      const classes = [
        ...(text === BLOCK ? said : said.slice(1)),
        row > 0 && differs(place - columns) && "top",
        column > 0 && differs(place - 1) && "left",
        hue >= 0 && "coloured",
      ];
      cell.className = classes.filter(Boolean).join(" ");
      cell.textContent = text === BLOCK ? "" : text;
      cell.setAttribute("aria-label", `row ${row + 1}, column ${column + 1}: ${said.join(", ")}`);
      if (look && hue >= 0) cell.style.setProperty("--hue", String(25 + (360 * hue) / look.symbols.length));
    });
  }

  select(place: number, takesFocus = true) {
    const mark = (isSelected: boolean) => {
      this.#cells[this.selected]?.setAttribute("tabindex", isSelected ? "0" : "-1");
      if (this.#grid.ariaReadOnly === "true") return;
      this.#cells[this.selected]?.setAttribute("aria-selected", String(isSelected));
    };
    mark(false);
    this.selected = Math.min(place, this.#cells.length - 1);
    mark(true);
    this.hasSelection = true;
    if (takesFocus) this.#cells[this.selected]?.focus();
  }

  #build(columns: number, size: number) {
    this.#columns = columns;
    this.#cells = Array.from({ length: size }, (_, place) => {
      const cell = element("div", { role: "gridcell", tabindex: "-1" });
      cell.onclick = () => {
        this.select(place);
        this.onTap?.();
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

  /** Lays a variant's cages, lines and dots under the cells. */
  #draw(drawing?: string | null) {
    if (drawing === this.#drawn) return;
    this.#drawn = drawing;
    this.#backdrop.replaceChildren();
    this.root.className = drawing ? "board drawn" : "board";
    if (!drawing) return;
    const [svg, side] = [new DOMParser().parseFromString(drawing, "image/svg+xml"), SVG_CELL * this.#columns];
    for (const part of svg.querySelectorAll(".paper, .list")) part.remove();
    const places = [...svg.querySelectorAll("text")].flatMap((text) =>
      ["x", "y"].map((at) => text.getAttribute(at)),
    );
    const hasOutsideClues = places.map(Number).some((at) => at < 0 || at > side);
    this.root.classList.toggle("framed", hasOutsideClues);
    svg.documentElement.setAttribute("viewBox", `0 0 ${side} ${side}`);
    this.#backdrop.append(svg.documentElement);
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
