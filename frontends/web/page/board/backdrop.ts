// A variant's cages, lines and dots, which the puzzle crate draws.

import { element } from "../dom";

/** The side of a cell in that drawing. */
const SVG_CELL = 48;

export class Backdrop {
  readonly root = element("div", { class: "backdrop", "aria-hidden": "true" });
  /** `drawn` if there is a drawing, and `framed` if it has clues outside the grid. */
  classes = "";
  #drawn?: string | null;

  /** A cell that `isWritten` does not show the candidates that the puzzle gives it. */
  show(drawing: string | null | undefined, columns: number, isWritten: (place: number) => boolean): void {
    if (drawing !== this.#drawn) this.#draw(drawing, SVG_CELL * columns);
    for (const mark of this.root.querySelectorAll(".candidate")) {
      const along = (axis: string) => Math.floor(Number(mark.getAttribute(axis)) / SVG_CELL);
      mark.setAttribute("visibility", isWritten(along("y") * columns + along("x")) ? "hidden" : "visible");
    }
  }

  #draw(drawing: string | null | undefined, side: number): void {
    [this.#drawn, this.classes] = [drawing, ""];
    this.root.replaceChildren();
    if (!drawing) return;
    const svg = new DOMParser().parseFromString(drawing, "image/svg+xml");
    for (const part of svg.querySelectorAll(".paper, .list")) part.remove();
    const places = [...svg.querySelectorAll("text")].flatMap((text) =>
      ["x", "y"].map((at) => text.getAttribute(at)),
    );
    this.classes = places.map(Number).some((at) => at < 0 || at > side) ? "drawn framed" : "drawn";
    svg.documentElement.setAttribute("viewBox", `0 0 ${side} ${side}`);
    this.root.append(svg.documentElement);
  }
}
