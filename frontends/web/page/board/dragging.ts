// Picking cells by dragging over them.

import type { Board } from "./board";

/** Only the middle of a cell counts, so that a line can go through a corner. */
const REACH = 0.85;

export interface Dragged {
  /** The pointer has come into a cell. The first is where it went down. */
  enter(place: number): void;
  end(): void;
}

export function followDrags(
  board: Board,
  isWanted: () => boolean,
  dragged: Dragged,
  signal: AbortSignal,
): void {
  let [latest, hasMoved]: [number | undefined, boolean] = [undefined, false];
  board.root.addEventListener("pointerdown", ({ clientX, clientY }) => {
    [latest, hasMoved] = [isWanted() ? board.at(clientX, clientY)?.place : undefined, false];
  });
  board.root.addEventListener("pointermove", ({ clientX, clientY }) => {
    const here = board.at(clientX, clientY);
    if (latest === undefined || !here || here.place === latest || here.offset > REACH) return;
    if (!hasMoved) dragged.enter(latest);
    [latest, hasMoved] = [here.place, true];
    dragged.enter(latest);
  });
  // A quick drag would otherwise count as a fling, and the next tap would only stop it.
  const hold = (event: TouchEvent): void => {
    if (latest !== undefined && !board.root.matches(".zoomed")) event.preventDefault();
  };
  board.root.addEventListener("touchmove", hold, { passive: false });
  const end = ({ type }: Event): void => {
    if (latest !== undefined && hasMoved && type === "pointerup") dragged.end();
    latest = undefined;
  };
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, end, { signal });
}
