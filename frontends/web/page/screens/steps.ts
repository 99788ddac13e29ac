// A whole solution, a step at a time, forwards and back.

import { Board } from "../board/board";
import { keyTo, pictureOf } from "../board/scene";
import { working } from "../dialogs";
import { box, button, element, header, reportTo } from "../dom";
import { isFor } from "../keys";
import { reader, solver } from "../solver/engine";
import type { Calls, Sheet } from "../solver/protocol";

/** The address has the number of the step, from 1, so that a reload comes back to it. */
export async function steps(
  sheet: Sheet,
  back: string,
  number: number,
  signal: AbortSignal,
): Promise<Node[]> {
  let shown = Math.max(0, Math.floor(number - 1) || 0);
  const [look, first] = await Promise.all([
    reader.call("review", { sheet }),
    working("Working out the steps…", (tell) =>
      solver.call("step", { sheet, number: shown }, (count) => tell(`${count} so far`)),
    ),
  ]);
  signal.throwIfAborted();
  const [board, words, key] = [
    new Board("The step"),
    element("div", { role: "status", class: "verdict" }),
    box("details"),
  ];
  const slider = element("input", {
    type: "range",
    min: "1",
    max: String(first.count + 1),
    "aria-label": "Step",
  });
  const previous = button("Previous", () => turn(shown - 1), "", "back");
  const next = button("Next", () => turn(shown + 1), "primary", "next");

  function turn(to: number): void {
    const number = Math.max(0, Math.min(first.count, to));
    shown = number;
    const complain = reportTo((message) => words.replaceChildren(message));
    solver
      .call("step", { sheet, number })
      .then((step) => number === shown && !signal.aborted && show(step), complain);
  }

  function show({ scene, count, solution }: ReturnType<Calls["step"]>): void {
    shown = Math.min(shown, count);
    const title = scene ? `Step ${shown + 1} of ${count}: ${scene.technique}` : "The solution";
    const lines = scene ? [element("p", {}, scene.text), element("p", { class: "about" }, scene.about)] : [];
    words.replaceChildren(element("h2", {}, title), ...lines);
    key.replaceChildren(...(scene ? [keyTo(scene)] : []));
    const tags = (place: number) => [sheet.cells[place] ? "given" : "found"];
    board.show(scene ? pictureOf(sheet, look, scene) : { ...sheet, cells: solution, look, tags });
    board.reveal((scene?.place[0] ?? scene?.remove[0])?.place);
    [slider.value, previous.disabled, next.disabled] = [String(shown + 1), shown === 0, shown === count];
    // Browsers limit how often the address may change.
    clearTimeout(timer);
    timer = window.setTimeout(
      () => signal.aborted || history.replaceState(null, "", `${back}/steps/${shown + 1}`),
      100,
    );
  }

  function press(event: KeyboardEvent): void {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (by && !event.altKey && !isFor(event, "input, [role=grid]")) turn(shown + by);
  }

  let timer = 0;
  slider.oninput = () => turn(Number(slider.value) - 1);
  document.addEventListener("keydown", press, { signal });
  show(first);
  const dock = box("dock", slider, box("actions even", previous, next));
  return [header("Step by step", back, board.zoom), board.root, box("panel", words, key, dock)];
}
