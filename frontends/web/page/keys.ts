// The keyboard, on a screen with a board to write in.

import type { Board } from "./board/board";

export interface Keys {
  /** Takes a key for the selected cell; an empty one erases. */
  type(key: string): void;
  undo?(): void;
  redo?(): void;
}

export function isFor({ target }: Event, selector: string): boolean {
  return target instanceof Element && target.closest(selector) !== null;
}

export function listenToKeys(board: Board, keys: Keys, signal: AbortSignal): void {
  const press = (event: KeyboardEvent): void => {
    const { key, ctrlKey, metaKey, altKey, shiftKey } = event;
    if (isFor(event, "dialog, textarea, select, input") || altKey || (key === " " && isFor(event, "button")))
      return;
    if (ctrlKey || metaKey) {
      if (!["z", "y"].includes(key.toLowerCase())) return;
      if (key.toLowerCase() === "y" || shiftKey) keys.redo?.();
      else keys.undo?.();
    } else if (key === "Backspace" || key === "Delete") keys.type("");
    else if ([...key].length === 1) keys.type(key);
    else if (key.startsWith("Arrow") && !isFor(event, "[role=grid]")) board.select(board.selected);
    else return;
    event.preventDefault();
  };
  document.addEventListener("keydown", press, { signal });
}
