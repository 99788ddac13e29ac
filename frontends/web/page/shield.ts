// Keeps the second tap of a double tap off whatever the first has brought under the finger.

import { box } from "./dom";

const CONTROLS = "a, button, select, textarea, [role=gridcell]";
/** How long after a tap another may follow at the same place, as from someone who thinks that it was missed. */
const WATCHED_MS = 3000;
const SHIELDED_MS = 600;

/** Whenever a new control appears where the user has just tapped, that spot takes no taps for a moment. */
export function shieldSecondTaps(): void {
  const shield = box("shield");
  let tap: { x: number; y: number; time: number; control: Element | null } | undefined;
  let timer = 0;

  function hold(): void {
    clearTimeout(timer);
    timer = window.setTimeout(() => shield.remove(), SHIELDED_MS);
  }

  function controlAt(x: number, y: number): Element | null {
    const under = document.elementsFromPoint(x, y).find((part) => part !== shield);
    return under?.closest(CONTROLS) ?? null;
  }

  function note({ target, clientX: x, clientY: y, detail }: MouseEvent): void {
    if (target === shield) hold();
    // A key, or a script, clicks with no detail. A drag's click goes to what holds both of its ends.
    else if (detail > 0) tap = { x, y, time: performance.now(), control: controlAt(x, y) };
  }

  function inspect(): void {
    if (!tap || performance.now() - tap.time > WATCHED_MS) return;
    const control = controlAt(tap.x, tap.y);
    // All that is outside an open dialog is inert, and lets taps through.
    const holder = document.querySelector("dialog[open]") ?? document.body;
    if (control === tap.control) return;
    tap.control = control;
    Object.assign(shield.style, { left: `${tap.x}px`, top: `${tap.y}px` });
    holder.append(shield);
    hold();
  }

  // A touch that lands on nothing which takes clicks is moved to the nearest thing that does.
  shield.onmousedown = (event) => event.preventDefault();
  document.addEventListener("click", note, true);
  new MutationObserver(inspect).observe(document.body, {
    childList: true,
    subtree: true,
    attributeFilter: ["open"],
  });
}
