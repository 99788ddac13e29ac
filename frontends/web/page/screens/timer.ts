// A game's timer. It runs only while the board can be seen.

import { button, icon } from "../dom";
import type { Session } from "../keeping/session";

/** At most so much time is lost if the browser is killed. */
const SAVED_EVERY = 5;

export function clock(seconds: number): string {
  const [hours, minutes, rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const padded = (part?: number): string => String(part).padStart(2, "0");
  return hours ? `${hours}:${padded(minutes)}:${padded(rest)}` : `${minutes}:${padded(rest)}`;
}

export class Timer {
  readonly root = button("", () => this.pause(!this.isPaused), "timer");
  isPaused = false;

  constructor(
    readonly session: Session,
    readonly onPause: () => void,
    signal: AbortSignal,
  ) {
    const ticking = setInterval(() => this.#tick(), 1000);
    const save = (): void => session.saveTime();
    document.addEventListener("visibilitychange", save, { signal });
    signal.addEventListener("abort", () => {
      clearInterval(ticking);
      save();
    });
  }

  pause(isPaused: boolean): void {
    this.isPaused = isPaused;
    this.session.saveTime();
    this.onPause();
  }

  show(): void {
    const { seconds, isSolved } = this.session.game;
    this.root.replaceChildren(icon(isSolved ? "check" : this.isPaused ? "play" : "pause"), clock(seconds));
    this.root.ariaLabel = `${clock(seconds)}, ${this.isPaused ? "resume" : "pause"}`;
    this.root.disabled = isSolved;
  }

  #tick(): void {
    const { game } = this.session;
    if (this.isPaused || game.isSolved || document.hidden) return;
    game.seconds += 1;
    if (game.seconds % SAVED_EVERY === 0) this.session.saveTime();
    this.show();
  }
}
