// Pencil marks in their cells, and the arrows between them.

import { element, shape } from "../dom";
import type { Link, Mark } from "../solver/protocol";

/** The share of a cell's height that is kept for a number in its corner. */
const HEADROOM = 0.2;
/** Letters have no places of their own, and only so many fit. */
const MOST_LETTERS = 9;

export class Pencil {
  #marks = new Map<number, Mark[]>();

  /** Each of the `symbols` has its own place in a cell. */
  constructor(
    marks: Mark[],
    readonly symbols: string[],
    readonly hasCorners: boolean,
  ) {
    for (const mark of marks) this.#marks.set(mark.place, [...this.of(mark.place), mark]);
  }

  of(place: number): Mark[] {
    return this.#marks.get(place) ?? [];
  }

  spoken(place: number): string {
    const marks = this.of(place).map(({ symbol, part }) => (part ? `${symbol} ${part}` : symbol));
    return marks.length > 0 ? `marks ${marks.join(" ")}` : "";
  }

  drawn(place: number): Node[] {
    return this.of(place)
      .slice(0, this.symbols.length || MOST_LETTERS)
      .map((mark) => {
        const [x, y, size] = this.#spot(mark);
        const style = `--x:${x};--y:${y};--size:${size}`;
        return element("span", {
          class: `mark ${mark.part ?? ""}${mark.symbol.length > 1 ? " long" : ""}`,
          "data-text": mark.symbol,
          style,
          "aria-hidden": "true",
        });
      });
  }

  /** Each link as a slight curve, so that those along one line stay apart. */
  arrows(links: Link[], columns: number, rows: number): Node[] {
    const point = (mark: Mark): [number, number, number] => {
      const [x, y, size] = this.#spot(mark);
      return [x + (mark.place % columns), y + Math.floor(mark.place / columns), size];
    };
    const arrow = ({ from, to, isStrong }: Link): Node => {
      const [[ax, ay, size], [bx, by]] = [point(from), point(to)];
      const bow = Math.min(0.15, 0.4 / Math.hypot(bx - ax, by - ay));
      const [x, y] = [(ax + bx) / 2 + bow * (by - ay), (ay + by) / 2 - bow * (bx - ax)];
      const clear = (endX: number, endY: number): string => {
        const share = size / 2 / Math.hypot(x - endX, y - endY);
        return `${endX + share * (x - endX)} ${endY + share * (y - endY)}`;
      };
      const d = `M${clear(ax, ay)}Q${x} ${y} ${clear(bx, by)}`;
      return shape("path", { d, class: isStrong ? "strong" : "weak", "marker-end": "url(#head)" });
    };
    const arrows = links.filter(({ from, to }) => from.place !== to.place).map(arrow);
    if (arrows.length === 0) return [];
    const tip = { id: "head", viewBox: "0 0 6 6", refX: "5", refY: "3", markerWidth: "4", orient: "auto" };
    const head = shape("marker", tip, shape("path", { d: "M0 0l6 3-6 3z" }));
    return [shape("svg", { viewBox: `0 0 ${columns} ${rows}`, "aria-hidden": "true" }, head, ...arrows)];
  }

  /** A mark's middle and its size, as shares of its cell. */
  #spot({ place, symbol }: Mark): [number, number, number] {
    const own = this.of(place);
    if (own.length === 1 && own[0]?.part === "placed") return [0.5, 0.53, 0.74];
    const order =
      this.symbols.length > 0 ? this.symbols : own.slice(0, MOST_LETTERS).map((mark) => mark.symbol);
    const [at, across] = [
      Math.max(0, order.indexOf(symbol)),
      Math.ceil(Math.sqrt(Math.max(4, order.length))),
    ];
    const [top, edge] = this.hasCorners ? [HEADROOM, 0.07] : [0, 0.02];
    const [width, height] = [
      (1 - 2 * edge) / across,
      (1 - 2 * edge - top) / Math.ceil(order.length / across),
    ];
    const [x, y] = [
      edge + ((at % across) + 0.5) * width,
      top + edge + (Math.floor(at / across) + 0.5) * height,
    ];
    return [x, y, Math.min(width, height)];
  }
}
