// The solved grid and the other solutions, or the reason why there is none.

import { Board } from "../board/board";
import { cornersOf } from "../board/scene";
import { box, button, counted, element, figures, header, reportTo, sentence } from "../dom";
import { advised, type Fault, faultOf, rememberFault } from "../faults";
import { download } from "../files";
import { draftOf } from "../keeping/draft";
import { cleared } from "../keeping/sheet";
import { install } from "../offline";
import { go } from "../route";
import { reader, solver } from "../solver/engine";
import type { Opened, Report, Solution } from "../solver/protocol";
import { doubt, unreadNotice } from "../unread";

function duration(milliseconds: number) {
  if (milliseconds < 1) return "under 1 ms";
  return milliseconds < 1000 ? `${Math.round(milliseconds)} ms` : `${(milliseconds / 1000).toFixed(1)} s`;
}

/** A puzzle from a link leaves the user's own draft alone, until they choose to go on with it. */
export async function solution({ sheet, notes }: Opened, back: string, signal: AbortSignal) {
  const look = await reader.call("review", { sheet }).catch(() => undefined);
  signal.throwIfAborted();
  const [board, draft] = [new Board("Solution"), draftOf(sheet)];
  const verdict = element("div", { role: "status" });
  const [details, dock] = [
    box("details", element("p", { class: "note" }, ...notes.map((note) => `${note} `))),
    box("dock"),
  ];
  /** By their text, since a longer search may find them in another order. */
  const found = new Map<string, Solution>();
  let [shown, isComplete, isExplained] = [0, false, false];

  const say = (tone: string, title: string, text: string) => {
    verdict.className = `verdict ${tone}`;
    verdict.replaceChildren(element("h2", {}, title), element("p", {}, text));
  };
  const leaveFor = (view: string, next = sheet) => {
    draft.replace({ sheet: next, notes: next === sheet ? notes : [] });
    go(`#${sheet.kind}${view}`);
  };
  const draw = (cells: string[], clashes: number[] = []) => {
    const tags = (place: number) => [
      sheet.cells[place] ? "given" : cells[place] && "found",
      clashes.includes(place) && "clash",
    ];
    // An explanation names slots by their numbers.
    const corners = look && isExplained ? cornersOf(look) : [];
    board.show({ ...sheet, cells, tags, look, corners, isColoured: found.size > 0 });
  };
  const another = (style: string) => button("Another puzzle", () => leaveFor("", cleared(sheet)), style);
  const current = () => [...found.values()][shown] ?? { cells: sheet.cells, text: "" };

  const previous = button("Previous solution", () => turn(-1), "round", "back");
  const next = button("Next solution", () => turn(1), "round", "next");
  const position = element("span", { "aria-live": "polite" });
  const cancel = button("Cancel", () => {
    solver.cancel();
    go(back);
  });
  const copy = button("Copy", copyText, "tool", "copy");
  const tools = box(
    "tools",
    copy,
    button("Download", () => download(`${sheet.kind}-solution.txt`, current().text), "tool", "download"),
    button("Steps", () => leaveFor("/steps"), "tool", "list"),
    button("Watch", () => leaveFor("/watch"), "tool", "play"),
    button("Edit", () => leaveFor(""), "tool", "edit"),
  );

  async function copyText() {
    try {
      await navigator.clipboard.writeText(current().text);
      copy.lastChild?.replaceWith("Copied");
    } catch {
      dock.prepend(
        element("p", { role: "alert", class: "note bad" }, "The browser refused to copy; use Download."),
      );
    }
  }

  function affirm(ignoresUnread: boolean): void {
    draft.replace({ sheet, notes });
    draft.change({ ignoresUnread });
    go(`#${sheet.kind}/solution`);
  }

  function fail(title: string, text: string, tone = "bad") {
    say(tone, title, text);
    dock.replaceChildren(
      box(
        "actions even",
        another(""),
        button("Edit", () => leaveFor(""), "primary"),
      ),
    );
  }

  async function search(limit: number) {
    dock.replaceChildren(element("progress", { "aria-label": "Solving" }), box("actions", cancel));
    const report = await solver.call("solve", { sheet, limit });
    for (const each of report.solutions) found.set(each.text, each);
    isComplete = report.complete;
    dock.replaceChildren(tools, box("actions", another("primary")));
    return report;
  }

  function showCurrent() {
    draw(current().cells);
    position.textContent = `Solution ${shown + 1} of ${found.size}${isComplete ? "" : " or more"}`;
    [previous.disabled, next.disabled] = [shown === 0, shown + 1 >= found.size];
    copy.lastChild?.replaceWith("Copy");
    if (found.size === 1) return say("good", "Solved", "This is the only solution.");
    const title = isComplete ? counted(found.size, "solution") : "Several solutions";
    say("mixed", title, "The clues do not settle every cell.");
  }

  const complain = reportTo((message) => fail("Cannot solve this", message));

  /** The verdict comes at once, since its explanation may take far longer. */
  async function explain(report: Report) {
    const blame = (fault: Fault): void => {
      isExplained = true;
      draw(sheet.cells, fault.cells);
      say("bad", "No solution", fault.text);
      rememberFault(sheet, fault);
    };
    const cause = report.reason ? sentence(report.reason) : "No grid obeys all the rules.";
    fail("No solution", report.reason ? cause : "Looking for the clues that clash…");
    if (report.advice.length > 0) return blame(advised(report));
    const explanation = await solver.call("explain", { sheet }).catch(() => undefined);
    if (signal.aborted) return;
    const fault = explanation ? faultOf(sheet, explanation) : { text: cause, cells: [] };
    blame(report.reason ? { ...fault, text: cause } : fault);
  }

  /** Reaching the last known solution looks for more, so that Next is never a dead end. */
  function turn(by: number) {
    shown += by;
    showCurrent();
    if (shown + 1 === found.size && !isComplete) search(4 * found.size).then(showCurrent, complain);
  }

  draw(sheet.cells);
  say("", "Solving…", "The search runs on this device.");
  search(2).then((report) => {
    install();
    if (report.isInDoubt) return fail("No verdict", doubt(report), "mixed");
    if (report.finding) details.prepend(element("p", { class: "note" }, sentence(report.finding)));
    if (found.size === 0) return explain(report);
    if (found.size > 1) details.append(box("pager", previous, position, next));
    details.append(
      figures(["Time", duration(report.milliseconds)], ["Guesses undone", report.undos.toLocaleString("en")]),
    );
    showCurrent();
  }, complain);
  return [
    header("Solution", back, board.zoom),
    board.root,
    box("panel", verdict, ...unreadNotice(sheet, look, affirm), details, dock),
  ];
}
