// Typing a Sudoku's symbols, and the pad for them.

import { button, element } from "../dom";

export class NumberPad {
  readonly root = element("div", { class: "pad", role: "group", "aria-label": "Number pad" });
  #symbols: string[] = [];

  /** `put` gets an empty symbol to erase. */
  constructor(readonly put: (symbol: string) => void) {}

  show(symbols: string[]): void {
    if (symbols.join() === this.#symbols.join()) return;
    this.#symbols = symbols;
    const keys = symbols.map((symbol) => button(symbol, () => this.put(symbol), "key"));
    this.root.replaceChildren(
      ...keys,
      button("Erase", () => this.put(""), "key", "erase"),
    );
    const inTwoRows = Math.min(9, symbols.length < 6 ? 5 : Math.ceil((symbols.length + 1) / 2));
    this.root.style.setProperty("--keys", String(inTwoRows));
    this.root.style.setProperty(
      "--keys-if-short",
      String(symbols.length < 10 ? symbols.length + 1 : inTwoRows),
    );
  }

  /** A key continues the cell's symbol if it can, so that 1 and then 2 make 12. */
  type(key: string, held = ""): void {
    const find = (text: string) =>
      this.#symbols.find((symbol) => symbol.toLowerCase() === text.toLowerCase());
    const symbol = key && (find(held + key) ?? find(key));
    if (symbol || ["", " ", ".", "0"].includes(key)) this.put(symbol ?? "");
  }
}
