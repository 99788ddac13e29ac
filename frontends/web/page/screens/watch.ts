// The search, animated.

import { Board } from "../board/board";
import { box, button, choice, element, figures, header, icon, reportTo, sentence } from "../dom";
import type { Draft } from "../keeping/draft";
import { go } from "../route";
import { reader, solver } from "../solver/engine";
import type { Frame } from "../solver/protocol";
import { doubt, unreadNotice } from "../unread";

const PRESETS: [string, string][] = [
  ["mrv", "Fewest options first"],
  ["naive", "Plain backtracking"],
  ["candidates", "Candidates in order"],
  ["shuffled", "Random cells"],
  ["crossing", "Crossing words"],
  ["auto", "Full strength"],
];
/** Steps a second. */
const SPEEDS = [2, 10, 60, 1000, 50000];
const FRAMES_A_SECOND = 30;

export async function watch(draft: Draft, signal: AbortSignal) {
  const { sheet } = draft;
  const look = await reader.call("review", { sheet }).catch(() => undefined);
  signal.throwIfAborted();
  const board = new Board("The search");
  const [note, counters] = [element("p", { role: "status", class: "note" }), box("details")];
  const presets = PRESETS.filter(([name]) => name !== "crossing" || sheet.kind === "crossword");
  const preset = choice("Preset", presets, () => restart(isPlaying));
  const speeds = SPEEDS.map((steps): [string, string] => [
    String(steps),
    `${steps.toLocaleString("en")} steps/s`,
  ]);
  const speed = choice("Speed", speeds, () => setPlaying(isPlaying));
  const toggle = button("Play", () => setPlaying(!isPlaying), "primary");
  const step = button("Step", stepOnce, "", "step");
  let [isPlaying, isBusy, timer] = [false, false, 0];
  let solved: Frame | undefined;
  const givens = { cells: sheet.cells, roles: sheet.cells.map((symbol) => symbol && "given") };

  const complain = reportTo((message) => {
    setPlaying(false);
    toggle.disabled = step.disabled = true;
    [note.className, note.textContent] = ["note bad", message];
  });

  function setPlaying(plays: boolean) {
    isPlaying = plays && !signal.aborted;
    toggle.replaceChildren(icon(plays ? "pause" : "play"), plays ? "Pause" : "Play");
    // A screen reader cannot keep up with a running search.
    note.setAttribute("aria-live", plays ? "off" : "polite");
    clearInterval(timer);
    const steps = Number(speed.select.value);
    const frames = Math.min(steps, FRAMES_A_SECOND);
    if (isPlaying)
      timer = window.setInterval(() => isBusy || advance(Math.round(steps / frames)), 1000 / frames);
  }

  function take(coming: Promise<Frame>) {
    isBusy = true;
    const done = () => {
      isBusy = false;
    };
    return coming.then(show, complain).finally(done);
  }

  function advance(steps: number) {
    return take(solver.call("advance", { steps }));
  }

  function stepOnce() {
    setPlaying(false);
    advance(1);
  }

  function restart(plays: boolean) {
    setPlaying(plays);
    return take(solver.call("watch", { sheet, preset: preset.select.value }));
  }

  function describe({ action, phrase, solutions, reason }: Frame) {
    if (action === "solve") return `Solution ${solutions} found. Play on to look for another.`;
    if (action !== "end") return sentence(phrase ?? "ready");
    if (solutions > 0)
      return `Finished: ${solutions === 1 ? "this is the only solution" : `this is the last of ${solutions} solutions`}.`;
    return reason ? `No solution: ${reason}.` : "Finished: there is no solution.";
  }

  function show(frame: Frame) {
    if (frame.action === "solve" || frame.action === "end") setPlaying(false);
    toggle.disabled = step.disabled = frame.action === "end";
    if (frame.action === "solve") solved = frame;
    // A search ends wherever its last guess failed, so its last solution is shown instead.
    const { cells, roles } = frame.action !== "end" ? frame : frame.solutions > 0 && solved ? solved : givens;
    board.show({ ...sheet, cells, look, tags: (place) => [roles[place]] });
    [note.className, note.textContent] = ["note", describe(frame)];
    const [guesses, undos] = [frame.guesses.toLocaleString("en"), frame.undos.toLocaleString("en")];
    counters.replaceChildren(figures(["Guesses", guesses], ["Guesses undone", undos]));
  }

  function affirm(ignoresUnread: boolean): void {
    draft.change({ ignoresUnread });
    go(`#${sheet.kind}/watch`);
  }

  /** A search ends in a verdict, so it is shown only if no rule that was not read could change that. */
  async function start(): Promise<void> {
    if (look?.unread.length && !sheet.ignoresUnread) {
      note.textContent = "Checking whether the rules that were read settle the puzzle…";
      const report = await solver.call("solve", { sheet, limit: 2 });
      if (report.isInDoubt) return note.replaceChildren(`There is no search to show. ${doubt(report)}`);
    }
    panel.prepend(box("legend", ...legend));
    panel.append(counters, dock);
    restart(!matchMedia("(prefers-reduced-motion)").matches);
  }

  signal.addEventListener("abort", () => setPlaying(false));
  speed.select.value = "10";
  board.show({ ...sheet, look, tags: () => [] });
  const legend = ["given", "guessed", "forced", "undone"].map((role) =>
    element("span", { class: role }, role),
  );
  const again = button("Start again", () => restart(isPlaying), "round", "undo");
  const dock = box(
    "dock",
    box("choices", preset.field, speed.field),
    box("actions even", again, step, toggle),
  );
  const panel = box("panel", note, ...unreadNotice(sheet, look, affirm));
  start().catch(complain);
  return [header("Watch", `#${sheet.kind}`, board.zoom), board.root, panel];
}
