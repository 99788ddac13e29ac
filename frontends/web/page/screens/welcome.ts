// The first screen: the two kinds of puzzle, and samples.

import crossword from "../../../../examples/puzzles/crossword.txt?raw";
import sudoku from "../../../../examples/puzzles/sudoku.txt?raw";
import small from "../../../../examples/puzzles/sudoku-6x6.txt?raw";
import jigsaw from "../../../../examples/puzzles/sudoku-jigsaw.txt?raw";
import killer from "../../../../examples/puzzles/sudoku-killer.txt?raw";
import { box, button, element, icon, reportTo } from "../dom";
import { recentPuzzles } from "../keeping/draft";
import { askForPuzzle, read, show } from "../opening";
import { go } from "../route";
import { BLOCK, type Kind } from "../solver/protocol";

const SAMPLES = {
  Classic: sudoku,
  "Six by six": small,
  Killer: killer,
  Jigsaw: jigsaw,
  "Word fill-in": crossword,
};

function card(kind: Kind, name: string, hint: string, cells: string) {
  const tile = (text: string, place: number) => {
    const made = element("i", { class: text === BLOCK ? "block" : "" }, text === BLOCK ? "" : text);
    if (/\d/.test(text)) made.className = "coloured";
    made.style.setProperty("--hue", String(25 + 40 * place));
    return made;
  };
  const emblem = element("span", { class: "emblem", "aria-hidden": "true" }, ...[...cells].map(tile));
  const words = element("span", {}, element("strong", {}, name), element("small", {}, hint));
  return element("a", { href: `#${kind}`, class: "card" }, emblem, words, icon("next"));
}

export function welcome() {
  const problem = element("p", { role: "alert", class: "note bad" });
  const report = reportTo((message) => problem.replaceChildren(message));
  const samples = Object.entries(SAMPLES).map(([name, text]) =>
    button(name, () => read(text).then(show).catch(report), "chip"),
  );
  return [
    box(
      "hero",
      element("img", { src: "./icon.svg", alt: "", width: "64", height: "64" }),
      element("h1", { tabindex: "-1" }, "Quandary"),
      element(
        "p",
        { class: "lead" },
        "Enter the puzzle in front of you and see it solved, even with no network.",
      ),
      box(
        "cards",
        card("sudoku", "Sudoku", "Tap in the digits", "1 3 5 7 9"),
        card("crossword", "Fill-in crossword", "Draw a grid, add words", "FITU#ONAP"),
      ),
      button("Paste or open a puzzle", () => askForPuzzle(), "quiet", "open"),
      ...(recentPuzzles().length > 0
        ? [button("Recent puzzles", () => go("#recent"), "quiet", "recent")]
        : []),
      element("h2", {}, "Or try a sample"),
      box("chips", ...samples),
      problem,
      element(
        "nav",
        { "aria-label": "More" },
        ...["Play", "Learn", "Set", "Fill"].map((name) =>
          element("a", { href: `#${name.toLowerCase()}` }, name),
        ),
      ),
    ),
  ];
}
