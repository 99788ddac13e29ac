// Stored puzzles as a list of cards, each to open or delete.

import { confirmDeleting } from "../dialogs";
import { button, element } from "../dom";
import { BLOCK, type Sheet } from "../solver/protocol";

const SHOWN_AT_ONCE = 30;
/** In pixels, which are twice as fine as the style sheet's. */
const THUMBNAIL = 144;
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

function thumbnail({ columns, cells }: Sheet): HTMLElement {
  const rows = cells.length / columns;
  const side = THUMBNAIL / Math.max(rows, columns);
  const canvas = element("canvas", {
    width: String(THUMBNAIL),
    height: String(THUMBNAIL),
    "aria-hidden": "true",
  });
  const pen = canvas.getContext("2d");
  if (!pen) return canvas;
  const style = getComputedStyle(document.documentElement);
  const [ink, block, open] = ["--ink", "--block", "--wash"].map((name) => style.getPropertyValue(name));
  pen.translate((THUMBNAIL - columns * side) / 2, (THUMBNAIL - rows * side) / 2);
  Object.assign(pen, { font: `600 ${0.8 * side}px system-ui`, textAlign: "center", textBaseline: "middle" });
  cells.forEach((text, place) => {
    const [x, y] = [(place % columns) * side, Math.floor(place / columns) * side];
    Object.assign(pen, { fillStyle: text === BLOCK ? block : open }).fillRect(x, y, side - 1, side - 1);
    if (text === BLOCK) return;
    Object.assign(pen, { fillStyle: ink }).fillText(text, x + side / 2, y + 0.55 * side, side);
  });
  return canvas;
}

/** One that has no `time` is not saved. */
export function card(
  sheet: Sheet,
  { name, content, time }: { name: string; content: string; time?: number },
  open: () => void,
  erase: () => void,
): HTMLElement {
  const lines = [content, time === undefined ? "Not saved" : WHEN.format(time)].map((line) =>
    element("small", {}, line),
  );
  const words = element("span", {}, element("strong", {}, name), ...lines);
  const opener = element("button", { type: "button", class: "card" }, thumbnail(sheet), words);
  opener.onclick = open;
  const confirm = (): void =>
    confirmDeleting(`${name}: ${content}`, () => {
      erase();
      row.remove();
    });
  const row = element("li", {}, opener, button(`Delete ${name}`, confirm, "round", "clear"));
  return row;
}

/** The list, and a button for more of it. */
export function shelf<Item>(items: Item[], cardOf: (item: Item) => HTMLElement): HTMLElement[] {
  const [waiting, list] = [[...items], element("ul", { class: "recent" })];
  const extend = (): void => {
    list.append(...waiting.splice(0, SHOWN_AT_ONCE).map(cardOf));
    more.hidden = waiting.length === 0;
  };
  const more = button("Show older", extend, "quiet");
  extend();
  return [list, more];
}
